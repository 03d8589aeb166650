// Chequerboards, flattened counters, winning positions and flags, and near misses of each.
#include <stdio.h>

enum { N = 40 };

typedef struct {
    long x, y;
} Force;

static int board[N][N], score[N * N];
static Force forces[N];

static void show(const char *name) {
    unsigned long sum = 0;
    for (int i = 0; i < N * N; i++)
        sum = sum * 31 + (unsigned long)(board[i / N][i % N] + forces[i % N].x - 2 * forces[i % N].y);
    printf("%s %lu\n", name, sum);
}

static void chequerboard(int n, int colour) {
    for (int i = 1; i < n - 1; i++) // expect: parallel
        for (int j = 1 + (i + colour) % 2; j < n - 1; j += 2)
            board[i][j] = (board[i - 1][j] + board[i + 1][j] + board[i][j - 1]) % 97;
    for (int i = 1; i < n - 1; i++) // expect: parallel
        for (int j = 1; j < n - 1; j++)
            if (((i + j) & 1) == colour)
                board[i][j] = (board[i - 1][j] + board[i][j + 1]) % 89;
    for (int i = 1; i < n - 1; i++) // expect: serial
        for (int j = 1 + (i + colour) % 2; j < n - 1; j += 2)
            board[i][j] = (board[i - 1][j - 1] + 1) % 83;
}

static void flattened(int rows, int cols) {
    for (int k = 0; k < rows * cols; k++) // expect: parallel
        board[k / cols][k % cols] += k;
    for (int k = 0; k < rows * cols; k++) // expect: serial
        board[k / cols][k % 3] = k;
}

static void winners(int n) {
    int best = 7, last = 0, moving = 0, found = 0, counted = 5, clean = 1;
    for (int i = 0; i < n; i++) // expect: parallel
        if (score[i] > score[best])
            best = i;
    for (int i = 0; i < n; i++) // expect: serial
        if (score[i] + 1 > score[last])
            last = i;
    for (int i = 0; i < n; i++) { // expect: serial
        const int handicap = i % 5;
        if (score[i] % (handicap + 90) > score[moving] % (handicap + 90))
            moving = i;
    }
    for (int i = 0; i < n; i++) { // expect: parallel
        if (score[i] == 50)
            found = 1;
        if (score[i] > 1000)
            clean = 0;
    }
    for (int i = 0; i < n; i++) // expect: serial
        if (score[i] == 50)
            counted = 1;
    printf("%d %d %d %d %d %d\n", best, last, moving, found, counted, clean);
}

#define MAX(a, b) ((a) > (b) ? (a) : (b))

static double lesser(double a, double b) { return a <= b ? a : b; }

/* Each NaN makes these forget what came before it. */
static void restarted(int n, const double *x, double start) {
    double most = start, least = start;
    for (int i = 0; i < n; i++) { // expect: parallel
        most = MAX(most, x[i]);
        if (i % 600 < 10)
            least = lesser(least, x[i]);
    }
    printf("%g %g\n", most, least);
}

static void with_nans(void) {
    static double x[N * N];
    for (double *p = x; p != x + N * N; ++p) // expect: parallel
        *p = 0.5;
    for (int i = 0; i < N * N; i++)
        x[i] += (i * 37 % 101 - 50) * (N * N - i);
    restarted(N * N, x, 1e9);
    restarted(N * N, x, __builtin_nan(""));
    x[605] = __builtin_nan("");
    restarted(N * N, x, 1e9);
    restarted(606, x, 0);
}

int main(void) {
    with_nans();
    for (int i = 0; i < N * N; i++)
        score[i] = board[i / N][i % N] = i * 37 % 101;
    chequerboard(N, 0);
    chequerboard(N, 1);
    show("chequerboard");
    flattened(N - 3, N - 7);
    show("flattened");
    winners(N * N);
    winners(0);
    for (int i = 0; i < N; i++) // expect: parallel
        for (int j = i + 1; j < N; j++) {
            forces[i].x += score[i] - score[j];
            forces[j].y -= score[i] - score[j];
        }
    show("forces");
    return 0;
}
