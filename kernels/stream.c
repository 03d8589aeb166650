/* Linear congruential generators, in exact integer arithmetic.
 * A step is the map s -> (multiplier * s + increment) mod modulus. Two such maps make a third, so n
 * steps cost log n, and a row of states can all jump ahead at once. The modulus is a power of two,
 * with 0 for 2^64, or else it is below 2^32. */

/* What is inlined gets the instruction set of its caller. What only sets up is compiled once. */
#define C2OMP_STREAM_INLINE static __inline__ __attribute__((__always_inline__, __unused__))
#define C2OMP_STREAM_APART static __attribute__((__noinline__, __unused__))

#if defined _OPENMP && !defined __clang__
#define C2OMP_STREAM_LANES _Pragma("omp simd")
#else
#define C2OMP_STREAM_LANES
#endif

__extension__ typedef unsigned long long c2omp_stream_word;

typedef struct {
    c2omp_stream_word multiplier, increment, modulus;
} c2omp_stream_map;

C2OMP_STREAM_INLINE c2omp_stream_word c2omp_stream_reduce(c2omp_stream_word number,
                                                          c2omp_stream_word modulus)
{
    return modulus & (modulus - 1) ? number % modulus : number & (modulus - 1);
}

C2OMP_STREAM_INLINE c2omp_stream_map c2omp_stream_new(c2omp_stream_word multiplier,
                                                      c2omp_stream_word increment,
                                                      c2omp_stream_word modulus)
{
    c2omp_stream_map map;
    map.multiplier = c2omp_stream_reduce(multiplier, modulus);
    map.increment = c2omp_stream_reduce(increment, modulus);
    map.modulus = modulus;
    return map;
}

C2OMP_STREAM_INLINE c2omp_stream_word c2omp_stream_next(c2omp_stream_map map,
                                                        c2omp_stream_word state)
{
    return c2omp_stream_reduce(map.multiplier * state + map.increment, map.modulus);
}

C2OMP_STREAM_INLINE c2omp_stream_map c2omp_stream_join(c2omp_stream_map first,
                                                       c2omp_stream_map second)
{
    return c2omp_stream_new(second.multiplier * first.multiplier,
                            c2omp_stream_next(second, first.increment), first.modulus);
}

C2OMP_STREAM_APART c2omp_stream_map c2omp_stream_power(c2omp_stream_map map, long steps)
{
    c2omp_stream_map whole = c2omp_stream_new(1, 0, map.modulus);
    for (; steps > 0; steps /= 2, map = c2omp_stream_join(map, map))
        if (steps % 2)
            whole = c2omp_stream_join(whole, map);
    return whole;
}

/* Takes each state one step on; `to` may be `from`. Where there must be a division, the quotient
 * comes from a scaled reciprocal (Shoup's method), and is at most 1 too small. */
C2OMP_STREAM_INLINE void c2omp_stream_advance(c2omp_stream_map map, long count,
                                              const c2omp_stream_word *from, c2omp_stream_word *to)
{
    typedef c2omp_stream_word word;
    const word modulus = map.modulus, increment = map.increment, half = 0xffffffffu;
    long i;
    if (modulus & (modulus - 1)) {
        const word multiplier = map.multiplier & half;
        const word scaled = ((multiplier << 32) / modulus) & half;
        C2OMP_STREAM_LANES
        for (i = 0; i < count; i++) {
            const word state = from[i] & half, quotient = scaled * state >> 32;
            word rest = multiplier * state - quotient * (modulus & half) + increment - modulus;
            rest += (modulus & -(rest >> 63)) - modulus;
            to[i] = rest + (modulus & -(rest >> 63));
        }
    } else {
        const word multiplier = map.multiplier;
        C2OMP_STREAM_LANES
        for (i = 0; i < count; i++)
            to[i] = (multiplier * from[i] + increment) & (modulus - 1);
    }
}

/* Fills a row with `first` and the states after it. */
C2OMP_STREAM_APART void c2omp_stream_spread(c2omp_stream_map map, c2omp_stream_word first,
                                            long count, c2omp_stream_word *row)
{
    long known;
    if (count > 0)
        row[0] = first;
    for (known = 1; known < count; known *= 2, map = c2omp_stream_join(map, map))
        c2omp_stream_advance(map, count - known < known ? count - known : known, row, row + known);
}

/* A number below 2^52 as a double, in a way that any vector unit can follow. */
C2OMP_STREAM_INLINE double c2omp_stream_real(c2omp_stream_word number)
{
    union {
        c2omp_stream_word bits;
        double real;
    } shifted;
    shifted.bits = number | (c2omp_stream_word)0x433 << 52;
    return shifted.real - 4503599627370496.0;
}

/* Is it a whole number from 0 to below the limit? -0.0 is not: it could reach the user's results.
 */
C2OMP_STREAM_INLINE int c2omp_stream_is_whole(double number, double limit)
{
    return number >= 0 && number < limit && !__builtin_signbit(number) &&
           (double)(c2omp_stream_word)number >= number;
}
