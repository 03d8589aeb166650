// Running sums and filters, also in place and with few iterations.
#include <stdio.h>

#define N 1000

static long a[N + 1], b[N + 1];
static double x[N], y[N];
static unsigned char bytes[N];
int kept;

static void show(const char *name, const long *values)
{
    unsigned long hash = 0;
    for (int i = 0; i <= N; i++)
        hash = hash * 31 + (unsigned long)values[i];
    printf("%s %lu\n", name, hash);
}

static void fill(void)
{
    for (int i = 0; i <= N; i++) {
        a[i] = i * 37 % 101 - 30;
        b[i] = 7;
    }
}

static long inclusive(long *out, const long *in, int n)
{
    long sum = 5;
    for (int i = 0; i < n; i++) // expect: kernel
        out[i] = sum += in[i];
    return sum;
}

static long exclusive(long *out, const long *in, int n)
{
    long sum = 0, term;
    int i;
    for (i = 0; i < n; i++) { // expect: kernel
        term = in[i];
        out[i] = sum;
        if (term > 0)
            sum = term + sum - 1;
    }
    return sum + i;
}

/* In place, this adds what it has just stored. */
static void stored_first(long *out, const long *in, int n)
{
    unsigned short sum = 1;
    for (int i = 0; i < n; i++) { // expect: kernel
        out[i] = sum;
        sum += in[i];
    }
}

static void in_place(long *v, int n)
{
    for (int i = 1; i < n; i++) // expect: kernel
        v[i] += v[i - 1];
}

static void offsets(long *start, const long *length, int n)
{
    for (int i = 0; i < n; i++) // expect: kernel
        start[i + 1] = start[i] + (length[i] & 15);
}

static void from_the_end(long *v, int n)
{
    for (int i = n - 3; i >= 0; i -= 2) // expect: kernel
        v[i] = v[i] - i + v[i + 2];
}

static void walking(long *out, const long *in, int n)
{
    long sum = 0;
    while (n--) { // expect: kernel
        const long term = *in++;
        sum -= term;
        *out++ = sum;
    }
}

static int filter(long *out, const long *in, int n)
{
    int count = 0;
    for (int i = 0; i < n; i++) // expect: kernel
        if (in[i] % 3 == 0)
            out[count++] = in[i];
    return count;
}

static void pairs(void)
{
    for (int i = 0; i < 40; i++) // expect: kernel
        for (int j = 0; j < i; j++) {
            if (a[i] == a[j] + 1)
                break;
            if ((a[i] + a[j]) % 5) {
                continue;
            } else {
                b[kept] = i * 100 + j;
                kept++;
            }
        }
}

int main(void)
{
    for (int n = 0; n <= N; n = n * 3 + 1)
        for (int same = 0; same < 3; same++) {
            long *out = same == 0 ? b : a + same - 1;
            fill();
            printf("%d: %ld", n, inclusive(out, a, n));
            printf(" %ld\n", exclusive(out, a, n));
            show("sums", same ? a : b);
            fill();
            stored_first(out, a, n);
            offsets(out, a, n);
            show("offsets", same ? a : b);
            fill();
            printf("%d\n", filter(out, a, n));
            in_place(a, n);
            from_the_end(a, n);
            walking(b, a, n);
            show("a", a);
            show("b", b);
        }
    fill();
    pairs();
    show("pairs", b);
    printf("%d\n", kept);

    for (int i = 0; i < N; i++) {
        x[i] = 1.0 / (i + 1);
        bytes[i] = (unsigned char)(i * i);
    }
    for (int i = 1; i < N; i++) // expect: kernel
        y[i] = y[i - 1] + 0.5 * (x[i] + x[i - 1]);
    for (int i = 1; i < N; i++) // expect: kernel
        bytes[i] += bytes[i - 1];
    printf("%.12f %.12f %d %d\n", y[N / 2], y[N - 1], bytes[N / 2], bytes[N - 1]);
    return 0;
}
