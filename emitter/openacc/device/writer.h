/* writer.h - What the files of this folder share.
 * Data clauses become calls of templates/openacc/acc_device_*.c, which put the data on the device.
 * The `map` clauses of a region then only find it there. */
#ifndef EMITTER_OPENACC_DEVICE_WRITER_H
#define EMITTER_OPENACC_DEVICE_WRITER_H

#include "emitter/openacc/lowering.h"
#include "emitter/text/lines.h"
#include "transform/openacc/launch.h"

typedef struct {
    Lowering *lowering;
    Arena *arena;
    const AccConstructs *constructs;
    const char *library; /* how its names begin */
    int locals;          /* how many have been named */
    Map first_of_entry;  /* the text of its section's first index, as it was when the clause ran */
    Map twins;           /* for each pointer that is followed, the local with the device's value */
    Map declared;        /* from each global that is on the device for good to its Residence */
    Map linked_unasked;  /* those of them that only a function's use has put there */
    Map device_functions;
    Map locking; /* the statements of the launches whose atomics take a lock */
} DeviceWriter;

typedef enum { RESIDENCE_NONE, RESIDENCE_FIXED, RESIDENCE_LINKED } Residence;

/* The start of a block, in the order that C89 wants. */
typedef struct {
    StringVec declarations, statements;
    const char *region; /* the variable that holds its data, if it has one */
} Preamble;

/* writer.c */

const char *new_local(DeviceWriter *writer, const char *purpose);
void add_line(const DeviceWriter *writer, StringVec *lines, const char *format, ...)
    PRINTF_LIKE(3, 4);
void add_clause(const DeviceWriter *writer, StringVec *words, const char *clause,
                const StringVec *items);
const char *pragma_text(const DeviceWriter *writer, const StringVec *words);

/* Puts a block that starts so round the statement, unless there is nothing in it. */
void wrap_in_block(DeviceWriter *writer, const AccConstruct *construct, const Node *statement,
                   const Preamble *preamble);

/* item.c */

/* A value of the library's type for what a clause names; "" after an error. `preamble`, unless
 * NULL, gets a variable for its first index if that might change. */
const char *write_item(DeviceWriter *writer, const AccClause *clause, const AccVariable *entry,
                       Preamble *preamble);

/* Where the section of an entry begins that write_item() has seen; "0" if it has none. */
const char *section_start(const DeviceWriter *writer, const AccVariable *entry);

/* The step at which the entry's section begins; NULL if it names a whole variable or member. */
const AccStep *first_section(const AccVariable *entry);

bool is_read_only(const Symbol *variable);

/* data.c */

/* Begins the construct's region, and holds the data of its clauses. */
Preamble hold_clauses(DeviceWriter *writer, const AccConstruct *construct);

void add_hold(DeviceWriter *writer, Preamble *preamble, const char *action, const char *item);

void write_data_construct(DeviceWriter *writer, const AccConstruct *construct);
void write_host_data(DeviceWriter *writer, const AccConstruct *construct);

/* The code in the place of a directive that governs no statement; NULL for none. */
const char *write_executable(DeviceWriter *writer, const AccConstruct *construct);
const char *write_local_declare(DeviceWriter *writer, const AccConstruct *construct);

/* lost_copies.c */

void warn_of_lost_copies(const DeviceWriter *writer);

/* globals.c */

/* Finds the functions that a device runs, and the globals that it has. False after an error. */
bool find_device_globals(DeviceWriter *writer);

Residence residence_of(const DeviceWriter *writer, const Symbol *variable);
void hold_callees_globals(DeviceWriter *writer, const AccConstruct *compute, Preamble *preamble);
const char *write_global_declare(DeviceWriter *writer, const AccConstruct *construct);
const char *write_routine(DeviceWriter *writer, const AccConstruct *construct);

/* variables.c */

/* Adds what the construct's variables need beyond its own clauses, and gives how each is mapped:
 * from a Symbol to the text of its item in `map(alloc:)`. */
Map hold_variables(DeviceWriter *writer, const AccConstruct *compute, Preamble *preamble);

/* Hides the pointers that no `map` finds by some that have their values on the device. This must
 * lie inside the launch's guard, which can compare only addresses of one side. */
void hide_followed_pointers(DeviceWriter *writer, const Launch *launch, const Map *items);

/* clauses.c */

/* Of a variable that each gang has a copy of: does that need no first value? */
bool is_unset_at_first(const DeviceWriter *writer, DeviceScope scope, const Symbol *variable);

/* The data-sharing clauses of a launch's `target`. */
void add_target_clauses(DeviceWriter *writer, const Launch *launch, const Map *items,
                        StringVec *words);

/* copies.c */

/* The host's copy of a firstprivate section, which the construct holds. */
const char *hold_model(DeviceWriter *writer, const AccVariable *entry, Preamble *preamble);

/* Declares each gang's own copies, where no clause of OpenMP makes them. */
void write_gang_copies(DeviceWriter *writer, const Launch *launch, const Map *items);

/* The same for a `loop` construct. */
void write_loop_copies(DeviceWriter *writer, const SharedLoop *shared);

/* compute.c */

void write_compute(DeviceWriter *writer, const AccConstruct *construct);
void write_function_loops(DeviceWriter *writer, const Node *function);

#endif
