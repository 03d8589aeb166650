/* stddef.h - Stands in for the compiler's. Whichever part libc asks for, it gets the whole. */
#ifndef __C2OMP_STDDEF_H
#define __C2OMP_STDDEF_H

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef __WCHAR_TYPE__ wchar_t;

#if __STDC_VERSION__ >= 201112L
typedef struct {
    long long __integer;
    long double __floating;
} max_align_t;
#endif

#if __STDC_VERSION__ > 201710L
typedef __typeof__((void *)0) nullptr_t;
#define unreachable() __builtin_unreachable()
#endif

#define NULL ((void *)0)
#define offsetof(type, member) __builtin_offsetof(type, member)

#endif
