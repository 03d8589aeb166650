/* sweep.h - What more cores would bring, and what they would cost.
 * Times are measured up to the cores that we have. Beyond them they follow Amdahl's law, fitted to
 * the measurements, and are marked as projections. */
#ifndef DRIVER_VERIFY_SWEEP_H
#define DRIVER_VERIFY_SWEEP_H

#include "driver/trial/lab.h"
#include "driver/verify/prices.h"

/* Says its tables. `*failure` is a run that went wrong instead, or NULL. False after an error or an
 * interruption. */
bool sweep_threads(Lab *lab, Variant *variant, const Offers *offers, const Run **failure);

#endif
