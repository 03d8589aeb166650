/* For the bounds of restructured loops. The divisor is positive, and the quotient is rounded down. */
#define HOLE_BOUNDS_MIN(a, b) ((a) < (b) ? (a) : (b))
#define HOLE_BOUNDS_MAX(a, b) ((a) > (b) ? (a) : (b))
#define HOLE_BOUNDS_DIV(a, b) ((a) / (b) - ((a) % (b) < 0))
