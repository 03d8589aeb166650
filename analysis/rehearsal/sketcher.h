/* sketcher.h - The state of sketch_skeleton(), shared by the files of this folder.
 * The loop is sketched again and again, until a pass learns nothing new: that a variable moves,
 * that a root is written, or that the data decide when a loop ends. The last sketch is the
 * skeleton. */
#ifndef ANALYSIS_REHEARSAL_SKETCHER_H
#define ANALYSIS_REHEARSAL_SKETCHER_H

#include "analysis/rehearsal/skeleton.h"

/* The size of a type in whatever build runs the skeleton. Any part may be NULL for "not known". */
struct Layout {
    const Figure *size;
    const Layout *inner; /* of the element or pointee */
};

/* What is known of a value; an lvalue has that of its address. A floating-point number has a figure
 * only where it is surely that very integer. */
typedef struct {
    const Figure *figure; /* NULL if it is not known */
    RootSet still, moving;
    const Layout *pointee;
} Sketch;

typedef struct {
    Slot *slot;
    bool is_spoilt; /* it was, or became, unknown */
} Assignment;

/* What passes have learnt about a loop inside the iteration. */
typedef struct {
    bool is_doubtful;   /* the data decide when it ends, so it is sketched as one doubtful round */
    VEC(Slot *) spoilt; /* unknown when a round begins */
    Cue *cue;
    int doubt; /* in its body */
} InnerLoop;

/* What one pass has seen of each root. */
typedef struct {
    RootSet touched, filled_first, read, written_in_place, claimed;
} Traffic;

typedef struct {
    Analysis *analysis;
    Analysis *file; /* of the code at this point */
    Arena *arena;
    const Loop *loop;
    Proof *proof;
    const Bases *settled;
    Skeleton *skeleton;
    Map root_of, layout_of;
    bool expects_agreement; /* that a comparison of tracks has one outcome in all iterations */
    bool has_learnt;
    const char *why_not;
    int64_t budget;
    Traffic traffic;

    Routine *routine;
    Cues *cues;
    int doubt;          /* how many conditions round this point depend on the data */
    int routine_doubt;  /* where the routine's body begins */
    int depth_in_loops; /* of inner ones, through calls */
    VEC(Assignment) assignments;
} Sketcher;

static inline RootSet root_bit(int number)
{
    return (RootSet)1 << number;
}

static inline RootSet roots_of(Sketch pointer)
{
    return pointer.still | pointer.moving;
}

static inline bool is_track(const Figure *figure)
{
    return figure && !figure->type;
}

/* skeleton.c */
void refuse_sketch(Sketcher *sketcher, const char *format, ...) PRINTF_LIKE(2, 3);
void refuse_sketch_of(Sketcher *sketcher, const Node *node, const char *why);
void learn(Sketcher *sketcher, bool *fact, bool is_true);
Cue *add_cue(Sketcher *sketcher, Cue cue);

/* figures.c. An operand that is NULL makes the result NULL. */
const Type *widest_integer(void);
const Figure *figure_number(Sketcher *sketcher, int64_t number, const Type *type);
const Figure *figure_given(Sketcher *sketcher, Given given, const Type *type);
const Figure *figure_slot(Sketcher *sketcher, Slot *slot);
const Figure *figure_helper(Sketcher *sketcher, Helper helper, const Figure *a, const Figure *b);
const Figure *figure_track(Sketcher *sketcher, const Figure *figure);
const Figure *figure_converted(Sketcher *sketcher, const Figure *figure, const Type *from,
                               const Type *to);
const Figure *figure_unary(Sketcher *sketcher, TokenKind op, const Figure *a, const Type *type);

/* Both operands have the type, unless one is the count of a shift. */
const Figure *figure_binary(Sketcher *sketcher, TokenKind op, const Figure *a, const Figure *b,
                            const Type *type);
const Figure *figure_comparison(Sketcher *sketcher, TokenKind op, const Figure *a, const Figure *b,
                                bool is_unsigned);

/* slots.c */
bool fits_slot(const Type *type);
Slot *slot_for(Sketcher *sketcher, Routine *routine, const void *key, const char *name,
               const Type *type);
Sketch slot_value(Sketcher *sketcher, Slot *slot);

/* Makes the slot able to hold the value, and gives the figure to put there. */
const Figure *widen_slot(Sketcher *sketcher, Slot *slot, Sketch value);
void assign_slot(Sketcher *sketcher, Slot *slot, Sketch value);

/* The value as it is now, in a slot that belongs to the node. */
Sketch hold_value(Sketcher *sketcher, const Node *node, Sketch value, const Type *type);

/* Where paths join, after the assignments from `mark` on may or may not have been made. */
void join_paths(Sketcher *sketcher, size_t mark, bool is_doubtful);

/* layouts.c */
const Layout *layout_of_type(Sketcher *sketcher, const Type *type, bool trusts_lengths);
const Layout *layout_of_type_name(Sketcher *sketcher, const Node *type_name);

/* Evaluates the lengths in the declaration of a variable or typedef, at this point. */
const Layout *declare_layout(Sketcher *sketcher, const Symbol *symbol);

/* `name` is NULL unless the code before the loop can name the variable. */
const Layout *layout_of_variable(Sketcher *sketcher, const Symbol *variable, const char *name);
bool has_fixed_offsets(Sketcher *sketcher, const Record *record);

/* roots.c */
Sketch own_memory(Sketcher *sketcher);
Sketch unknown_value(const Type *type);
Slot *slot_of_variable(Sketcher *sketcher, const Node *name); /* NULL if it has none */
Sketch locate_sketched_variable(Sketcher *sketcher, const Node *name);
Sketch first_pointer_value(Sketcher *sketcher, const Node *name); /* before the loop */
Sketch read_sketched_variable(Sketcher *sketcher, const Node *name);
void touch_bytes(Sketcher *sketcher, const Node *node, Sketch address, const Figure *size,
                 bool writes);
Sketch load_sketch(Sketcher *sketcher, const Node *node, Sketch address);

/* After a pass. */
void choose_root_uses(Sketcher *sketcher);

/* values.c */
Sketch sketch_value(Sketcher *sketcher, const Node *node);
Sketch sketch_as(Sketcher *sketcher, const Node *node, const Type *type);
const Figure *sketch_truth(Sketcher *sketcher, const Node *node);

/* control.c */
void sketch_statement(Sketcher *sketcher, const Node *node);
Sketch sketch_choice(Sketcher *sketcher, const Node *node);

/* calls.c */
Sketch sketch_call(Sketcher *sketcher, const Node *call);
void sketch_return(Sketcher *sketcher, const Node *value);

/* Does it surely come to a call that no threaded loop makes, such as a print? */
bool is_barred_from_threads(const World *world, const Node *node, int depth);

#endif
