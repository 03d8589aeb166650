/* twin.h - The macros by which an instrumented twin reports to the trace.
 * clang's -fsanitize=thread makes each load and store of memory call a function, which trace.c
 * defines in place of the sanitizer. These macros add what that leaves out. */
#ifndef TESTS_RANDOM_RUNTIME_TWIN_H
#define TESTS_RANDOM_RUNTIME_TWIN_H

#include "harness.h"
#include "trace.h"

/* Stands before a loop, and notices however it is left. */
#define LOOP \
    for (int once __attribute__((cleanup(trace_leave))) = trace_enter(__LINE__); once; once = 0)

#define GOES_ON(condition) (trace_iteration(), trace_condition(!!(condition)))
#define COUNTS_ON(counter, condition) (trace_watch(&(counter), sizeof(counter)), GOES_ON(condition))

/* Taking its address has a local variable instrumented. */
#define WATCH(variable) trace_watch(&(variable), sizeof(variable));

/* Accesses as an accumulator are told from all others by being volatile. */
#define ACCUMULATOR(kind, x) (*(volatile __typeof__(x) *)trace_accumulator(kind, &(x)))
#define SUM(x) ACCUMULATOR('+', x)
#define PRODUCT(x) ACCUMULATOR('*', x)
#define MIN(x) ACCUMULATOR('<', x)
#define MAX(x) ACCUMULATOR('>', x)
#define ALL(x) ACCUMULATOR('A', x)
#define ANY(x) ACCUMULATOR('O', x)
#define FLAG(x) ACCUMULATOR('1', x)
#define BIT_AND(x) ACCUMULATOR('&', x)
#define BIT_OR(x) ACCUMULATOR('|', x)
#define BIT_XOR(x) ACCUMULATOR('^', x)
#define COMPANION(x) ACCUMULATOR('=', x)

#define calloc(...) trace_calloc(__VA_ARGS__)
#define printf(...) (trace_output(), printf(__VA_ARGS__))

#endif
