/* normalizer.h - The state of normalize_nest(), shared by the files of this folder.
 * It walks the nest once, and follows calls. A temporary is known as the expression that it holds.
 * Where that fails, as for a pointer that walks, the Notes of the loop's Body may still tell which
 * element is meant. Any step may set `failed`; what is built after that is thrown away. A step that
 * can tell the user why calls give_up() instead; otherwise the statement at hand is blamed. */
#ifndef ANALYSIS_NORMAL_NORMALIZER_H
#define ANALYSIS_NORMAL_NORMALIZER_H

#include "analysis/normal/normal.h"

typedef struct {
    Node *value;        /* NULL if it has none that we know */
    const Range *range; /* where it was assigned */
    size_t statements_before;
    bool is_stale; /* a loop that we have entered since changes it */
} Temporary;

/* s = start; for (...) s += term;   waiting for the statement that stores s */
typedef struct {
    Node *stand_in; /* a made-up variable, which is what s holds meanwhile */
    Temporary start;
    NormalStatement update;   /* of the stand-in */
    size_t statements_before; /* the update */
    bool is_waiting;
} Accumulator;

typedef struct {
    Analysis *analysis;
    Context *context;
    Arena *arena;
    const Body *body;
    NormalNest *nest;

    const Notes *notes; /* of the text at this point */
    const Range *range;
    const Symbol *assigned; /* the variable whose new value is being read */
    Accumulator *started;   /* by reading its old one */
    Map temporaries;
    Map accumulators; /* by the stand-in's symbol */
    int nodes;
    bool failed;
    const char *reason; /* for that, once it is known */
} Normalizer;

static inline Analysis *current_file(const Normalizer *n)
{
    return n->notes->callee ? n->notes->callee->file : n->analysis;
}

/* failure.c */
/* The first reason stands. */
void give_up(Normalizer *n, const char *format, ...) PRINTF_LIKE(2, 3);

/* Names the code, of the text at this point, as the cause of a failure that has no reason yet. */
void blame(Normalizer *n, const Node *node);

/* Forgets a failure, before another way is tried. */
void recover(Normalizer *n);

/* Of the text at this point, for a reason. */
const char *excerpt(const Normalizer *n, const Node *node);

/* walk.c */
void visit_statement(Normalizer *n, const Node *node);
void visit_expression(Normalizer *n, const Node *node);

/* For code whose value is not needed: forgets the variables that it changes, and fails if it does
 * more than that. */
void skip_code(Normalizer *n, const Node *node);

/* Of a call that is not followed: fails unless it only computes a value, as sqrt() does. */
void check_library_call(Normalizer *n, const Node *call);

/* If the reader found which way an `if` or `?:` goes, gives true, and the arm that runs. */
bool take_decided_arm(Normalizer *n, const Node *choice, const Node **arm);

/* assignment.c */
/* An assignment of any kind, ++ or --, or an `if` whose arms assign one thing. */
void visit_change(Normalizer *n, const Node *node);
void add_normal_statement(Normalizer *n, NormalStatement statement);

/* `condition ? then : otherwise`, for arms that are each to be converted to the type. */
Node *choice_of(Normalizer *n, Node *condition, Node *then, Node *otherwise, const Type *type);

/* loops.c */
void visit_loop(Normalizer *n, const Loop *loop);

/* inline.c */
const Notes *helper_notes(const Normalizer *n, const Node *call); /* NULL if it has none */
void visit_call(Normalizer *n, const Node *call);
Node *inlined_value(Normalizer *n, const Node *call);

/* temporary.c */
/* The variable that an lvalue is, by name or through a pointer; else NULL. */
const Symbol *variable_at(const Normalizer *n, const Node *lvalue);
bool is_changed_in_nest(const Normalizer *n, const Symbol *variable);

/* What is to stand for a read of the variable; NULL if its own name will do. */
Node *variable_value(Normalizer *n, const Node *lvalue, const Symbol *variable);
void set_temporary(Normalizer *n, const Symbol *variable, Node *value);

/* Does the expression read memory that a statement, from the `first` on, writes? */
bool is_overwritten(const Normalizer *n, const Node *value, size_t first);
bool reads_base(const Normalizer *n, const Node *node, Base base);

/* substitute.c */
/* A copy of an expression of the text at this point, as it is to stand in a statement. */
Node *normal_value(Normalizer *n, const Node *node);

/* The same, converted; but NULL rather than a failure, if the expression can be skipped. */
Node *optional_value(Normalizer *n, const Node *node, const Type *type);
Node *converted(Normalizer *n, Node *value, const Type *type);

/* Of an expression that is normal already. With `replace_in_tree`, one variable gives way. */
Node *copy_tree(Normalizer *n, const Node *node);
Node *replace_in_tree(Normalizer *n, const Node *node, const Symbol *variable, const Node *value);

/* rebuild.c. These write what the reader found, in terms that hold where the nest stands. */
Node *rebuild_poly(Normalizer *n, const Poly *poly);
Node *rebuild_place(Normalizer *n, const Place *place);
Node *rebuild_name(Normalizer *n, const Symbol *symbol);

/* accumulator.c */
Node *start_accumulator(Normalizer *n, const Symbol *variable, const Temporary *start);
void update_accumulator(Normalizer *n, const Symbol *variable, TokenKind op, Node *value);
Accumulator *accumulator_in(const Normalizer *n, const Node *node);
void store_accumulator(Normalizer *n, Accumulator *sum, NormalStatement store);

#endif
