/* json.h - Any bytes as a JSON string. */
#ifndef SUPPORT_FORMATS_JSON_H
#define SUPPORT_FORMATS_JSON_H

#include "support/text.h"

/* Adds the quotes too. A byte that is not part of valid UTF-8 becomes U+FFFD. */
void json_add_string(Text *out, const char *string);

/* The same for bytes that may hold a NUL. Another must come at or after their end. */
void json_add_bytes(Text *out, const char *bytes, size_t length);

/* Adds `, "name": "value"`. NULL is the empty string. */
void json_add_field(Text *out, const char *name, const char *value);

const char *json_truth(bool value);

#endif
