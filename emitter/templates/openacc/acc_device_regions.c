/* The data that a construct holds until its block ends, and how its code finds that. */

typedef struct {
    HOLE_ACC_item piece;
    int clause, is_counted, is_attached;
} HOLE_ACC_claim;

/* A directive at work; for `data`, `declare` and the compute constructs, until its block ends. */
typedef struct HOLE_ACC_region {
    HOLE_ACC_device *on_device; /* or 0 */
    int is_wanted;              /* as its `if` clause says */
    long serial;
    HOLE_ACC_claim *claims;
    long count, capacity;
} HOLE_ACC_region;

HOLE_ACC_FUNCTION HOLE_ACC_region HOLE_ACC_begin(int is_wanted)
{
    HOLE_ACC_region region;
    __builtin_memset(&region, 0, sizeof region);
    region.is_wanted = is_wanted;
    region.on_device = is_wanted ? HOLE_ACC_current() : 0;
    region.serial = __sync_add_and_fetch(&HOLE_ACC_regions_begun, 1);
    return region;
}

typedef void HOLE_ACC_action(HOLE_ACC_region *, int, const HOLE_ACC_item *);

/* Acts on each piece of an item. A table, which holds the pointers to other pieces, never comes back. It is
 * before them unless `is_leaving`. An item that `is_inside` a table is part of its piece. */
HOLE_ACC_FUNCTION void HOLE_ACC_visit(HOLE_ACC_region *region, HOLE_ACC_action *action, int clause,
    const HOLE_ACC_item *item, int is_leaving, int is_inside)
{
    const int on_table = clause & ~(HOLE_ACC_COPYOUT | HOLE_ACC_ZERO);
    HOLE_ACC_item piece = *item;
    long i;
    for (piece.rank = 1; piece.rank < item->rank && !item->axes[piece.rank].is_indirect;)
        piece.rank++;
    if (piece.rank == item->rank) {
        action(region, clause, item);
        return;
    }
    if (!is_inside && !is_leaving)
        action(region, on_table, &piece);
    for (i = 0; item->base && i < item->axes[0].count; i++) {
        const HOLE_ACC_item row = HOLE_ACC_element(*item, i);
        HOLE_ACC_visit(region, action, clause, &row, is_leaving, piece.rank > 1);
    }
    if (!is_inside && is_leaving)
        action(region, on_table, &piece);
}

HOLE_ACC_FUNCTION void HOLE_ACC_act(HOLE_ACC_region *region, HOLE_ACC_action *action, int clause,
    const HOLE_ACC_item *item, int is_leaving)
{
    if (!region->on_device)
        return;
    HOLE_ACC_lock();
    HOLE_ACC_visit(region, action, clause, item, is_leaving, 0);
    HOLE_ACC_unlock();
}

HOLE_ACC_FUNCTION void HOLE_ACC_claim_piece(HOLE_ACC_region *region, int clause, const HOLE_ACC_item *piece)
{
    HOLE_ACC_entry *const entry = HOLE_ACC_arrive(region->on_device, clause, piece, region->serial);
    HOLE_ACC_claim *claim;
    if (region->count == region->capacity) {
        region->capacity = 2 * region->count + 4;
        region->claims = (HOLE_ACC_claim *)HOLE_ACC_resize(region->claims, region->capacity, sizeof *claim);
    }
    if (entry)
        entry->structured++;
    claim = &region->claims[region->count++];
    claim->piece = *piece, claim->clause = clause, claim->is_counted = entry != 0;
    claim->is_attached = HOLE_ACC_attach(region->on_device, piece);
}

/* All counts fall before anything is copied or freed, since several clauses may name one entry. */
HOLE_ACC_FUNCTION void HOLE_ACC_release(const HOLE_ACC_region *region, int allowed_way)
{
    HOLE_ACC_device *const device = region->on_device;
    int pass;
    long i;
    for (pass = 0; pass < 3; pass++)
        for (i = region->count; i-- > 0;) {
            const HOLE_ACC_claim *const claim = &region->claims[i];
            HOLE_ACC_entry *const entry = claim->is_counted ? HOLE_ACC_look_up(device, &claim->piece) : 0;
            if (pass == 0 && claim->is_attached)
                HOLE_ACC_detach(device, &claim->piece, 0);
            if (pass == 0 && entry)
                entry->structured--;
            if (pass == 1 && HOLE_ACC_is_unused(entry) && (claim->clause & allowed_way))
                HOLE_ACC_transfer(device, entry, &claim->piece, HOLE_ACC_COPYOUT);
            if (pass == 2 && HOLE_ACC_is_unused(entry))
                HOLE_ACC_destroy(device, entry);
        }
}

/* Before a region's code runs, its data can still be placed anew: `ground` first, and the rest in or
 * round that. The ground is cleared, as a clause that finds it there may have asked for that. */
