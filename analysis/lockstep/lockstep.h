/* lockstep.h - Can the iterations of a parallel loop run in step, one in each SIMD lane?
 * A line solver is a chain of small steps that no compiler can vectorize, but every line takes the
 * same steps. Let each number that differs between lines become a vector, and its scratch an array
 * of vectors, and the user's own code solves several lines at once. This is how ISPC compiles
 * (Pharr and Mark, 2012), with one difference: what has no vector form, such as a branch on the
 * data, is not masked, but done for one lane after another. */
#ifndef ANALYSIS_LOCKSTEP_LOCKSTEP_H
#define ANALYSIS_LOCKSTEP_LOCKSTEP_H

#include "analysis/body/body.h"
#include "analysis/proof.h"

/* What an expression is across the lanes. An array or a struct counts as its address. */
typedef struct {
    bool varies;
    bool leads_to_lanes; /* a pointer to memory in which each number has become a vector */
    bool is_in_lanes;    /* an lvalue in such memory */
    bool address_varies;
} LaneShape;

typedef enum {
    KEPT_LOCALLY,
    KEPT_IN_JOB,     /* all lines share it */
    KEPT_IN_SCRATCH, /* each thread has one struct of these */
    KEPT_IN_ROOM,    /* likewise, but its size is known only when the loop starts */
} Keeping;

typedef struct {
    const Symbol *symbol;
    Keeping keeping;
    size_t number;       /* among the fields of the job or of the scratch, or among the rooms */
    bool is_in_lanes;    /* it has a value for each lane */
    bool leads_to_lanes; /* its value is such a pointer */
    bool is_one_lanes;   /* declared in code that one lane runs, and so an ordinary variable */
    bool needs_old_values;
    const Node *declarator; /* of a local one, for the lengths that vary */
} LaneVariable;

typedef VEC(LaneVariable *) LaneVariables;

/* A sum or a product, if it has an operator; or a variable of the job; or a number. */
typedef struct Size Size;
struct Size {
    TokenKind op;
    const Size *left, *right;
    const LaneVariable *variable;
    int64_t number;
};

/* Memory for a variable-length array, a call of malloc() or calloc(), or the scratch behind a
 * pointer. */
typedef struct {
    size_t number;
    VEC(const Size *) sizes; /* in bytes for one line; each call that leads there adds its own */
    const Copy *copy;        /* or else its extent tells */
} Room;

/* The loop's body, or a callee for one shape of its arguments. */
typedef struct {
    const Function *function; /* NULL for the body */
    const Node *body;
    bool is_one_lanes; /* it is called for one lane at a time */
    LaneShape *arguments;
    LaneShape result;
    bool diverges; /* it cannot be called for all lanes at once */
    size_t number; /* from 1, if it is really called */

    Map variables; /* its own, by symbol */
    Map shapes;    /* by node */
    Map by_lane;   /* the statements and expressions that are done for one lane after another */
    Map callee_at; /* by call */
} LaneRoutine;

/* A macro that must keep its value, as the routines hold that value. */
typedef struct {
    const Name *name;
    const Node *value;
} HeldMacro;

enum {
    MAX_LINE_LOOPS = 2,
    MAX_BLOCK = 16, /* the rows of a larger block fill vectors by themselves */
    LOCKSTEP_VECTOR_BYTES = 32,
};

typedef struct Lockstep {
    Analysis *analysis;
    const Loop *loop;
    const Proof *proof;
    int depth; /* of the loops whose iterations are the lines */
    const Range *ranges[MAX_LINE_LOOPS];

    VEC(LaneRoutine *) routines; /* callees first, and last the body */
    Map outer_variables;         /* by linked symbol */
    LaneVariables shared, scratch, temporaries;
    VEC(Room *) rooms;
    Map room_at; /* by symbol, call, or mention of a pointer */
    VEC(HeldMacro) macros;
    VEC(const Poly *) block_extents; /* of the loops inside its sweeps, where they are invariant */

    const Type *number;  /* that fills a vector: double, unless no double is kept in lanes */
    double gain;         /* predicted, on one core */
    bool is_last_wanted; /* something is left by the last line that may be read later */
} Lockstep;

/* Does each iteration sweep along something and back, and divide, as a banded solver does? */
bool solves_lines(const Loop *loop);

/* For a parallel loop; or with its `collapsed` proof, for it and the loop inside. NULL, with a
 * reason, if the code cannot be run so. */
const Lockstep *find_lockstep(Analysis *analysis, const Loop *loop, const Proof *proof,
                              const char **why_not);

/* variables.c: NULL if the routine cannot use it. */
LaneVariable *lane_variable(const Lockstep *lockstep, const LaneRoutine *routine,
                            const Symbol *symbol);

/* shapes.c */
LaneShape lane_shape(const LaneRoutine *routine, const Node *node);
bool is_by_lane(const LaneRoutine *routine, const Node *node);
bool is_lane_place(const Node *node); /* an lvalue that the routines can write */
bool is_discarded(const Node *expression);

/* A statement that can only print or stop. The proof has shown that no line gets that far. */
bool is_idle(const World *world, const Node *statement);

/* vetting.c: about how often a loop over a block of constant size runs; 0 for any other loop. */
int block_trips(const Node *loop);

/* types.c */
bool is_vector_element(const Type *type);
bool is_struct(const Type *type);

/* Can one C value hold all the lanes: a vector, or a struct of them? */
bool has_lane_value(const Type *type);

/* Can it be declared afresh above the program, both as it is and in lanes? */
bool can_mirror(const Type *type);

/* The one type of number that it is made of, or NULL. */
const Type *only_number(const Type *type);

/* Is there a variable length below its outermost array or pointer? */
bool has_varying_rows(const Type *type);

/* As same_linked_type(), but qualifiers do not count at any level. */
bool same_layout(const Type *a, const Type *b);

/* The length of the array that is `depth` derivations below the declared name; or NULL. */
const Node *written_length(const Node *declarator, int depth);

/* blocks.c */
typedef struct {
    const Node *to, *from, *bytes; /* with no `from`, zeros are written */
    const Type *number;
} BlockMove;

/* Reads a call of memcpy() or memset() that moves whole numbers of one type. */
bool read_block_move(const Node *call, BlockMove *move);

/* The pointer, under any casts to other pointers. */
const Node *without_pointer_casts(const Node *node);

#endif
