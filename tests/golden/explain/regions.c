/* What the report says of copies, ordered results, scans and pipelines, and when they do not pay. */
double out[4096], grid[512][512];
long bins[65536];
struct {
    double total;
} stats;

void scratch(int n, double *restrict row)
{
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < 64; j++)
            row[j] = i * j;
        stats.total += row[i & 63];
    }
}

int position(int n)
{
    double best = 0;
    int at = -1;
    for (int i = 0; i < n; i++)
        if (out[i] > best) {
            best = out[i];
            at = i;
        }
    return at;
}

void histograms(int n, const unsigned short *restrict words)
{
    for (int i = 0; i < n; i++)
        bins[words[i]]++;
    for (int i = 0; i < 40000; i++)
        bins[words[i]]++;
}

void scatter(int n, const int *restrict where)
{
    for (int i = 0; i < n; i++)
        out[where[i]] = i;
}

void sweeps(int n)
{
    for (int i = 1; i < n; i++)
        for (int j = 1; j < n; j++)
            grid[i][j] = (grid[i - 1][j] + grid[i][j - 1]) / 3;
    for (int i = 1; i < n; i++)
        for (int j = 1; j < 8; j++)
            grid[i][j] = (grid[i - 1][j] + grid[i][j - 1]) / 3;
}

#define TALLY(x) stats.total += (x)
#define CLEAR_FROM(n) while ((n)--) out[n] =

void in_macros(int n)
{
    for (int i = 0; i < n; i++)
        TALLY(out[i]);
    CLEAR_FROM(n) 0;
}
