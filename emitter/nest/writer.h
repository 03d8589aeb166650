/* writer.h - What the parts of write_recipe() share. */
#ifndef EMITTER_NEST_WRITER_H
#define EMITTER_NEST_WRITER_H

#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"
#include "emitter/text/widest.h"

typedef struct {
    Arena *arena;
    Prologue *prologue;
    const Recipe *recipe;
    const RegularNest *nest;
    Map names; /* of each loop's variable, and of each buffer */
    bool uses_threads;
    bool is_covered;          /* by a threaded loop of the same function */
    bool declares_in_headers; /* as C99 may */
    const char *team_test;    /* for an `if` clause; or NULL */
} NestWriter;

/* names.c: the user's own where they will do, and else such as `ii`, `i4` and `a_tile`. */
void choose_names(NestWriter *writer);

/* Of the loop round the part, itself included, that counts with the variable. */
const char *variable_name(const NestWriter *writer, const Part *at, const Range *variable);

/* bounds.c: all of these are in int. A tile's variable holds its first index, not its number. */
const char *write_start(const NestWriter *writer, const Part *loop);
const char *write_loop_test(const NestWriter *writer, const Part *loop);
const char *write_single_value(const NestWriter *writer, const Part *loop);
const char *write_invariant(const NestWriter *writer, const Poly *poly);
StringVec write_conditions(const NestWriter *writer, const Part *at, const Polys *conditions);

/* widening.c: is the part's body to run in the widest vectors? */
bool widens_body(const NestWriter *writer, const Part *part, Widening *widening);

/* leaves.c */
void write_leaf(NestWriter *writer, Lines *lines, const Part *leaf);

/* Does it take more than one statement, or declare anything? */
bool leaf_needs_block(const NestWriter *writer, const Part *leaf);
bool leaf_declares(const NestWriter *writer, const Part *leaf);

bool leaf_names_index(const NestWriter *writer, const Part *leaf, const Range *range);

#endif
