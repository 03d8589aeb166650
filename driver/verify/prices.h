/* prices.h - The user's table of machines: a name, the cores and the price of an hour on each line.
 */
#ifndef DRIVER_VERIFY_PRICES_H
#define DRIVER_VERIFY_PRICES_H

#include "support/context.h"

typedef struct {
    const char *name;
    int cores;
    double hourly_price;
} Offer;

typedef VEC(Offer) Offers;

/* There are none if `path` is NULL. False after an error. */
bool prices_read(Context *context, const char *path, Offers *offers);

#endif