HOLE_ACC_FUNCTION void HOLE_ACC_start_over(HOLE_ACC_region *region, const HOLE_ACC_item *ground)
{
    const HOLE_ACC_region old = *region;
    long i;
    HOLE_ACC_release(&old, 0);
    region->claims = 0, region->count = region->capacity = 0;
    HOLE_ACC_claim_piece(region, HOLE_ACC_ZERO, ground);
    for (i = 0; i < old.count; i++)
        HOLE_ACC_claim_piece(region, old.claims[i].clause, &old.claims[i].piece);
    __builtin_free(old.claims);
}

/* The piece's bytes, with the room that it would get. */
HOLE_ACC_FUNCTION HOLE_ACC_entry HOLE_ACC_extent(const HOLE_ACC_item *piece)
{
    HOLE_ACC_entry extent;
    __builtin_memset(&extent, 0, sizeof extent);
    extent.from = HOLE_ACC_start(piece), extent.to = HOLE_ACC_end(piece);
    HOLE_ACC_find_room(&extent, piece);
    return extent;
}

/* The bytes `from` to `to`, with the room of two entries and of all between them. */
HOLE_ACC_FUNCTION HOLE_ACC_item HOLE_ACC_ground(const HOLE_ACC_item *piece, HOLE_ACC_address from, HOLE_ACC_address to,
    const HOLE_ACC_entry *low, const HOLE_ACC_entry *high)
{
    HOLE_ACC_item ground = HOLE_ACC_cut(HOLE_ACC_at(piece->name, piece->function, from, 0), 0, (long)(to - from), 1, 0);
    ground.room = low->room < high->room ? low->room : high->room;
    ground.room_end = low->room_end > high->room_end ? low->room_end : high->room_end;
    return ground;
}

/* A piece that overlaps what its own region has made becomes one entry with that. */
HOLE_ACC_FUNCTION void HOLE_ACC_unite(HOLE_ACC_region *region, int clause, const HOLE_ACC_item *piece)
{
    const HOLE_ACC_set *const present = &region->on_device->present;
    const HOLE_ACC_entry own = HOLE_ACC_extent(piece);
    const HOLE_ACC_entry *const first = HOLE_ACC_find(present, own.from, own.to), *last = first;
    while (last && last->maker == region->serial && last + 1 < present->at + present->count && last[1].from < own.to)
        last++;
    if (last && last->maker == region->serial && (own.from < first->from || own.to > first->to) &&
        !(clause & (HOLE_ACC_PRESENT | HOLE_ACC_NO_CREATE))) {
        const HOLE_ACC_entry *const low = own.from < first->from ? &own : first,
                             *const high = own.to > last->to ? &own : last;
        const HOLE_ACC_item ground = HOLE_ACC_ground(piece, low->from, high->to, low, high);
        HOLE_ACC_start_over(region, &ground);
    }
    HOLE_ACC_claim_piece(region, clause, piece);
}

/* Code reaches `a[0:2]` and `a[n - 2:2]` by one name, so a region that makes both gives them one room. */
HOLE_ACC_FUNCTION void HOLE_ACC_keep_distance(HOLE_ACC_region *region, const HOLE_ACC_item *item)
{
    const HOLE_ACC_set *const present = &region->on_device->present;
    const HOLE_ACC_entry own = HOLE_ACC_extent(item);
    const HOLE_ACC_entry *other = 0, *each;
    HOLE_ACC_item ground;
    long i;
    for (i = 0; i < item->rank; i++)
        if (item->axes[i].is_indirect || !item->axes[i].count)
            return;
    for (i = 0; i < region->count && !other; i++)
        if (region->claims[i].is_counted && region->claims[i].piece.base == item->base)
            other = HOLE_ACC_look_up(region->on_device, &region->claims[i].piece);
    if (!other || HOLE_ACC_find(present, own.from, own.to) || (other->room <= own.room && own.room_end <= other->room_end))
        return;
    ground = HOLE_ACC_ground(item, other->from, other->to, other, &own);
    for (each = HOLE_ACC_find(present, ground.room, ground.room_end); each;
         each = HOLE_ACC_find(present, each->to, ground.room_end))
        if (each->maker != region->serial)
            return;
    HOLE_ACC_start_over(region, &ground);
}

/* The entry whose copy on the device has the address, or 0. */
HOLE_ACC_FUNCTION const HOLE_ACC_entry *HOLE_ACC_find_twin(const HOLE_ACC_device *device, HOLE_ACC_address twin)
{
    long i;
    for (i = 0; i < device->present.count; i++)
        if (twin - device->present.at[i].twin < device->present.at[i].to - device->present.at[i].from)
            return &device->present.at[i];
    return 0;
}

/* Programs hand such a pointer to a region without `deviceptr`, and it must stay as it is. */
HOLE_ACC_FUNCTION int HOLE_ACC_is_of_device(const HOLE_ACC_device *device, HOLE_ACC_address address)
{
    return HOLE_ACC_find(&device->allocated, address, address) || HOLE_ACC_find_twin(device, address);
}

