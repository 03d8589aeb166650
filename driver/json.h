/* json.h - Any bytes as a JSON string. */
#ifndef DRIVER_JSON_H
#define DRIVER_JSON_H

#include "support/text.h"

/* Adds the quotes too. A byte that is not part of valid UTF-8 becomes U+FFFD. */
void json_add_string(Text *out, const char *string);

#endif
