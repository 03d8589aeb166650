/* The program never looks at errno, so a square root can be one instruction. */
#ifdef __GNUC__
HOLE_REAL HOLE_FUNCTION(HOLE_REAL) __attribute__((__const__));
#endif
