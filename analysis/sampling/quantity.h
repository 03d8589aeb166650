/* quantity.h - The numbers that one iteration computes, as a graph with no variables in it.
 * Equal computations are one node, so comparing two formulas is comparing two pointers. Every
 * conversion is spelt out, and a node comes after its operands. */
#ifndef ANALYSIS_SAMPLING_QUANTITY_H
#define ANALYSIS_SAMPLING_QUANTITY_H

#include "analysis/memory/place.h"

typedef struct Quantity Quantity;

/* A variable, a part of another cell, what another cell points to, or a place in memory. */
typedef struct Cell Cell;
struct Cell {
    int number;
    const Symbol *variable;
    const Cell *parent;
    const Field *field;
    int64_t element;    /* of a parent that is a local array */
    const Place *place; /* only from run_iteration() */
    const Node *node;   /* likewise: the first lvalue that names it, or a whole that holds it */
    const Type *type;
    VEC(Quantity *) touched_if; /* the conditions under which a place is */
    const char *text;           /* that names it just before the loop */
    bool is_local;              /* to an iteration */
    bool is_written;
    bool is_sure;    /* every iteration touches it */
    bool is_pointed; /* it is reached through a pointer */
};

typedef enum {
    QUANTITY_CONSTANT,
    QUANTITY_SETTING, /* a macro that another build may change */
    QUANTITY_INDEX,
    QUANTITY_INITIAL, /* what `cell` holds as the iteration begins */
    QUANTITY_ADDRESS, /* of `cell` */
    QUANTITY_ELEMENT, /* of the array or pointer `cell`, after `bits` writes to any array */
    QUANTITY_POINTER, /* to memory, where the loop's account knows the place */
    QUANTITY_PARTS,   /* a struct or an array: a part, and any that follow */
    QUANTITY_CAST,
    QUANTITY_UNARY,
    QUANTITY_BINARY,
    QUANTITY_CHOICE,
    QUANTITY_CALL, /* of the math library */
} QuantityKind;

enum { MAX_OPERANDS = 3 };

struct Quantity {
    QuantityKind kind;
    const Type *type;
    TokenKind op;
    Quantity *operands[MAX_OPERANDS];
    uint64_t bits; /* of an integer constant, extended by its sign */
    double real;
    const char *name; /* of a setting or a function */
    Cell *cell;

    /* These take no part in comparisons. */
    int number;
    const Node *call;
    const Quantity *reached_if; /* the condition of a call, where it is first made */
    bool is_sure;               /* an element that every iteration reads */
    bool varies;                /* between iterations */
    bool is_late;               /* it needs a slow function, such as log() */
    bool is_needed;             /* by what the loop leaves behind */
    int draws; /* if it is the state of `stream`: after this many steps of the iteration */
    const struct Stream *stream;
};

typedef struct {
    Arena *arena;
    VEC(Quantity *) all;
} Quantities;

/* Each of these folds constants. Operands must have been converted already. */
Quantity *quantity_intern(Quantities *graph, Quantity wanted);
Quantity *quantity_integer(Quantities *graph, const Type *type, uint64_t bits);
Quantity *quantity_real(Quantities *graph, const Type *type, double real);
Quantity *quantity_cast(Quantities *graph, const Type *type, Quantity *operand);
Quantity *quantity_unary(Quantities *graph, TokenKind op, Quantity *operand);
Quantity *quantity_binary(Quantities *graph, TokenKind op, Quantity *left, Quantity *right);
Quantity *quantity_choice(Quantities *graph, Quantity *test, Quantity *then, Quantity *otherwise);

/* A condition is an int that is 0 or 1; or NULL, which always holds. */
Quantity *condition_of(Quantities *graph, Quantity *number);
Quantity *condition_not(Quantities *graph, Quantity *condition);
Quantity *condition_both(Quantities *graph, Quantity *first, Quantity *second);

bool is_operation(const Quantity *quantity, TokenKind op);

/* The cell whose initial content it is, under any casts; else NULL. */
const Cell *cell_read_by(const Quantity *quantity);

/* An integer constant that is not negative. */
bool is_natural(const Quantity *quantity);

uint64_t greatest_of(const Type *integer);

#endif
