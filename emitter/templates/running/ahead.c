/* The element, after a prefetch of the line that its bucket will fill next. Processors follow only
 * a few such streams by themselves. */
#define HOLE_AHEAD(element, bytes)                                                      \
    (*__extension__({                                                                   \
        __auto_type c2omp_element = &(element);                                         \
        __builtin_prefetch((const void *)((__UINTPTR_TYPE__)c2omp_element + (bytes)), 1); \
        c2omp_element;                                                                  \
    }))
