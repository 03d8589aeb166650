/* form.h - An expression as algebra, so that its spelling no longer matters.
 * Sums and products are flat lists, signs stand beside the operands, `a > b` is `b < a`, and
 * `x += e` has the value `x + e`. Patterns and programs get their forms in the same way. */
#ifndef MATCHER_NEST_FORM_H
#define MATCHER_NEST_FORM_H

#include "ast/node.h"

typedef enum {
    FORM_OPERATION, /* any other node; its operands are its children, or a call's arguments */
    FORM_SUM,
    FORM_PRODUCT,
    /* The leaves. */
    FORM_ELEMENT, /* of an array; or the scalar that is assigned to */
    FORM_INDEX,   /* of one of the loops */
    FORM_VALUE,   /* the same throughout the nest */
} FormKind;

typedef struct Form Form;

typedef struct {
    const Form *form;
    bool is_negated; /* never in a product, which has one sign for all */
} SignedForm;

typedef VEC(SignedForm) SignedForms;

struct Form {
    FormKind kind;
    const Node *node;
    TokenKind op;
    SignedForms operands;
    bool is_conditional; /* it stands in an arm of ?:, or to the right of && or || */
    bool is_rigid;       /* its rounding may not change, so it keeps its grouping */
};

/* The kind of leaf that the node is, or FORM_OPERATION. */
typedef FormKind LeafTest(const Node *node, const void *closure);

typedef struct {
    Arena *arena;
    LeafTest *leaf_kind;
    const void *closure;
    const Type *element; /* casts to it are dropped where C would convert anyway; may be NULL */
    bool may_regroup;
} FormReader;

/* The value that `target op value` stores. */
SignedForm form_of_assignment(const FormReader *reader, const Node *target, TokenKind op,
                              const Node *value);

#endif
