/* closure.h - Do we see the whole program?
 * We do if we have main(), and a definition for each name that can be reached from it, in this
 * build or another, the C library aside. Then nobody else can name its globals or call its
 * functions. */
#ifndef ANALYSIS_PROGRAM_CLOSURE_H
#define ANALYSIS_PROGRAM_CLOSURE_H

#include "analysis/program/world.h"

bool is_program_closed(const World *world);

/* Is it main(), a constructor, `optind` or the like, which is used though no file names it? */
bool is_entry_point(const World *world, const Symbol *symbol);

/* Is the function or variable the C library's, in whichever file it is declared? */
bool is_libc_symbol(const World *world, const Analysis *file, const Symbol *symbol);

#endif
