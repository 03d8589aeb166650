/* nest_pattern.h - The parts of a kernel rule, picked out of its parsed pattern and call. */
#ifndef MATCHER_NEST_PATTERN_H
#define MATCHER_NEST_PATTERN_H

#include "ast/node.h"

enum { MAX_PATTERN_LOOPS = 5, MAX_PATTERN_ARRAYS = 5 };

typedef struct {
    const Name *index;
    const Node *start, *end; /* each a metavariable or a number */
} LoopPattern;

typedef struct {
    const Name *name;
    int rank;
    const Name *indices[MAX_PATTERN_LOOPS]; /* the last subscript first */
} ArrayPattern;

typedef struct {
    int loop_count, array_count;
    LoopPattern loops[MAX_PATTERN_LOOPS];
    ArrayPattern arrays[MAX_PATTERN_ARRAYS]; /* the target, then the factors */
    TokenKind op;
    const Name *scale; /* or NULL */
} NestPattern;

/* Gives what is wrong with it, or NULL. */
const char *read_nest_pattern(const Node *root, NestPattern *pattern);

typedef enum {
    ARGUMENT_INVALID,
    ARGUMENT_COUNT,  /* count($I): how many iterations */
    ARGUMENT_START,  /* start($A): the address of the element at the least indices */
    ARGUMENT_STRIDE, /* stride($A, $I): how many elements it moves as the index grows by one */
    ARGUMENT_SCALE,  /* $ALPHA */
} ArgumentKind;

typedef struct {
    ArgumentKind kind;
    const Name *subject, *index;
} ArgumentPattern;

ArgumentPattern read_argument_pattern(const NestPattern *pattern, const Node *argument);

#endif
