/* skeleton.h - One iteration of a loop without its data: only the integers, pointers and branches
 * that decide which bytes it touches.
 * An integer that grows by the same step in each iteration, as `row * n` does, is kept as a
 * *track*: its value in the first iteration, and that step. So is every pointer. If no branch takes
 * another way in a later iteration, one run of the skeleton thus shows the footprint of them all.
 */
#ifndef ANALYSIS_REHEARSAL_SKELETON_H
#define ANALYSIS_REHEARSAL_SKELETON_H

#include "analysis/program/points_to.h"
#include "analysis/proof.h"

typedef struct Figure Figure;
typedef struct Layout Layout;
typedef struct Routine Routine;

/* A bit for each Root that a pointer may be derived from. */
typedef uint64_t RootSet;

/* The iteration's own memory is a root too, and so is whatever an unknown pointer leads to. */
enum { OWN_ROOT, WILD_ROOT, MAX_ROOTS = 64 };

typedef enum {
    ROOT_IGNORED, /* it needs no rehearsal: nothing writes there, say */
    ROOT_SHARED,  /* each iteration must keep to bytes of its own, or only read */
    ROOT_SCRATCH, /* each must touch the same bytes, and write them before it reads them */
    ROOT_ROWS,    /* each has a row of its own, from a table of pointers */
} RootUse;

/* A variable in memory, or what some pointer from outside the iteration leads to. */
typedef struct {
    int number;
    const char *name;
    Base base; /* BASE_UNKNOWN if the loop's account has none for it */
    const Targets *targets;
    RootUse use;
    bool is_written;
    bool is_hidden; /* its address cannot be had before the loop, so it gets a made-up one */
    bool has_rows;
    bool is_settled; /* the proof has dealt with it already */
} Root;

/* A variable of the skeleton. */
typedef struct {
    int number;
    const char *name;
    const Type *type;
    bool is_track;
    RootSet still, moving; /* where a pointer leads: to the same place in each iteration, or not */
    bool is_ever_unknown;
    bool is_ever_unbound; /* a parameter, whose argument is not known */
    bool is_needed;

    /* At the point that the sketch has reached. */
    bool is_known;
    const Layout *pointee;
} Slot;

/* What the code before the loop hands over: `text` if there is one, or else the polynomial. */
typedef struct {
    const char *text;
    const Poly *poly;
    bool is_address;
    bool is_needed;
} Given;

/* The functions of emitter/templates/checks/rehearsal.c. Those from HELPER_START on can fail. */
typedef enum {
    HELPER_TRACK, /* value, step */
    HELPER_ADD,
    HELPER_SUBTRACT,
    HELPER_SCALE, /* track, integer */
    HELPER_START, /* root, address */
    HELPER_FIT,   /* track, least, greatest */
    HELPER_LESS,  /* track, track, is unsigned */
    HELPER_LEAST,
    HELPER_DIVISOR,
    HELPER_LOG2,
    HELPER_EXP2,
    HELPER_FOLLOW, /* address, root */
} Helper;

typedef enum {
    FIGURE_NUMBER,
    FIGURE_SLOT,
    FIGURE_GIVEN,
    FIGURE_CAST,
    FIGURE_OPERATOR, /* with one operand or two */
    FIGURE_BUILTIN,
    FIGURE_HELPER,
} FigureKind;

/* An expression that changes no slot. */
struct Figure {
    FigureKind kind;
    const Type *type; /* NULL for a track */
    int64_t number;
    Slot *slot;
    Given *given;
    TokenKind op;
    const char *builtin;
    Helper helper;
    const Figure *operands[3];
};

typedef enum {
    CUE_ASSIGN,
    CUE_LOAD, /* of a table's entry, at the address `figure` */
    CUE_TOUCH,
    CUE_IF,
    CUE_LOOP, /* repeats `first`, then `second`, which is where a `continue` leads */
    CUE_CALL,
    CUE_BREAK,
    CUE_CONTINUE,
    CUE_RETURN,
    CUE_FAIL,
} CueKind;

typedef enum {
    TOUCH_READ,
    TOUCH_WRITE,
    TOUCH_MAY_WRITE, /* under a condition that depends on the data */
    TOUCH_CLAIM,     /* the whole of a variable, which a thread's copy may be written back to */
} TouchKind;

typedef struct Cue Cue;
typedef VEC(Cue *) Cues;

/* A statement. */
struct Cue {
    CueKind kind;
    Slot *slot; /* that gets a value; may be NULL for a call */
    const Figure *figure, *size;
    TouchKind touch;
    Cues first, second;
    const Cue *loop; /* that a jump refers to */
    Routine *routine;
    VEC(const Figure *) arguments; /* one for each of its parameters; NULL if unknown */
    bool is_needed;
};

/* The iteration itself, or a function as one call and its recursive ones use it. */
struct Routine {
    int number;
    const Function *function; /* NULL for the iteration */
    Routine *caller;
    VEC(Slot *) slots, parameters; /* a parameter that is no integer or pointer has NULL */
    Slot *result;
    Cues cues;
    bool is_recursive;
    bool is_doubtful; /* the data decide where it returns, or whether it calls itself */
    bool is_needed;
    Map slot_of, callee_of, loop_of; /* by symbol or node */
};

struct Skeleton {
    VEC(Routine *) routines; /* the iteration comes first, and a caller before its callees */
    VEC(Root *) roots;
    VEC(Given *) givens;
    Cues claims; /* come before the iteration's own cues */
};

typedef VEC(Base) Bases;

/* The proof must have shared out the scalars, and dealt with the `settled` bases. NULL, with the
 * reason, if the data may decide where the loop reads or writes. */
Skeleton *sketch_skeleton(Analysis *analysis, const Loop *loop, Proof *proof, const Bases *settled,
                          const char **why_not);

/* prune.c: sets each `is_needed`. */
void prune_skeleton(Skeleton *skeleton);

#endif
