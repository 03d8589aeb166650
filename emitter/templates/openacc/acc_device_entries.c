/* What can happen to one piece of data: it gets room, crosses, is attached, and goes. */

/* The entry that has all of the piece, or 0 if none has any. */
HOLE_ACC_FUNCTION HOLE_ACC_entry *HOLE_ACC_look_up(const HOLE_ACC_device *device, const HOLE_ACC_item *piece)
{
    const HOLE_ACC_address from = HOLE_ACC_start(piece), to = HOLE_ACC_end(piece);
    HOLE_ACC_entry *const entry = HOLE_ACC_find(&device->present, from, to);
    if (entry && (from < entry->from || to > entry->to))
        HOLE_ACC_fail(piece, "is only partly present on the device");
    return entry;
}

HOLE_ACC_FUNCTION HOLE_ACC_address HOLE_ACC_twin(const HOLE_ACC_entry *entry, HOLE_ACC_address address)
{
    return entry->twin + (address - entry->from);
}

HOLE_ACC_FUNCTION void HOLE_ACC_move(HOLE_ACC_address to, HOLE_ACC_address from, HOLE_ACC_address size,
    int to_number, int from_number)
{
    if (size && HOLE_ACC_omp_copy((void *)to, (void *)from, size, 0, 0, to_number, from_number))
        HOLE_ACC_fail(0, "a transfer failed");
}

/* An attached pointer has another value on each side, and so is left out. */
HOLE_ACC_FUNCTION void HOLE_ACC_transfer(const HOLE_ACC_device *device, const HOLE_ACC_entry *entry,
    const HOLE_ACC_item *piece, int way)
{
    HOLE_ACC_address from = HOLE_ACC_start(piece), size = piece->axes[piece->rank - 1].stride;
    const HOLE_ACC_address to = HOLE_ACC_end(piece);
    long i;
    for (i = 0; i < piece->rank; i++)
        size *= (HOLE_ACC_address)piece->axes[i].count;
    for (i = 0; size != to - from && i < piece->axes[0].count; i++) { /* it has gaps */
        const HOLE_ACC_item row = HOLE_ACC_element(*piece, i);
        HOLE_ACC_transfer(device, entry, &row, way);
    }
    if (size != to - from)
        return;
    while (from < to) {
        const HOLE_ACC_entry *const pointer = HOLE_ACC_find(&device->attached, from, to);
        size = !pointer ? to - from : pointer->from > from ? pointer->from - from : 0;
        if (way == HOLE_ACC_COPYIN)
            HOLE_ACC_move(HOLE_ACC_twin(entry, from), from, size, device->number, HOLE_ACC_omp_host());
        else
            HOLE_ACC_move(from, HOLE_ACC_twin(entry, from), size, HOLE_ACC_omp_host(), device->number);
        from = pointer ? pointer->to : to;
    }
}

HOLE_ACC_FUNCTION void HOLE_ACC_clear(HOLE_ACC_address twin, long size)
{
    long i;
#ifdef _OPENMP
#pragma omp target teams distribute parallel for firstprivate(twin, size)
#endif
    for (i = 0; i < size; i++)
        ((char *)twin)[i] = 0;
}

/* Its room is the struct that it is part of, or else whole elements of its first axis. */
HOLE_ACC_FUNCTION void HOLE_ACC_find_room(HOLE_ACC_entry *entry, const HOLE_ACC_item *piece)
{
    HOLE_ACC_item rows = *piece;
    rows.rank = 1;
    entry->room = HOLE_ACC_start(&rows), entry->room_end = HOLE_ACC_end(&rows);
    if (piece->room && piece->room <= entry->room) {
        entry->room = piece->room;
        entry->room_end = piece->room_end > entry->room_end ? piece->room_end : entry->room_end;
    }
}

HOLE_ACC_FUNCTION HOLE_ACC_entry *HOLE_ACC_create(HOLE_ACC_device *device, const HOLE_ACC_item *piece)
{
    HOLE_ACC_entry *const entry = HOLE_ACC_insert(&device->present, HOLE_ACC_start(piece), HOLE_ACC_end(piece));
    char *bytes;
    long size;
    HOLE_ACC_find_room(entry, piece);
    bytes = (char *)entry->room, size = (long)(entry->room_end - entry->room);
    (void)size;
#ifdef _OPENMP
#pragma omp target enter data map(alloc: bytes[0:size]) device(device->number)
#pragma omp target data use_device_ptr(bytes) device(device->number)
#endif
    entry->twin = (HOLE_ACC_address)bytes + (entry->from - entry->room);
    return entry;
}

