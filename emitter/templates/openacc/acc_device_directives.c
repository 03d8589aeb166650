/* The clauses that hold nothing: those of `enter data`, `exit data`, `update` and `host_data`. */

HOLE_ACC_FUNCTION void HOLE_ACC_enter_piece(HOLE_ACC_region *region, int clause, const HOLE_ACC_item *piece)
{
    HOLE_ACC_entry *const entry = HOLE_ACC_arrive(region->on_device, clause, piece, 0);
    if (entry)
        entry->dynamic++;
    HOLE_ACC_attach(region->on_device, piece);
}

/* A clause of `enter data`. */
HOLE_ACC_FUNCTION void HOLE_ACC_enter(int clause, HOLE_ACC_item item)
{
    HOLE_ACC_region region = HOLE_ACC_begin(1);
    HOLE_ACC_act(&region, HOLE_ACC_enter_piece, clause, &item, 0);
}

HOLE_ACC_FUNCTION void HOLE_ACC_exit_piece(HOLE_ACC_region *region, int clause, const HOLE_ACC_item *piece)
{
    HOLE_ACC_entry *const entry = clause & HOLE_ACC_DETACH ? 0 : HOLE_ACC_look_up(region->on_device, piece);
    HOLE_ACC_detach(region->on_device, piece, clause);
    if (!entry || !entry->dynamic)
        return;
    entry->dynamic = clause & HOLE_ACC_FINALIZE ? 0 : entry->dynamic - 1;
    if (HOLE_ACC_is_unused(entry) && (clause & HOLE_ACC_COPYOUT))
        HOLE_ACC_transfer(region->on_device, entry, piece, HOLE_ACC_COPYOUT);
    if (HOLE_ACC_is_unused(entry))
        HOLE_ACC_destroy(region->on_device, entry);
}

/* A clause of `exit data`. */
HOLE_ACC_FUNCTION void HOLE_ACC_exit(int clause, HOLE_ACC_item item)
{
    HOLE_ACC_region region = HOLE_ACC_begin(1);
    HOLE_ACC_act(&region, HOLE_ACC_exit_piece, clause, &item, 1);
}

HOLE_ACC_FUNCTION void HOLE_ACC_update_piece(HOLE_ACC_region *region, int clause, const HOLE_ACC_item *piece)
{
    const HOLE_ACC_entry *entry;
    if (!piece->base || HOLE_ACC_start(piece) == HOLE_ACC_end(piece))
        return;
    entry = HOLE_ACC_look_up(region->on_device, piece);
    if (!entry && !(clause & HOLE_ACC_IF_PRESENT))
        HOLE_ACC_fail(piece, "is not present on the device");
    if (entry && (clause & HOLE_ACC_COPY))
        HOLE_ACC_transfer(region->on_device, entry, piece, clause & HOLE_ACC_COPY);
}

/* A clause of `update`. */
HOLE_ACC_FUNCTION void HOLE_ACC_update(int clause, HOLE_ACC_item item)
{
    HOLE_ACC_region region = HOLE_ACC_begin(1);
    HOLE_ACC_act(&region, HOLE_ACC_update_piece, clause, &item, 0);
}

/* What the item's base is on the device; `absent` if it is not there. */
HOLE_ACC_FUNCTION void *HOLE_ACC_translate(const HOLE_ACC_device *device, const HOLE_ACC_item *item, void *absent)
{
    const HOLE_ACC_entry *entry;
    void *twin;
    if (!device || !item->base)
        return (void *)item->base;
    HOLE_ACC_lock();
    entry = HOLE_ACC_find(&device->present, HOLE_ACC_start(item), HOLE_ACC_end(item));
    twin = entry ? (void *)HOLE_ACC_twin(entry, item->base) : absent;
    HOLE_ACC_unlock();
    return twin;
}

/* An item of `use_device`. */
HOLE_ACC_FUNCTION void *HOLE_ACC_use(const HOLE_ACC_region *region, int clause, HOLE_ACC_item item)
{
    void *const twin = HOLE_ACC_translate(region->on_device, &item, clause & HOLE_ACC_IF_PRESENT ? (void *)item.base : 0);
    if (!twin && item.base)
        HOLE_ACC_fail(&item, "is not present on the device");
    return twin;
}
