/* Arms, and uses of the macros that arms define, vary with their conditional. */
#ifdef DEBUG
#define TRACE(x) count += x
#else
#define TRACE(x)
#endif
#define LIMIT 2
void f(int i)
{
    TRACE(i);
#if LEVEL > LIMIT
    i++;
#elif defined(FAST) || !defined(TRACE)
    i--;
#else
    return;
#endif
#if 0
    never
#endif
}