HOLE_ACC_FUNCTION void HOLE_ACC_destroy(HOLE_ACC_device *device, HOLE_ACC_entry *entry)
{
    char *const bytes = (char *)entry->room;
    const long size = (long)(entry->room_end - entry->room);
    HOLE_ACC_entry *pointer;
    while ((pointer = HOLE_ACC_find(&device->attached, entry->from, entry->to)))
        HOLE_ACC_erase(&device->attached, pointer);
    if (bytes && size) {
#ifdef _OPENMP
#pragma omp target exit data map(release: bytes[0:size]) device(device->number)
#endif
    }
    HOLE_ACC_erase(&device->present, entry);
}

HOLE_ACC_FUNCTION int HOLE_ACC_is_unused(const HOLE_ACC_entry *entry)
{
    return entry && !entry->structured && !entry->dynamic && !entry->is_fixed;
}

/* The entry that has the piece's pointer. */
HOLE_ACC_FUNCTION const HOLE_ACC_entry *HOLE_ACC_owner(const HOLE_ACC_device *device, const HOLE_ACC_item *piece)
{
    return piece->slot ? HOLE_ACC_find(&device->present, piece->slot, piece->slot) : 0;
}

/* Makes the device's copy of the piece's pointer lead to its copy of the piece, if it has both. */
HOLE_ACC_FUNCTION int HOLE_ACC_attach(HOLE_ACC_device *device, const HOLE_ACC_item *piece)
{
    const HOLE_ACC_address slot = piece->slot, from = HOLE_ACC_start(piece);
    const HOLE_ACC_entry *const owner = HOLE_ACC_owner(device, piece);
    const HOLE_ACC_entry *const target = HOLE_ACC_find(&device->present, from, from);
    HOLE_ACC_entry *pointer = HOLE_ACC_find(&device->attached, slot, slot);
    if (!owner || !target)
        return 0;
    if (!pointer)
        pointer = HOLE_ACC_insert(&device->attached, slot, slot + sizeof slot);
    if (!pointer->dynamic || pointer->twin != HOLE_ACC_twin(target, piece->base)) {
        pointer->twin = HOLE_ACC_twin(target, piece->base);
        HOLE_ACC_move(HOLE_ACC_twin(owner, slot), (HOLE_ACC_address)&pointer->twin, sizeof slot, device->number,
                      HOLE_ACC_omp_host());
    }
    pointer->dynamic++;
    return 1;
}

HOLE_ACC_FUNCTION void HOLE_ACC_detach(HOLE_ACC_device *device, const HOLE_ACC_item *piece, int clause)
{
    const HOLE_ACC_address slot = piece->slot;
    HOLE_ACC_entry *const pointer = HOLE_ACC_find(&device->attached, slot, slot);
    if (!pointer || (--pointer->dynamic && !(clause & HOLE_ACC_FINALIZE)))
        return;
    HOLE_ACC_erase(&device->attached, pointer);
    HOLE_ACC_move(HOLE_ACC_twin(HOLE_ACC_owner(device, piece), slot), slot, sizeof slot, device->number,
                  HOLE_ACC_omp_host());
}

/* The entry for a piece, made if the clause allows that. The clauses of one region, whose serial
 * number is `maker`, add up: each may fill what another has made. */
HOLE_ACC_FUNCTION HOLE_ACC_entry *HOLE_ACC_arrive(HOLE_ACC_device *device, int clause, const HOLE_ACC_item *piece,
    long maker)
{
    const long size = (long)(HOLE_ACC_end(piece) - HOLE_ACC_start(piece));
    HOLE_ACC_entry *entry;
    if (!piece->base || (clause & HOLE_ACC_ATTACH))
        return 0;
    entry = HOLE_ACC_look_up(device, piece);
    if (!entry && size && (clause & HOLE_ACC_PRESENT))
        HOLE_ACC_fail(piece, "is not present on the device");
    if (!entry && size && !(clause & HOLE_ACC_NO_CREATE)) {
        entry = HOLE_ACC_create(device, piece);
        entry->maker = maker;
        if (clause & HOLE_ACC_ZERO)
            HOLE_ACC_clear(entry->twin, size);
    }
    if (entry && (clause & HOLE_ACC_COPYIN) && (HOLE_ACC_is_unused(entry) || (maker && entry->maker == maker)))
        HOLE_ACC_transfer(device, entry, piece, HOLE_ACC_COPYIN);
    return entry;
}
