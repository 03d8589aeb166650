/* What a clause names, as the macros that the output calls build it; and where that lies. */

/* The item with one more axis. */
HOLE_ACC_FUNCTION HOLE_ACC_item HOLE_ACC_cut(HOLE_ACC_item item, long first, long count, HOLE_ACC_address stride,
    int is_indirect)
{
    HOLE_ACC_axis *const axis = &item.axes[item.rank++];
    axis->first = first, axis->count = count > 0 ? count : 0, axis->stride = stride, axis->is_indirect = is_indirect;
    return item;
}

HOLE_ACC_FUNCTION HOLE_ACC_item HOLE_ACC_at(const char *name, const char *function, HOLE_ACC_address base,
    HOLE_ACC_address slot)
{
    HOLE_ACC_item item;
    __builtin_memset(&item, 0, sizeof item);
    item.name = name, item.function = function, item.base = base, item.slot = slot;
    return item;
}

/* x */
#define HOLE_ACC_WHOLE(x) \
    HOLE_ACC_cut(HOLE_ACC_at(#x, __extension__ __func__, (HOLE_ACC_address)&(x), 0), 0, 1, sizeof(x), 0)

/* array[first:count] */
#define HOLE_ACC_PART(array, first, count) \
    HOLE_ACC_cut(HOLE_ACC_at(#array, __extension__ __func__, (HOLE_ACC_address)(array), 0), \
                 (long)(first), (long)(count), sizeof *(array), 0)

/* pointer[first:count], where the pointer may be on the device too */
#define HOLE_ACC_TARGET(pointer, first, count) \
    HOLE_ACC_cut(HOLE_ACC_at(#pointer, __extension__ __func__, (HOLE_ACC_address)(pointer), (HOLE_ACC_address)&(pointer)), \
                 (long)(first), (long)(count), sizeof *(pointer), 0)

/* item[first:count], for an item whose elements are arrays like `row` */
#define HOLE_ACC_COLUMNS(item, row, first, count) HOLE_ACC_cut(item, (long)(first), (long)(count), sizeof *(row), 0)

/* item[first:count], for an item whose elements are pointers like `row` */
#define HOLE_ACC_ROWS(item, row, first, count) HOLE_ACC_cut(item, (long)(first), (long)(count), sizeof *(row), 1)

/* The members of a struct keep their distances on the device, so each gets room for all. */
#define HOLE_ACC_MEMBER(item, whole) HOLE_ACC_inside(item, (HOLE_ACC_address)&(whole), sizeof(whole))
HOLE_ACC_FUNCTION HOLE_ACC_item HOLE_ACC_inside(HOLE_ACC_item item, HOLE_ACC_address room, HOLE_ACC_address size)
{
    item.room = room, item.room_end = room + size;
    return item;
}

/* Makes a section take in more elements, of a pointer that no clause names. */
HOLE_ACC_FUNCTION void HOLE_ACC_widen(HOLE_ACC_item *item, long first, long last)
{
    HOLE_ACC_axis *const axis = item->axes;
    if (first > last)
        return;
    if (axis->count && last < axis->first + axis->count)
        last = axis->first + axis->count - 1;
    if (!axis->count || first < axis->first)
        axis->first = first;
    axis->count = last - axis->first + 1;
}

/* The same, for all of a declared array, if the pointer leads into that. */
HOLE_ACC_FUNCTION void HOLE_ACC_widen_within(HOLE_ACC_item *item, const void *array, HOLE_ACC_address size)
{
    const HOLE_ACC_address before = item->base - (HOLE_ACC_address)array, stride = item->axes[0].stride;
    if (before < size)
        HOLE_ACC_widen(item, -(long)(before / stride), (long)((size - before) / stride) - 1);
}

/* The same, for all that malloc() gave. */
HOLE_ACC_FUNCTION void HOLE_ACC_widen_fully(HOLE_ACC_item *item)
{
    if (item->base && !HOLE_ACC_usable)
        HOLE_ACC_fail(item, "needs a data clause, as this C library does not tell its size");
    if (item->base)
        HOLE_ACC_widen(item, 0, (long)(HOLE_ACC_usable((void *)item->base) / item->axes[0].stride) - 1);
}

HOLE_ACC_FUNCTION HOLE_ACC_item HOLE_ACC_bytes(const char *routine, const void *data, __SIZE_TYPE__ bytes)
{
    return HOLE_ACC_cut(HOLE_ACC_at("the data", routine, (HOLE_ACC_address)data, 0), 0, (long)bytes, 1, 0);
}

HOLE_ACC_FUNCTION HOLE_ACC_address HOLE_ACC_start(const HOLE_ACC_item *piece)
{
    HOLE_ACC_address start = piece->base;
    int i;
    for (i = 0; i < piece->rank; i++)
        start += (HOLE_ACC_address)piece->axes[i].first * piece->axes[i].stride;
    return start;
}

HOLE_ACC_FUNCTION HOLE_ACC_address HOLE_ACC_end(const HOLE_ACC_item *piece)
{
    HOLE_ACC_address size = piece->axes[piece->rank - 1].stride;
    int i;
    for (i = 0; i < piece->rank && size; i++)
        size = piece->axes[i].count ? size + (HOLE_ACC_address)(piece->axes[i].count - 1) * piece->axes[i].stride : 0;
    return HOLE_ACC_start(piece) + size;
}

/* Element `i` of the first axis. */
HOLE_ACC_FUNCTION HOLE_ACC_item HOLE_ACC_element(HOLE_ACC_item item, long i)
{
    item.base += (HOLE_ACC_address)(item.axes[0].first + i) * item.axes[0].stride;
    __builtin_memmove(item.axes, item.axes + 1, (__SIZE_TYPE__)--item.rank * sizeof *item.axes);
    item.slot = item.axes[0].is_indirect ? item.base : 0;
    item.room = item.room_end = 0;
    if (item.slot)
        __builtin_memcpy(&item.base, (const void *)item.slot, sizeof item.base);
    return item;
}
