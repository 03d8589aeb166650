/* reader.h - The state of read_body(), shared by the files of this folder. */
#ifndef ANALYSIS_BODY_READER_H
#define ANALYSIS_BODY_READER_H

#include "analysis/body/body.h"

/* What is known of an expression's value. Zeroed, it is "anything". */
typedef struct {
    const Poly *poly;        /* of an integer */
    const Place *place;      /* that a pointer points to, or that an lvalue is */
    const Poly *ceilings[2]; /* of MIN(a, b), which has no polynomial */
    const Assumption *assumptions;
    bool is_modular; /* it equals `poly` only modulo 2 to the bits of its type */

    /* The expression, as written, has the same value just before the loop. */
    bool is_invariant;
    bool may_trap;
    Constancy constancy; /* if it is invariant */
} Value;

typedef struct {
    Analysis *analysis;
    Arena *arena;
    const Loop *loop;
    Body *body;
    Range *range;    /* the innermost loop at this point */
    int uncertainty; /* how many conditions and earlier jumps may skip this point */
    Map jump_counts; /* by loop: its share of the above */
    Map bindings;    /* from variables assigned in the loop to their current Value */
    Map scalars;     /* from variables to ScalarUse */
    Map atom_of_name;
    VEC(Atom *) atoms;
    int64_t private_bytes;
} Reader;

/* statement.c */
void read_statement(Reader *reader, const Node *node);
void read_optional(Reader *reader, const Node *node);
void forget_writes(Reader *reader, const Node *node);
void bind_variable(Reader *reader, const Symbol *variable, Value value);
void obstruct(Reader *reader, const Node *node, const char *format, ...) PRINTF_LIKE(3, 4);

/* Evaluates the sizes in a type or declarator. True if it means the same before the loop. */
bool read_type(Reader *reader, const Node *node);

/* nest.c */
void read_loop(Reader *reader, const Loop *loop);

/* evaluate.c */
Value value_of(Reader *reader, const Node *node);
Value optional_value_of(Reader *reader, const Node *node);

bool names_only_outer_things(const Reader *reader, const Node *node);

/* lvalue.c. An lvalue's Value has its place, and says whether its address is invariant. */
bool is_lvalue(const Node *node);
Value locate(Reader *reader, const Node *node);
Value take_address(Reader *reader, const Node *node);
Value load(Reader *reader, const Node *node, Value location);
void store(Reader *reader, const Node *node, Value location, Value value);

/* integer.c */
Value settle(Reader *reader, Value value, const Type *type);
Value convert(Reader *reader, Value value, const Type *from, const Type *to);
Value compute(Reader *reader, TokenKind op, Value left, const Type *left_type, Value right,
              const Type *right_type);
Value join_values(Reader *reader, Value a, Value b);

/* atom.c */
Value give_name(Reader *reader, const Node *written, Value value);
const Atom *new_index_atom(Reader *reader, const Range *range, const char *suffix);
Constancy enumerator_constancy(Analysis *analysis, const Symbol *enumerator);

#endif
