/* runner.h - What the parts of run_trial() share.
 * After a failure each of them still gives a harmless result, and soon returns. */
#ifndef ANALYSIS_SAMPLING_RUNNER_H
#define ANALYSIS_SAMPLING_RUNNER_H

#include "analysis/body/body.h"
#include "analysis/sampling/trial.h"

typedef struct {
    uint64_t read, written; /* a bit for each cell */
} Touched;

typedef struct {
    Analysis *analysis;
    const Loop *loop;
    Trial *trial;
    Quantities *graph;
    Analysis *file;       /* that holds the code being run */
    const Node *function; /* the callee being run, or NULL */
    const Notes *notes;   /* of the code being run; NULL unless it is run_iteration() */
    Cell *result;         /* of that callee */
    Quantity *path;       /* the condition under which the code runs */
    Touched touched;
    int steps, depth;
    bool wants_constant; /* so no variable may be touched */
    bool has_failed;
} Runner;

/* A cell, or else an element of an array. */
typedef struct {
    Cell *cell;
    Quantity *element;
} Target;

enum { MAX_RUNNER_DEPTH = 8 };

/* trial.c */
Quantity *runner_fail(Runner *runner);
bool runner_goes_on(Runner *runner);
Quantity *run_call(Runner *runner, const Node *call, Quantity *const *arguments, size_t count);

/* Where `test` holds, the contents become `then`. */
void merge_contents(Runner *runner, Quantity *test, const Contents *then);

/* cell.c. Those that give a cell give NULL after a failure. */
bool is_local_to_trial(const Runner *runner, const Symbol *variable);
Cell *no_cell(Runner *runner);
Cell *intern_cell(Runner *runner, Cell wanted);
Cell *cell_of_variable(Runner *runner, const Symbol *variable);
Cell *cell_of_result(Runner *runner, const Symbol *function);
Target run_target(Runner *runner, const Node *node);
Quantity *read_target(Runner *runner, Target target);
Quantity *write_target(Runner *runner, Target target, Quantity *value);

/* The value of a variable that never changes, if it is known now; else NULL. */
Quantity *fixed_value(Runner *runner, const Symbol *variable);

/* memory.c, for a runner that has notes. */
Cell *locate_cell(Runner *runner, const Node *lvalue);
Quantity *run_pointer(Runner *runner, const Node *node);
bool has_parts(const Type *type);
Quantity *read_parts(Runner *runner, Cell *whole);
void write_parts(Runner *runner, Cell *whole, Quantity *parts);
Quantity *run_initializer(Runner *runner, const Type *type, const Node *initializer);

/* formula.c */
Quantity *run_expression(Runner *runner, const Node *node);
Quantity *run_condition(Runner *runner, const Node *node);
Quantity *run_conversion(Runner *runner, const Type *type, Quantity *value);

#endif
