/* listing.h - The catalogue, for `--list`. */
#ifndef DRIVER_MATCH_PRINT_LISTING_H
#define DRIVER_MATCH_PRINT_LISTING_H

#include "matcher/catalogue.h"

/* A table with a line for each rule. */
void list_rules(Text *out, const Catalogue *catalogue);

void list_rules_as_json(Text *out, const Catalogue *catalogue);

#endif
