/* bare_pointers.h - Pointers that a data clause names with no section, for a device.
 * By the standard, `copy(a)` then moves the pointer and not its data. Programs write that for a
 * parameter such as `double a[N][N]` and mean the array, so it becomes `copy(a[0:N])`. */
#ifndef ANALYSIS_OPENACC_BARE_POINTERS_H
#define ANALYSIS_OPENACC_BARE_POINTERS_H

#include "analysis/openacc/construct.h"

void give_sections_to_array_parameters(const AccConstructs *constructs);

/* After that: does a region use the pointer, although no directive puts its data on the device? */
bool lacks_section(const AccConstructs *constructs, const AccClause *clause,
                   const AccVariable *entry);

#endif
