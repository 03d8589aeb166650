/* For a device, clang may overlook what another function writes to a local whose address it was
 * lent. This use of the address prevents that, and leaves no code. */
#if defined __clang__ && defined _OPENMP
#define HOLE_LENT(address) __builtin_assume((__UINTPTR_TYPE__)(address) != 1)
#else
#define HOLE_LENT(address) (void)0
#endif
