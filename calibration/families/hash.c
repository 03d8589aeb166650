/* Scrambles integers. */

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++) {
        unsigned word = (unsigned)keys[i];
        for (int round = 0; round < HOLE_WIDTH; round++)
            word = (word ^ word >> 15) * 2654435761u + (unsigned)round;
        words[i] = word;
    }
}
