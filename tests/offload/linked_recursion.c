/* Recursive walks over two kinds of node, from a struct that holds the root. */
// also: nvidia
#include <stdio.h>
#include <stdlib.h>

#pragma c2omp region
typedef struct item {
    int value;
    struct item *next;
} Item;

#pragma c2omp region
typedef struct branch {
    int low, high;
    struct branch *half[2];
    Item *items;
} Branch;

typedef struct {
    Branch *root;
    int scale;
} Index;

static long sum_halves(const Branch *branch, int from, int to);

static long sum_items(const Item *item)
{
    return item ? item->value + sum_items(item->next) : 0;
}

static long sum_range(const Branch *branch, int from, int to)
{
    if (branch->high < from || to < branch->low)
        return 0;
    return branch->half[0] ? sum_halves(branch, from, to) : sum_items(branch->items);
}

static long sum_halves(const Branch *branch, int from, int to)
{
    return sum_range(branch->half[0], from, to) + sum_range(branch->half[1], from, to);
}

static void add_depths(const Branch *branch, int key, long depths[2])
{
    depths[key >= branch->low && key <= branch->high]++;
    for (int side = 0; side < 2 && branch->half[side] && branch->low <= key; side++)
        add_depths(branch->half[side], key, depths);
}

static int count_leaves(Branch *root, int limit)
{
    Branch *stack[32];
    int depth = 0, leaves = 0;
    stack[depth++] = root;
    while (depth) {
        Branch *top = stack[--depth];
        if (!top->half[0])
            leaves++;
        else if (top->low < limit)
            stack[depth++] = top->half[0], stack[depth++] = top->half[1];
    }
    return leaves;
}

static Branch *grow(int low, int high)
{
    Branch *branch = calloc(1, sizeof(Branch));
    branch->low = low, branch->high = high;
    if (low < high) {
        branch->half[0] = grow(low, (low + high) / 2);
        branch->half[1] = grow((low + high) / 2 + 1, high);
        return branch;
    }
    Item head = {0, NULL}, *tail = &head;
    for (int i = 0; i < low % 5; i++) {
        tail = tail->next = calloc(1, sizeof(Item));
        tail->value = low + i;
    }
    branch->items = head.next;
    return branch;
}

static void answer(const Index *index, long *sums, int n)
{
    for (int i = 0; i < n; i++) /* expect: offload */
        sums[i] = index->scale * sum_range(index->root, i, 2 * i) + count_leaves(index->root, i);
    for (int i = 0; i < n; i++) { /* expect: offload */
        long depths[2] = {0, 0};
        add_depths(index->root, i, depths);
        sums[i] += depths[0] * depths[1];
    }
}

int main(void)
{
    const Index index = {grow(0, 255), 3};
    long sums[200];
    answer(&index, sums, 200);
    for (int i = 0; i < 200; i += 13)
        printf("%ld\n", sums[i]);
    return 0;
}
