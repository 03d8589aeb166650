/* score.h - How well do the three models predict timings that they have not seen? */
#ifndef DRIVER_CALIBRATE_SCORE_H
#define DRIVER_CALIBRATE_SCORE_H

#include "driver/calibrate/training.h"

typedef struct {
    double rmse;                     /* in seconds */
    double mean_error, median_error; /* as shares of the measured time */
    double regret, worst_regret;     /* the time of the plan that it picks, over the best */
} Score;

/* Of at least one timing, with a prediction for each. Of equal predictions, the first is picked. */
Score score_predictions(const Timings *timings, const double *seconds);

/* Writes the tables, and gives the model with the least regret: on the families that are held out,
 * or else on the test kernels. `models` has one of each kind. */
ModelKind compare_models(Text *out, const Model *models, const Split *split);

#endif
