/* A function, since the same comparison written in place may draw a warning. */
__attribute__((__unused__)) static int HOLE_FITS(long value, long least, long greatest)
{
    return least <= value && value <= greatest;
}
