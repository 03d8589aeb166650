/* diag.h - Messages that point at the source.
 * They collect as text, which the driver prints. Only the first error is kept: what follows an
 * error is usually its echo. */
#ifndef SUPPORT_DIAG_H
#define SUPPORT_DIAG_H

#include "support/source.h"
#include "support/text.h"

typedef struct {
    const Sources *sources;
    Text text;
    bool failed;
    bool last_was_dropped;
    const char *topic;
} Diagnostics;

/* A zeroed span gives a message with no location. */
void diag_error(Diagnostics *diags, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
void diag_warning(Diagnostics *diags, Span span, const char *format, ...) PRINTF_LIKE(3, 4);

/* One line of an explanation, with no excerpt. */
void diag_remark(Diagnostics *diags, Position position, const char *remark);

/* Adds to the message before it. */
void diag_note(Diagnostics *diags, Span span, const char *format, ...) PRINTF_LIKE(3, 4);

/* A topic is a part of the input, such as one rule, whose error cannot be an echo of earlier ones,
 * and so is kept. Its name, unless NULL, starts each error and warning. */
typedef struct {
    const char *name;
    bool failed;
} DiagTopic;

/* Gives the enclosing topic, for diag_end_topic(), which gives false if there was an error. */
DiagTopic diag_begin_topic(Diagnostics *diags, const char *name);
bool diag_end_topic(Diagnostics *diags, DiagTopic outer);

/* Adds `file:line:col: `. */
void diag_add_location(Text *out, const Sources *sources, Position position);

/* Adds users' text with the control characters, which could steer a terminal, made harmless. */
void diag_add_printable(Text *out, const char *bytes, size_t length);

#endif
