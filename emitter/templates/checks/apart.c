/* Do elements p_from to p_to of p share no byte with elements q_from to q_to of q? */
#define HOLE_APART(p, p_from, p_to, q, q_from, q_to)                     \
    (HOLE_APART_AT(p, p_to) + sizeof *(p) <= HOLE_APART_AT(q, q_from) || \
     HOLE_APART_AT(q, q_to) + sizeof *(q) <= HOLE_APART_AT(p, p_from))
#define HOLE_APART_AT(p, index) ((__UINTPTR_TYPE__)(p) + (__UINTPTR_TYPE__)(index) * sizeof *(p))
