/* Which copies a clause can make, and a counter of our own. */
// flags: --min-work=0

double out[100];

void pairs(int n)
{
    double pair[2];
    while (n--) {
        pair[0] = n;
        pair[1] = 2 * n;
        out[n] = pair[n & 1];
    }
}

static double weight;

static double weighted(int i)
{
    weight = i % 3;
    return weight * i;
}

void weights(void)
{
    for (int i = 0; i < 100; i++)
        out[i] = weighted(i);
    weight = 0;
}
