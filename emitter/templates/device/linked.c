/* The pool's chunks on the device. A pointer to a node keeps its host value there, and whoever
 * follows it adds the distance from its chunk to that chunk's copy. The host's table stays zero. */
#ifdef _OPENMP
#pragma omp declare target
#endif
static HOLE_POOL_address HOLE_LINKED_delta[HOLE_POOL_ids];

static __inline__ HOLE_POOL_address HOLE_LINKED_translate(HOLE_POOL_address address)
{
    return address + HOLE_LINKED_delta[HOLE_POOL_id(address)];
}
#ifdef _OPENMP
#pragma omp end declare target
#endif

#define HOLE_LINKED_at(pointer) \
    ((__typeof__(pointer))HOLE_LINKED_translate((HOLE_POOL_address)(pointer)))

#define HOLE_LINKED_FOR_EACH(chunk) \
    for (chunk = HOLE_POOL_state.newest; chunk; chunk = chunk->older)
#define HOLE_LINKED_BYTES(chunk) \
    (HOLE_POOL_address)chunk->start, (HOLE_POOL_address)chunk->start + chunk->used

static void HOLE_DEVICE_tell_delta(HOLE_POOL_address start, HOLE_POOL_size size, HOLE_POOL_address delta)
{
#ifdef _OPENMP
#pragma omp target firstprivate(start, size, delta)
#endif
    for (; size; size -= HOLE_POOL_granule, start += HOLE_POOL_granule)
        HOLE_LINKED_delta[HOLE_POOL_id(start)] = delta;
}

/* Comes after the region's sections are held, since holding one may move a chunk's copy. A block
 * that lies in no chunk could not be found on the device. */
__attribute__((__unused__)) static int HOLE_LINKED_send(void)
{
    static int told_device = -1;
    HOLE_POOL_chunk *chunk;
    if (HOLE_POOL_state.has_strays)
        return 0;
    HOLE_POOL_state.recall = HOLE_DEVICE_release;
    HOLE_LINKED_FOR_EACH(chunk)
        if (!HOLE_DEVICE_room(0, HOLE_LINKED_BYTES(chunk)) ||
            !HOLE_DEVICE_bring(HOLE_LINKED_BYTES(chunk)))
            return 0;
    HOLE_LINKED_FOR_EACH(chunk) {
        const HOLE_POOL_address start = (HOLE_POOL_address)chunk->start;
        const HOLE_POOL_address delta = HOLE_DEVICE_twin(start, 0) - start;
        if (delta != chunk->delta || told_device != HOLE_DEVICE_state.number)
            HOLE_DEVICE_tell_delta(start, chunk->size, delta);
        chunk->delta = delta;
    }
    told_device = HOLE_DEVICE_state.number;
    return 1;
}

__attribute__((__unused__)) static void HOLE_LINKED_wrote(void)
{
    const HOLE_POOL_chunk *chunk;
    HOLE_LINKED_FOR_EACH(chunk)
        HOLE_DEVICE_note(HOLE_LINKED_BYTES(chunk));
}
