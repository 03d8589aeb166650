/* symbolic.h - Real numbers that depend on sizes which are known only at run time.
 * The additions of a nest may be `n * (1 + 2 * m)`. That is worked out once, and can then be
 * printed, or given a value at as many sizes as one likes. Constants are folded on the way. */
#ifndef EMITTER_MODEL_SYMBOLIC_H
#define EMITTER_MODEL_SYMBOLIC_H

#include "transform/work.h"

/* Immutable. NULL is zero. */
typedef struct Symbolic Symbolic;

typedef struct {
    const char *name;
    double value;
} NamedSize;

typedef struct {
    double unknown; /* of each trip count or stride that has a variable with no value here */
    const NamedSize *named;
    size_t named_count;
} Sizes;

/* The value of a trip count or a stride, without its sign. */
double size_value(const Poly *size, const Sizes *sizes);
double amount_at(const Amount *amount, const Sizes *sizes);

const Symbolic *symbolic_number(Arena *arena, double number);
const Symbolic *symbolic_size(Arena *arena, const Poly *size);
const Symbolic *symbolic_scaled(Arena *arena, const Symbolic *a, double factor);
const Symbolic *symbolic_sum(Arena *arena, const Symbolic *a, const Symbolic *b);
const Symbolic *symbolic_product(Arena *arena, const Symbolic *a, const Symbolic *b);
const Symbolic *symbolic_quotient(Arena *arena, const Symbolic *a, const Symbolic *b); /* x/0 = 0 */
const Symbolic *symbolic_min(Arena *arena, const Symbolic *a, const Symbolic *b);
const Symbolic *symbolic_max(Arena *arena, const Symbolic *a, const Symbolic *b);
const Symbolic *symbolic_ceiling(Arena *arena, const Symbolic *a);

/* Are they written alike? */
bool symbolic_equal(const Symbolic *a, const Symbolic *b);

double symbolic_value(const Symbolic *a, const Sizes *sizes);
void symbolic_print(Text *out, const Symbolic *a);

#endif
