/* For entries that lie close together: one bit for each value from `least` on. */
static int HOLE_DIFFER_by_bits(const HOLE_NUMBER *entries, unsigned long count, HOLE_NUMBER least,
                               __UINTMAX_TYPE__ spread)
{
    unsigned char *seen = (unsigned char *)__builtin_calloc(spread / 8 + 1, 1);
    unsigned repeats = !seen;
    for (; seen && count > 0; count--) {
        const __UINTMAX_TYPE__ bit = (__UINTMAX_TYPE__)*entries++ - (__UINTMAX_TYPE__)least;
        repeats |= seen[bit / 8] & 1u << bit % 8;
        seen[bit / 8] |= (unsigned char)(1u << bit % 8);
    }
    __builtin_free(seen);
    return !repeats;
}

static int HOLE_DIFFER_by_hash(const HOLE_NUMBER *entries, unsigned long count)
{
    const HOLE_NUMBER **slots;
    unsigned long mask = 1;
    int repeats;
    while (mask / 2 < count)
        mask = 2 * mask + 1;
    slots = (const HOLE_NUMBER **)__builtin_calloc(mask + 1, sizeof *slots);
    for (repeats = !slots; !repeats && count > 0; count--) {
        __UINTMAX_TYPE__ at = (__UINTMAX_TYPE__)*entries;
        at = (at ^ at >> 32) * 2654435761u;
        for (at ^= at >> 29; slots[at & mask] && *slots[at & mask] != *entries;)
            at++;
        repeats = slots[at & mask] != 0;
        slots[at & mask] = entries++;
    }
    __builtin_free((void *)slots);
    return !repeats;
}

/* Do these entries all differ? Also false if there is no memory to find out. */
__attribute__((__unused__)) static int HOLE_DIFFER(const HOLE_NUMBER *entries, long first,
                                                   long last)
{
    const unsigned long count = last - first + 1;
    __UINTMAX_TYPE__ spread;
    HOLE_NUMBER least, greatest;
    long at = first;
    while (at < last && entries[at] < entries[at + 1])
        at++;
    if (at >= last)
        return 1;
    least = entries[first];
    for (greatest = entries[at]; at <= last; at++) {
        least = entries[at] < least ? entries[at] : least;
        greatest = entries[at] > greatest ? entries[at] : greatest;
    }
    spread = (__UINTMAX_TYPE__)greatest - (__UINTMAX_TYPE__)least;
    return spread / 128 <= count ? HOLE_DIFFER_by_bits(entries + first, count, least, spread)
                                 : HOLE_DIFFER_by_hash(entries + first, count);
}
