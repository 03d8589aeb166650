/* advice.h - Puts a learned model to work: on plans, on thresholds and on device variants.
 * Wherever a nest is unlike those of its training, it has no opinion, and the usual rule holds. */
#ifndef EMITTER_MODEL_ADVICE_H
#define EMITTER_MODEL_ADVICE_H

#include "emitter/plan.h"
#include "transform/adviser.h"

const Adviser *adviser_of(Arena *arena, const Model *model);

/* A nest at sizes that are large, as far as they are not known. */
typedef struct Forecast Forecast;

/* NULL if the sites have no model for the host, or it cannot judge the nest. */
const Forecast *forecast_nest(Arena *arena, const Sites *sites, const Site *root);

/* For the nest as the plan has it now. Infinite if the model has no opinion. */
double forecast_seconds(const Forecast *forecast, const Plan *plan);

/* NULL if it has one. */
const char *why_no_opinion(Arena *arena, const Forecast *forecast, const Plan *plan);

#endif
