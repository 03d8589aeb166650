/* Every enumerator is 6, as gcc agrees. */
struct inner {
    char tag, name[5];
};
struct outer {
    char first;
    struct inner parts[2];
    char wide __attribute__((aligned(2)));
};
char aligned __attribute__((aligned(4)));

enum {
    BY_XOR = 5 ^ 3,
    BY_DIFFERENCE = (int)(8.5 - 2.25),
    BY_COMPARISON = 7 - (2 != 3) - (4 != 4),
    BY_OFFSET = __builtin_offsetof(struct outer, parts[0].name[4]),
    BY_ADDRESS = (unsigned long)&((struct outer *)0)->parts[0].name[4],
    BY_ALIGNMENT = __alignof__(aligned) + __alignof__(((struct outer *)0)->wide),
#if #machine(vax) || #machine(pdp11)
    BY_ASSERTION = 0,
#else
    BY_ASSERTION = 6,
#endif
};

const volatile int table[2][3];
typeof_unqual(table) plain;
