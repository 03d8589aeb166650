/* tree.h - A nest in a new order: a small tree of loops, whose leaves are the user's statements.
 * The tree says only in what order to count. Which instances a leaf runs is said by constraints on
 * the variables of the loops above it, and the loops' bounds are worked out from those at the very
 * end. So to interchange two loops is just to swap them, even in a triangle. */
#ifndef TRANSFORM_RESTRUCTURE_TREE_H
#define TRANSFORM_RESTRUCTURE_TREE_H

#include "analysis/regular/orderings.h"

enum { MAX_PATH = 24 };

typedef VEC(const Poly *) Polys;
typedef struct Part Part;
typedef VEC(Part *) Parts;

/* A loop counts with one of the user's indices, or else with one of these. */
typedef struct {
    Range range;       /* so that the solver can have two of it; its `loop` is NULL */
    const char *word;  /* to name it after */
    int64_t tile_size; /* if not 0, it numbers the tiles of that size, a power of 2 */
} MadeVariable;

/* The leaf runs in the tile that holds `coordinate`. */
typedef struct {
    const Range *tile;
    const Poly *coordinate;
    const Range *walked; /* the loop of the statement that is cut up by this; or NULL */
} Tiling;

/* One dimension of a buffer: where an index stands in its tile. */
typedef struct {
    const Part *loop;
    const Range *tile;
} Axis;

/* A local variable or array that stands in for a touch. */
typedef struct {
    const Touch *touch;
    const Part *leaf; /* that has the touch */
    VEC(Axis) axes;
    bool is_temporary; /* its very home; or else a copy, which is loaded and stored as follows */
    bool loads, stores;
} Buffer;

typedef VEC(const Buffer *) Buffers;
typedef VEC(const Ordering *) OrderingList;

/* What ties a loop's iterations together; later members are worse. */
typedef enum { CARRIES_NOTHING, CARRIES_SUMS, CARRIES_ORDER } Carriage;

typedef enum {
    RUN_IN_TURN,
    RUN_IN_LANES,
    RUN_IN_LANES_IF_ABLE, /* clang warns where it cannot, so it is left to decide */
    RUN_ON_THREADS,
    RUN_COLLAPSED, /* on the threads of the loop just round it */
} Running;

/* variable >= poly / divisor, or variable <= poly / divisor. */
typedef struct {
    const Poly *poly;
    int64_t divisor;
} Bound;

typedef VEC(Bound) Bounds;

typedef enum {
    PART_GROUP,
    PART_LOOP,
    PART_CHOICE, /* its first child if all of `tests` hold, and else its second */
    PART_LEAF,
} PartKind;

/* What is worked out about a tree, by legality.h and finish/. A clone has none of it. */
typedef struct {
    OrderingList live;    /* that have pairs within one run of the part */
    OrderingList carried; /* and pairs in different iterations of the loop */
    bool swaps_floats;    /* some that may be swapped are, and are floating-point sums */
    Buffers buffers;      /* declared at the start of its body */
    Buffers copies;       /* to be put round it */
    Running running;
    bool is_uneven;   /* its iterations differ in their work */
    Polys conditions; /* it runs only if none is negative */
    Bounds lows, highs;
} Facts;

struct Part {
    PartKind kind;
    Part *parent;
    Parts children;

    const Range *variable;
    const Poly *value; /* if not NULL, the loop has just the one iteration with this value */
    bool is_unrolled;
    Carriage carriage; /* a guess, until the tree is checked */

    Polys tests;

    const Statement *statement;
    Polys limits; /* not negative, besides the bounds of the statement's own loops */
    VEC(Tiling) tilings;
    double share; /* roughly, of the statement's instances */
    /* Of those, it has about as many as lie within this many iterations of an end of that loop. */
    const Range *edge;
    double edge_width;
    const Buffer *transfer; /* if not NULL, the leaf just loads or stores this */
    bool stores;

    Facts facts;
};

/* The nest as it is written, under a group. */
Part *tree_of_nest(const RegularNest *nest);

/* Makes a new guess for a loop over an index, from what its leaves write. */
void guess_carriage(Arena *arena, Part *loop);

Part *new_part(Arena *arena, PartKind kind);
Part *clone_part(Arena *arena, const Part *part);
void add_child(Arena *arena, Part *parent, Part *child);

/* Puts the parts, of which there may be none, in the place of `old`. */
void replace_part(Arena *arena, Part *old, Part *const *parts, size_t count);

/* Puts `outer`, which has no children, in the part's place, with the part inside it. */
Part *wrap_part(Arena *arena, Part *part, Part *outer);

/* Takes the part out, with the loops and groups below `top` that are left empty. */
void remove_part(Arena *arena, Part *part, const Part *top);

/* The part and all below it, parents first. */
Parts list_parts(Arena *arena, Part *part);
Parts list_leaves(Arena *arena, Part *part);

/* From the root down to the part. Gives their number. */
int find_path(const Part *part, Part *path[MAX_PATH]);

bool part_holds(const Part *outer, const Part *inner);
size_t position_of(const Part *child);

/* NULL for one of the user's indices. */
static inline const MadeVariable *made_variable(const Range *variable)
{
    return variable->loop ? NULL : (const MadeVariable *)variable;
}

static inline int64_t tile_size(const Range *variable)
{
    return variable->loop ? 0 : made_variable(variable)->tile_size;
}

static inline const Poly *variable_poly(Arena *arena, const Range *variable)
{
    return poly_atom(arena, variable->index[FIRST]);
}

static inline const char *variable_word(const Range *variable)
{
    return variable->loop ? index_variable(variable)->name->text : made_variable(variable)->word;
}

/* Does it step through one of the user's indices? */
static inline bool is_point_loop(const Part *part)
{
    return part->kind == PART_LOOP && part->variable->loop && !part->value;
}

/* Is it a loop that holds none but those that are unrolled or run once? */
bool is_innermost(const Part *part);

/* Can the loop's iterations be dealt out to threads, given clauses for its sums? */
bool can_share_out(const Part *loop);

/* The leaf's smallest tiling of one of its own loops, by a tile loop above `inside`; or NULL. */
const Tiling *tiling_of(const Part *leaf, const Range *range, const Part *inside);

/* The loop above the leaf that counts with the variable; or NULL. */
Part *loop_of(const Part *leaf, const Range *variable);

/* Each adds polynomials that are not negative for the instances that the leaf runs. The second adds
 * all there are, but of those that come from tiles and other parts, only what is above `inside`. */
void add_own_constraints(Arena *arena, Polys *out, const Part *leaf);
void add_constraints(Arena *arena, Polys *out, const Part *leaf, const Part *inside);

/* The buffer that stands in for the touch at the leaf, among those round `inside`; or NULL. */
const Buffer *buffer_for(const Part *inside, const Touch *touch);

/* The lanes must be neighbours in it, even though unrolled loops lie inside theirs. */
void put_lanes_last(Buffer *buffer);

#endif
