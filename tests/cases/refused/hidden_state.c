// Each loop has a dependence that only shows through a pointer, a jump or a conversion.
#include <stdio.h>

static void show(const char *name, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    unsigned long hash = 5381;
    while (size--)
        hash = hash * 33 + *bytes++;
    printf("%s %lu\n", name, hash);
}

static int a[700], m[20][20];

static int wraps(unsigned from)
{
    int seen = 0;
    for (unsigned char i = (unsigned char)from; i != 10; i++) { // expect: serial
        a[i] += seen;
        seen++;
    }
    return seen;
}

static void walk_flat(int n)
{
    for (int i = 1; i < n; i++) { // expect: serial
        int *row = &m[0][0] + i * 20;
        for (int k = 0; k < 20; k++)
            row[k] = m[1][k] + 1;
    }
}

int main(void)
{
    int t = 0, j = 9, s = 0;
    for (int i = 0; i < 300; i++) { // expect: serial
        int at = i, *alias = &at;
        *alias = i / 2;
        a[at] = a[at] * 3 + i;
    }
    for (int i = 0; i < 300; i++) { // expect: serial
        switch (i % 3) {
        case 0:
            t = i;
            /* fall through */
        case 1:
            a[i] += t;
        }
    }
    for (int i = 0; i < 300; i++) { // expect: serial
        if (i > 250)
            continue;
        t = a[i];
    }
    for (int i = 1; i < 19; i++) { // expect: serial
        for (int k = 0; k < 20; k++)
            m[i][k] = m[0][(i - 1) * 20 + k > 19 ? 0 : k] + m[i - 1][k] + 1;
    }
    for (int i = 0; i < 300; i++) // expect: serial
        a[i] = (s += i);
    for (int i = j = 0; i < 300; i++)
        a[i]++;
    for (int i = 0; i < a[0] % 100 + 5; i++) // expect: serial
        a[i] = 3;
    for (int i = 0; i < 300; i++) // expect: serial
        s = (s + a[i]) / 2;
    for (int i = 0; i < 300; i++) { // expect: serial
        s += a[i];
        s *= -1;
    }
    for (int i = 0; i < 300; i++) { // expect: serial
        int k;
        for (k = i; k < i + 1; k++)
            continue;
        a[k] = a[i] + 1;
    }
    walk_flat(20);
    printf("%d %d %d %d\n", t, j, s, wraps(250));
    show("a", a, sizeof a);
    show("m", m, sizeof m);
    return 0;
}
