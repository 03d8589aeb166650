/* terms.h - What an iteration leaves behind, and which terms it adds to a sum. */
#ifndef ANALYSIS_SAMPLING_TERMS_H
#define ANALYSIS_SAMPLING_TERMS_H

#include "analysis/sampling/quantity.h"

typedef enum {
    OUTPUT_SUM,   /* cell += value; one cell may have several */
    OUTPUT_TALLY, /* cell[subscript] += value */
    OUTPUT_STORE, /* cell[subscript] = value, where no other trial stores */
    OUTPUT_LAST,  /* cell = value, which the code after the loop may read */
} OutputKind;

typedef struct {
    OutputKind kind;
    Cell *cell;
    Quantity *condition, *subscript, *value;
    bool is_filtered; /* only the trials that pass the filter make it */
} TrialOutput;

typedef VEC(TrialOutput) TrialOutputs;

bool is_made_from(const Quantities *graph, const Quantity *whole, const Quantity *part);

/* Adds an output like `model` for each term by which `total` exceeds `old`. If it is no such sum,
 * gives false and adds none. */
bool read_terms(Quantities *graph, Quantity *total, const Quantity *old, TrialOutput model,
                TrialOutputs *outputs);

#endif
