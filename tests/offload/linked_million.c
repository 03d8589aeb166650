/* A search tree of a million nodes, looked up in each of ten steps. */
// copies: 19
// launches: 10
// thresholds: default
// bytes-to: 33 * 1000 * 1000
// bytes-from: 8 * 20000
#include <stdio.h>
#include <stdlib.h>

#pragma c2omp region
typedef struct Tree {
    long key;
    double weight;
    struct Tree *left, *right;
} Tree;

static Tree *build(long low, long high)
{
    if (low > high)
        return NULL;
    Tree *tree = malloc(sizeof *tree);
    tree->key = (low + high) / 2;
    tree->weight = (double)(tree->key % 1001);
    tree->left = build(low, tree->key - 1);
    tree->right = build(tree->key + 1, high);
    return tree;
}

static double look_up(const Tree *tree, long key)
{
    while (tree && tree->key != key)
        tree = key < tree->key ? tree->left : tree->right;
    return tree ? tree->weight : -1;
}

static void fell(Tree *tree)
{
    if (!tree)
        return;
    fell(tree->left);
    fell(tree->right);
    free(tree);
}

int main(void)
{
    const int queries = 20000;
    Tree *root = build(1, 1000000);
    double *found = calloc(queries, sizeof *found);
    for (int step = 0; step < 10; step++)
        for (int i = 0; i < queries; i++) /* expect: offload */
            found[i] = found[i] / 2 + look_up(root, 51L * i + step);
    for (int i = 0; i < queries; i += 997)
        printf("%.3f\n", found[i]);
    fell(root);
    free(found);
    return 0;
}
