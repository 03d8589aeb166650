/* Cuts iterations into at most `wanted` blocks, none of them empty. */
static long HOLE_CUT_count(long trips, long wanted)
{
    return trips < wanted ? trips : wanted;
}

/* How many iterations come before this block. */
__attribute__((__unused__)) static long HOLE_CUT_start(long trips, long blocks, long block)
{
    return block * (trips / blocks) + HOLE_CUT_count(trips % blocks, block);
}
