/* On a device, gcc takes a lock for a declared reduction, and its own does as well unless it starts
 * from a NaN. clang's own starts from a finite number. */
#if defined __clang__ || defined HOLE_OWN
#define HOLE_EXTREME HOLE_DECLARED
#else
#define HOLE_EXTREME HOLE_OWN
#endif
