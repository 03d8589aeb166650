/* normalizer.h - The state of normalize_nest(), shared by the files of this folder.
 * Any step may set `failed`; what is built after that is thrown away. */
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
    const Symbol *variable;
    Temporary start;
    Node *term;
    const Range *term_range;
} Accumulator;

typedef struct {
    Analysis *analysis;
    Arena *arena;
    const Body *body;
    NormalNest *nest;
    Base written;
    const Range *range;
    Map temporaries;
    Accumulator accumulator;
    int nodes;
    bool failed;
} Normalizer;

/* normal.c */
NormalStatement canonical_statement(Normalizer *n, NormalStatement statement);
void add_normal_statement(Normalizer *n, const Range *range, const Node *target, TokenKind op,
                          Node *value);

/* substitute.c */
/* Gives what a variable is to be replaced by, or NULL to keep it. */
typedef Node *Replacer(Normalizer *n, const Symbol *variable, Node *closure);

Node *rewrite_tree(Normalizer *n, const Node *node, Replacer *replace, Node *closure);
Node *without_temporaries(Normalizer *n, const Node *node);
Node *copy_tree(Normalizer *n, const Node *node);
const Place *normal_place(const Normalizer *n, const Node *node);
bool is_same_element(const Normalizer *n, const Node *a, const Node *b);
bool reads_written_array(const Normalizer *n, const Node *node);

/* accumulator.c */
void start_accumulating(Normalizer *n, const Node *assignment, const Symbol *variable);
void store_while_accumulating(Normalizer *n, NormalStatement store);

#endif
