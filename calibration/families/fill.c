/* Fills a vector, and reads nothing. */
#define P (1 + 0.0625f * (real)(i & 15))
#define Q (1 + 1e-7f * (real)i)

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++)
        a[i] = HOLE_FORMULA;
}
