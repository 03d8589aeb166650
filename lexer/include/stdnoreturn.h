/* stdnoreturn.h - Stands in for the compiler's. */
#define noreturn _Noreturn
