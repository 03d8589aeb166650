/* Each marked loop must stay on the host, for the reason that it names. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#pragma c2omp region
typedef struct Node {
    int value;
    int *extra;
    struct Node *next;
} Node;

typedef struct Plain {
    int value;
    struct Plain *next;
} Plain;

enum { N = 100 };
static int out[N];
static Node sentinel = {5, NULL, NULL};

static void show(void)
{
    printf("%d %d\n", out[1], out[N - 1]);
}

static void with_sentinel(void)
{
    Node *list = calloc(1, sizeof *list);
    list->next = &sentinel;
    for (int i = 0; i < N; i++) /* expect: host "may point to the variable 'sentinel'" */
        out[i] = i + list->next->value;
    show();
}

static void with_unseen_release(void (*release)(void *))
{
    Node *list = calloc(1, sizeof *list);
    list->next = list;
    for (int i = 0; i < N; i++) /* expect: host "escapes to code that is not followed" */
        out[i] = i + list->next->value;
    show();
    release(list);
}

static void with_integer(void)
{
    Node *list = calloc(1, sizeof *list);
    const uintptr_t hidden = (uintptr_t)list;
    list->next = list;
    for (int i = 0; i < N; i++) /* expect: host "escapes to code that is not followed" */
        out[i] = i + list->next->value;
    show();
    free((void *)hidden);
}

static void with_other_allocator(void)
{
    Node *list = aligned_alloc(64, 64);
    list->next = list, list->value = 2;
    for (int i = 0; i < N; i++) /* expect: host "is not malloc(), calloc(), realloc() or free()" */
        out[i] = i + list->next->value;
    show();
}

static void with_local_copy(void)
{
    Node *list = calloc(1, sizeof *list);
    list->next = list;
    for (int i = 0; i < N; i++) { /* expect: host "may point to the variable 'copy'" */
        Node copy = *list;
        const Node *at = i % 2 ? &copy : list;
        out[i] = i + at->value;
    }
    show();
}

static void with_cast(void)
{
    Node *list = calloc(1, sizeof *list);
    list->next = list, list->value = 3;
    for (int i = 0; i < N; i++) /* expect: host "may give a pointer to a node another type" */
        out[i] = i + *(int *)list->next;
    show();
}

static void with_inner_pointer(void)
{
    Node *list = calloc(1, sizeof *list);
    const int *extra = list->extra = calloc(N, sizeof(int));
    list->next = list;
    for (int i = 0; i < N; i++) /* expect: host "'extra' may lead into the region" */
        out[i] = i + (i % 2 ? extra : list->next->extra)[i];
    show();
}

static void with_stored_address(void)
{
    Node *nodes = calloc(N, sizeof *nodes);
    for (int i = 0; i < N; i++) /* expect: host "may store an address of the device" */
        nodes[i].extra = &nodes[i].value;
    printf("%d\n", *nodes[9].extra);
}

#pragma c2omp region
typedef struct Word {
    struct Word *next;
    char letters[];
} Word;

static void with_flexible_member(void)
{
    Word *list = calloc(1, sizeof *list + N);
    list->next = list;
    for (int i = 0; i < N; i++) /* expect: host "is a flexible array" */
        out[i] = i + list->next->letters[i];
    show();
}

static void without_mark(void)
{
    Plain *list = calloc(1, sizeof *list);
    list->next = list;
    for (int i = 0; i < N; i++) { /* expect: host "pointer" */
        const Plain *at = list;
        for (int k = 0; k < i; k++)
            at = at->next;
        out[i] = i + at->value;
    }
    show();
}

int main(void)
{
    with_sentinel();
    with_unseen_release(free);
    with_integer();
    with_other_allocator();
    with_local_copy();
    with_cast();
    with_inner_pointer();
    with_stored_address();
    with_flexible_member();
    without_mark();
    return 0;
}
