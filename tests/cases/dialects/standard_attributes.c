/* C23 attributes stand before declarations and statements, and after names.
// flags: -std=c2x
*/
#include <stdio.h>
#define N 4000
struct [[gnu::packed]] record { char c; int v [[maybe_unused]]; };
[[gnu::aligned(64)]] static int a[N];
[[nodiscard]] static int twice([[maybe_unused]] int unused, int v) { return 2 * v; }
int main(void)
{
    int gain = twice(0, sizeof(struct record));
    switch (gain) {
    case 10: gain++; [[fallthrough]];
    default: gain += 2;
    }
    for (int i [[maybe_unused]] = 0; i < N; i++) /* expect: parallel */
        a[i] = gain * i;
    unsigned long check = 0;
    for (int k = 0; k < N; k++)
        check = check * 31 + (long)a[k];
    printf("checksum %lu\n", check);
    return 0;
}
