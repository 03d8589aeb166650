/* Is none of these entries below the one before it? */
__attribute__((__unused__)) static int HOLE_ASCEND(const HOLE_NUMBER *entries, long first,
                                                   long last)
{
    int falls = 0;
    for (; first < last; first++)
        falls |= entries[first + 1] < entries[first];
    return !falls;
}
