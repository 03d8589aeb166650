/* unread.h - The stretches of a file as written that no pattern can match. */
#ifndef PARSER_WRITTEN_UNREAD_H
#define PARSER_WRITTEN_UNREAD_H

#include "ast/unit.h"

#define UNREAD_MESSAGE "this cannot be read as C, so no pattern was tried on it"

typedef VEC(Span) Stretches;

/* Lists them, and warns of the first: a file in another language would have thousands. */
Stretches report_unread(const Unit *unit);

#endif
