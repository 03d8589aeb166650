/* stdarg.h - Stands in for the compiler's. */
#ifndef __C2OMP_STDARG_H
#define __C2OMP_STDARG_H

typedef __builtin_va_list __gnuc_va_list;
typedef __builtin_va_list va_list;

/* These tell glibc that the two types exist. */
#define __GNUC_VA_LIST
#define _VA_LIST_DEFINED

#define va_start(...) __builtin_va_start(__VA_ARGS__)
#define va_arg(list, type) __builtin_va_arg(list, type)
#define va_copy(to, from) __builtin_va_copy(to, from)
#define __va_copy(to, from) __builtin_va_copy(to, from)
#define va_end(list) __builtin_va_end(list)

#endif
