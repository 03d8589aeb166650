/* How many sparse rows come before this block, if all blocks are to have the same work. A row costs
 * about as much as four entries. A later block never starts earlier, whatever `starts` holds. */
static long HOLE_BALANCE(const HOLE_NUMBER *starts, long rows, long blocks, long block)
{
    const double all = (double)starts[rows] - (double)starts[0] + 4.0 * (double)rows;
    const double wanted = (double)starts[0] + (all > 0 ? all : 0) * (double)block / (double)blocks;
    long low = 0, high = rows;
    if (block == 0 || block == blocks)
        return block ? rows : 0;
    while (low < high) {
        const long middle = low + (high - low) / 2;
        if ((double)starts[middle] + 4.0 * (double)middle < wanted)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