/* For what a region uses and no clause names. If the program has put a part of it on the device, that
 * part is all that the region may use; but a struct gets its other members. A pointer is attached only
 * in a struct that the region has brought, since the program may have set any other by itself. */
HOLE_ACC_FUNCTION void HOLE_ACC_imply(HOLE_ACC_region *region, int clause, const HOLE_ACC_item *piece)
{
    const HOLE_ACC_set *const present = &region->on_device->present;
    const HOLE_ACC_address from = HOLE_ACC_start(piece), to = HOLE_ACC_end(piece);
    const HOLE_ACC_entry *const owner = HOLE_ACC_owner(region->on_device, piece);
    const HOLE_ACC_entry *entry = HOLE_ACC_find(present, from, to);
    HOLE_ACC_item gap = HOLE_ACC_cut(HOLE_ACC_at(piece->name, piece->function, from, 0), 0, 0, 1, 0);
    if ((piece->slot && !(owner && owner->maker == region->serial)) ||
        (!entry && HOLE_ACC_is_of_device(region->on_device, from)))
        return;
    if (!entry && piece->slot && piece->base && (clause & HOLE_ACC_PRESENT))
        HOLE_ACC_fail(piece, "leads to data that is not on the device, and so needs a data clause");
    if (!entry || (entry->from <= from && to <= entry->to) ||
        (entry->maker == region->serial && (from < entry->room || to > entry->room_end))) {
        HOLE_ACC_unite(region, clause, piece);
        return;
    }
    gap.room = entry->room, gap.room_end = entry->room_end;
    while (gap.room <= from && to <= gap.room_end && gap.base < to) {
        entry = HOLE_ACC_find(present, gap.base, to);
        gap.axes[0].count = (long)((entry ? entry->from : to) - gap.base);
        if (gap.axes[0].count > 0)
            HOLE_ACC_claim_piece(region, clause & HOLE_ACC_COPY, &gap);
        gap.base = HOLE_ACC_find(present, gap.base, gap.base)->to;
    }
}

/* A data clause of a construct. */
HOLE_ACC_FUNCTION int HOLE_ACC_hold(HOLE_ACC_region *region, int clause, HOLE_ACC_item item)
{
    if (region->on_device && !(clause & ~(HOLE_ACC_COPY | HOLE_ACC_ZERO))) {
        HOLE_ACC_lock();
        HOLE_ACC_keep_distance(region, &item);
        HOLE_ACC_unlock();
    }
    HOLE_ACC_act(region, clause & HOLE_ACC_IMPLICIT ? HOLE_ACC_imply : HOLE_ACC_unite, clause, &item, 0);
    return 1;
}

#define HOLE_ACC_REGION(name, is_wanted) \
    __attribute__((__cleanup__(HOLE_ACC_finish))) HOLE_ACC_region name = HOLE_ACC_begin((is_wanted) != 0)
HOLE_ACC_FUNCTION void HOLE_ACC_finish(HOLE_ACC_region *region)
{
    HOLE_ACC_lock();
    HOLE_ACC_release(region, HOLE_ACC_COPYOUT);
    HOLE_ACC_unlock();
    __builtin_free(region->claims);
}

/* The index of an element that is present, by which OpenMP can find an array that is there in part. */
HOLE_ACC_FUNCTION long HOLE_ACC_anchor(const HOLE_ACC_region *region, HOLE_ACC_item array)
{
    const HOLE_ACC_entry *entry;
    long index = 0;
    HOLE_ACC_lock();
    entry = region->on_device ? HOLE_ACC_find(&region->on_device->present, array.base, HOLE_ACC_end(&array)) : 0;
    if (entry && entry->from > array.base)
        index = (long)((entry->from - array.base) / array.axes[0].stride);
    HOLE_ACC_unlock();
    return index;
}

/* What a pointer that no clause names is in a region. If it leads to nothing that is present it
 * keeps its value, which OpenMP 4.5 would make null. */
HOLE_ACC_FUNCTION void *HOLE_ACC_follow(const HOLE_ACC_region *region, int clause, HOLE_ACC_item item)
{
    const HOLE_ACC_device *const device = region->on_device;
    const HOLE_ACC_address from = HOLE_ACC_start(&item);
    const HOLE_ACC_entry *entry;
    HOLE_ACC_address twin;
    if (!device || !item.base)
        return (void *)item.base;
    HOLE_ACC_lock();
    entry = HOLE_ACC_find(&device->present, from, HOLE_ACC_end(&item));
    if (!entry && (clause & HOLE_ACC_MAY_END))
        entry = HOLE_ACC_find(&device->present, from - 1, from);
    if (!entry && (clause & HOLE_ACC_PRESENT) && !HOLE_ACC_is_of_device(device, from))
        HOLE_ACC_fail(&item, "leads to data that is not on the device, and so needs a data clause");
    twin = entry ? HOLE_ACC_twin(entry, item.base) : item.base;
    HOLE_ACC_unlock();
    return (void *)twin;
}
