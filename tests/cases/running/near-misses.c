// Loops that look like scans, filters and counting sorts, but whose blocks could not start alone.
// fp: exact
#include <stdio.h>

#define N 600

static int a[N], b[2 * N + 2], key[N], next[17];
static double x[N];

static void restart(const char *name)
{
    unsigned hash = 0;
    for (int i = 0; i < N; i++)
        hash = hash * 31 + (unsigned)(a[i] + 3 * b[i] + 5 * key[i] + next[i % 17]);
    printf("%s %u\n", name, hash);
    for (int i = 0; i < N; i++) {
        a[i] = i * 7 % 23 - 9;
        b[i] = 0;
        key[i] = i * 5 % 16;
        next[i % 17] = i % 17 * 40;
    }
}

static void scans(void)
{
    int s = 0;
    for (int i = 0; i < N; i++) { // expect: no-kernel
        if (s < 50)
            s += a[i];
        b[i] = s;
    }
    restart("steered");
    for (int i = 0; i < N; i++) { // expect: no-kernel
        s = a[i] - s;
        b[i] = s;
    }
    restart("alternating");
    for (int i = 0; i < N; i++) { // expect: no-kernel
        b[i] = s % 7;
        s += b[i];
    }
    restart("fed back");
    for (int i = 0; i < N; i++) { // expect: no-kernel
        s += a[i] * 0.5;
        b[i] = s;
    }
    restart("rounded");
    for (int i = 0; i < N; i++) { // expect: no-kernel
        int term[1], *p = term;
        *p = s & 3;
        s += term[0];
        b[i] = s;
    }
    restart("through a pointer");
    for (int i = 1; i < N; i++) { // expect: no-kernel
        a[i] += a[i - 1];
        if (a[i] < 0)
            a[i] = 0;
    }
    restart("clamped");
    for (int i = 1; i < N; i++) // expect: no-kernel
        if (key[i])
            a[i] += a[i - 1];
    restart("segmented");
    for (int i = 2; i < N; i++) // expect: no-kernel
        a[i] += a[i - 2];
    restart("two apart");
    for (int i = 1; i < N; i++) // expect: no-kernel
        a[i] = a[i - 1] + a[i - 1] % 3;
    restart("twice");
    for (int i = 1; i < N; i++) // expect: no-kernel
        x[i] = x[i - 1] + 0.1 * a[i];
    printf("%a\n", x[N - 1]);
}

static void filters(void)
{
    int n = 0;
    for (int i = 0; i < N; i++) { // expect: no-kernel
        b[n] = a[i];
        if (a[i] > 0)
            n++;
    }
    restart("overwriting");
    n = 0;
    for (int i = 0; i < N; i++) // expect: no-kernel
        if (a[i] > 0)
            a[n++] = a[i];
    restart("in place");
    n = 1;
    for (int i = 0; i < N; i++) // expect: no-kernel
        if (key[i] / 4 != b[n - 1])
            b[n++] = key[i] / 4;
    restart("distinct");
    n = 0;
    for (int i = 0; i < N; i++) // expect: no-kernel
        if (a[i] > 0) {
            b[n + 1] = i;
            b[n++] += 2;
        }
    restart("two slots");
}

static void scatters(void)
{
    for (int i = 0; i < N; i++) { // expect: no-kernel
        b[next[key[i]]] = i;
        if (a[i] < 0)
            continue;
        next[key[i]]++;
    }
    restart("skipped");
    for (int i = 0; i < N; i++) { // expect: no-kernel
        int k = key[i];
        b[next[k]] = i;
        k ^= 1;
        next[k]++;
    }
    restart("another key");
    for (int i = 0; i < N; i++) // expect: no-kernel
        b[next[key[i]]++] = next[key[i] + 1];
    restart("a neighbour");
    for (int i = 0; i < N; i++) // expect: no-kernel
        key[next[key[i] & 7]++] = i;
    restart("onto the keys");
    for (int i = 0; i < N; i++) { // expect: no-kernel
        int at = next[key[i]]++;
        at /= 2;
        b[at] = i;
    }
    restart("halved");
    for (int i = 0; i < N; i++) { // expect: no-kernel
        unsigned char at = (unsigned char)next[key[i]]++;
        b[at] = i;
    }
    restart("narrowed");
    for (int i = 0; i < N / 2; i++) { // expect: no-kernel
        const int at = next[key[i] & 7]++;
        b[2 * at] = i;
        b[2 * at + 2] = -i;
    }
    restart("too wide");
    for (int i = 0; i < N; i++) { // expect: no-kernel
        int k = key[i], *p = &k;
        b[next[*p]] = i;
        k ^= 1;
        next[*p]++;
    }
    restart("another key, through a pointer");
    for (int i = 0; i < N; i++) // expect: no-kernel
        b[key[i / 2] + next[key[i]]++] = i;
    restart("the start of another key");
    for (int i = 0; i < N; i++) { // expect: no-kernel
        b[next[key[i]]++] = i;
        next[key[i]]++;
    }
    restart("a second step");
    for (int i = 0; i < N; i++) { // expect: no-kernel
        b[next[key[i]]++] = i;
        a[i] = (int)(&next[key[i]] - next);
    }
    restart("the cursor's address");
    for (int i = 0; i < N / 2; i++) { // expect: no-kernel
        b[next[key[i]]] = i;
        b[next[key[2 * i]]] = -i;
        next[key[i]]++;
        next[key[2 * i]]++;
    }
    restart("two cursors at once, which may be one");
}

int main(void)
{
    restart("start");
    scans();
    filters();
    scatters();
    return 0;
}
