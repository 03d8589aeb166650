/* cost.h - Predicts how long a nest takes under a plan, in operations on one core.
 * The model only has to rank plans. Whether a nest is large enough at all is checked when it runs,
 * so sizes that are not known are taken to be large. */
#ifndef EMITTER_COST_H
#define EMITTER_COST_H

#include "emitter/model/symbolic.h"
#include "emitter/plan.h"

typedef struct CostModel CostModel;

/* For `root` and the `count` - 1 sites inside it. A loop that they call is priced at the best of
 * the options that `site_of_loop` has for it. `sizes` is NULL unless they are known. */
CostModel *cost_model_new(Arena *arena, const Sites *sites, const Site *root, size_t count,
                          const Map *site_of_loop, const Sizes *sizes);

/* `choices` begins with the root's. */
double predict_time(CostModel *model, const Choice *choices);

#endif
