/* Bytes `from` up to `to` of some rows of a table of pointers; or of one flat array. */
typedef struct {
    __UINTPTR_TYPE__ address; /* of the table, or of the array */
    int is_flat;
    long first_row, last_row, from, to;
} HOLE_ROWS;

__attribute__((__unused__)) static HOLE_ROWS HOLE_ROWS_make(__UINTPTR_TYPE__ address, int is_flat,
                                                            long first_row, long last_row,
                                                            long first, long last,
                                                            __SIZE_TYPE__ size)
{
    HOLE_ROWS made;
    made.address = address;
    made.is_flat = is_flat;
    made.first_row = first_row;
    made.last_row = first <= last ? last_row : first_row - 1;
    made.from = first * (long)size;
    made.to = (last + 1) * (long)size;
    return made;
}

#define HOLE_ROWS_of(table, first_row, last_row, first, last) \
    HOLE_ROWS_make((__UINTPTR_TYPE__)(table), 0, first_row, last_row, first, last, sizeof **(table))
#define HOLE_ROWS_flat(array, first, last) \
    HOLE_ROWS_make((__UINTPTR_TYPE__)(array), 1, 0, 0, first, last, sizeof *(array))

/* The address of byte `from` of a row. */
static __inline__ __UINTPTR_TYPE__ HOLE_ROWS_start(const HOLE_ROWS *these, long row)
{
    __UINTPTR_TYPE__ address = these->address;
    if (!these->is_flat)
        __builtin_memcpy(&address, (void *const *)these->address + row, sizeof address);
    return address + these->from;
}
