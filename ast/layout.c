#include "ast/layout.h"

#include <limits.h>

/* Keeps counts of bits far from overflow. */
#define LARGEST_KNOWN_SIZE (INT64_C(1) << 56)

typedef struct {
    int64_t pack;
    int64_t next_bit, end_bit;
    int64_t alignment;
} Layout;

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static int64_t round_up(int64_t bits, int64_t alignment)
{
    const int64_t unit = alignment * CHAR_BIT;
    return (bits + unit - 1) / unit * unit;
}

static int64_t within_pack(const Layout *layout, int64_t alignment)
{
    return layout->pack && alignment > layout->pack ? layout->pack : alignment;
}

static void occupy(Layout *layout, Field *field, int64_t bits)
{
    field->offset = layout->next_bit / CHAR_BIT;
    field->bit_offset = (int)(layout->next_bit % CHAR_BIT);
    layout->next_bit += bits;
    layout->end_bit = larger(layout->end_bit, layout->next_bit);
}

static void place_member(Layout *layout, Field *field, Placement placement, int64_t size)
{
    const int64_t natural = placement.is_packed ? 1 : type_alignment(field->type);
    field->alignment = within_pack(layout, larger(natural, placement.alignment));
    layout->alignment = larger(layout->alignment, field->alignment);
    layout->next_bit = round_up(layout->next_bit, field->alignment);
    occupy(layout, field, size * CHAR_BIT);
}

static void place_bit_field(Layout *layout, Field *field, Placement placement, int64_t size)
{
    const int64_t natural = type_alignment(field->type);
    const int64_t asked =
        field->bit_width == 0 ? placement.alignment : within_pack(layout, placement.alignment);
    if (asked)
        layout->next_bit = round_up(layout->next_bit, asked);

    /* Unless packed, a field stays within one aligned object of its type. */
    const bool straddles = layout->next_bit % (natural * CHAR_BIT) + field->bit_width >
                           size / natural * natural * CHAR_BIT;
    if (field->bit_width == 0 || (straddles && !placement.is_packed && !layout->pack))
        layout->next_bit = round_up(layout->next_bit, natural);

    const bool drops_alignment = placement.is_packed && !layout->pack;
    field->alignment = larger(asked, drops_alignment ? 1 : within_pack(layout, natural));
    if (field->name)
        layout->alignment = larger(layout->alignment, field->alignment);
    occupy(layout, field, field->bit_width);
}

/* False if something that it needs is unknown. */
static bool place(Layout *layout, Field *field, Placement placement)
{
    const int64_t size = field->type->lacks_length ? 0 : type_size(field->type);
    if (size == UNKNOWN_SIZE || size > LARGEST_KNOWN_SIZE || layout->end_bit > LARGEST_KNOWN_SIZE ||
        type_alignment(field->type) == UNKNOWN_SIZE || placement.alignment == UNKNOWN_SIZE ||
        field->bit_width == UNKNOWN_SIZE)
        return false;
    if (field->is_bit_field && type_alignment(field->type) > size)
        return false; /* compilers disagree */
    if (field->is_bit_field)
        place_bit_field(layout, field, placement, size);
    else
        place_member(layout, field, placement, size);
    return true;
}

void layout_record(Record *record, const Placement *placements, Placement whole, int64_t pack)
{
    Layout layout = {.pack = pack, .alignment = larger(1, whole.alignment)};
    bool is_known = whole.alignment != UNKNOWN_SIZE;
    for (size_t i = 0; i < record->fields.count; i++) {
        Field *field = record->fields.items[i];
        Placement placement = placements[i];
        placement.is_packed |= whole.is_packed;
        if (record->is_union)
            layout.next_bit = 0;
        is_known = is_known && place(&layout, field, placement);
        if (!is_known) {
            field->offset = record->is_union || i == 0 ? 0 : UNKNOWN_SIZE;
            field->alignment = UNKNOWN_SIZE;
        }
    }
    record->alignment = is_known ? layout.alignment : UNKNOWN_SIZE;
    record->size = is_known ? round_up(layout.end_bit, layout.alignment) / CHAR_BIT : UNKNOWN_SIZE;
}
