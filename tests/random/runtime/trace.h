/* trace.h - Watches a program's accesses, and says of each loop whether its iterations conflict.
 * They do not if every location that one writes and another touches is one of these:
 *   - a counter: a scalar that changed by the same amount in each iteration;
 *   - an accumulator: touched only by the marked updates of one kind of reduction;
 *   - private: each iteration wrote it before reading it, and its value afterwards is either the
 *     last iteration's or never read.
 * Leaving a loop early is a conflict, and so is printing from two iterations.
 *
 * For each loop that ran, standard error gets one line:
 *     PROGRAM LINE RUNS_WITHOUT_CONFLICT RUNS_WITH_CONFLICT FIRST_CAUSE
 * A run that ends normally with fewer than two iterations counts as neither. */
#ifndef TESTS_RANDOM_RUNTIME_TRACE_H
#define TESTS_RANDOM_RUNTIME_TRACE_H

#include <stdbool.h>
#include <stddef.h>

/* For the harness, which is not instrumented and runs on whole arrays. */
void trace_begin_run(size_t element_size);
void trace_end_program(int number);
void trace_harness(const void *address, size_t size, bool writes);

/* For the macros of twin.h. An iteration starts with the test of the loop's condition. */
int trace_enter(int line);
void trace_iteration(void);
bool trace_condition(bool holds);
void trace_leave(const int *unused);
void trace_watch(const void *address, size_t size);
void *trace_accumulator(char kind, void *address);

void *trace_calloc(size_t count, size_t size);
void trace_output(void);

#endif
