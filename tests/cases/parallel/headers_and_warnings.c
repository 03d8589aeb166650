// Headers that OpenMP does not take as written, and loops that already draw warnings.
#include <stdio.h>
#define EACH(i, n) for ((i) = 0; (i) < (n); (i)++)
#define UP_TO(i, n) for (int i = 0; i < n; i++)

static void show(const char *name, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    unsigned long hash = 5381;
    while (size--)
        hash = hash * 33 + *bytes++;
    printf("%s %lu\n", name, hash);
}

static int a[600], b[600];

static void noisy(int *out, const int *in, size_t n, char offset)
{
    for (int i = 0; i < n; i++) { // expect: parallel
        int unused, set;
        set = 1; /* one comment /* in another */
        if (in[i] > 3 && i > 4 || i < n / 2)
            if (in[i] & 1 == 1)
                out[i] = b[offset];
            else
                out[i] = 2;
        switch (in[i] % 3) {
        case 0:
            out[i]++;
        case 1:
            out[i]++;
        }
    }
}

/* Checks that these types can never meet, or always meet, would draw warnings. */
static void narrow(int n)
{
    struct {
        int count : 4;
    } s = {7};
    for (unsigned char i = 0; i < n; i++)
        a[i] += i;
    for (int i = s.count - 10; i < s.count; i++) // expect: parallel
        b[i + 3] += 1;
}

int main(void)
{
    int i, n = 600;
    EACH(i, n) // expect: parallel
        a[i] = i % 13;
    UP_TO(k, n) // expect: parallel
        b[k] = a[k] + k;
    for (i = 0; (n > i); i = i + 1) // expect: parallel
        a[i] += b[i];
    for (i = 0; i != n; ++i) // expect: parallel
        b[i] -= a[i];
    for (signed char c = -100; c < 100; c++)
        a[c + 100] += c;
    noisy(a, a + 300, 300, 2);
    narrow(200);
    show("a", a, sizeof a);
    show("b", b, sizeof b);
    return 0;
}
