/* layout.h - Where the members of a struct or union lie, by the System V rules as gcc has them. */
#ifndef AST_LAYOUT_H
#define AST_LAYOUT_H

#include "ast/type.h"

/* What attributes and _Alignas ask of a member or of a whole record. */
typedef struct {
    int64_t alignment; /* 0 for nothing, or UNKNOWN_SIZE */
    bool is_packed;
} Placement;

/* Sets every offset, size and alignment. `placements` has one entry for each field; `pack` is the
 * limit of #pragma pack, or 0. Whatever depends on an unknown size becomes unknown. */
void layout_record(Record *record, const Placement *placements, Placement whole, int64_t pack);

#endif
