/* offer.h - Gives a site the restructured version of its nest, if there is a better one. */
#ifndef TRANSFORM_RESTRUCTURE_OFFER_H
#define TRANSFORM_RESTRUCTURE_OFFER_H

#include "transform/site.h"

/* Every site must have its other options first. */
void offer_restructuring(const Sites *sites, Site *site);

#endif
