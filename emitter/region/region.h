/* region.h - Writes a threaded loop that needs more than a directive, in one of three forms:
 *     parallel for, over the loop                    if only its surroundings change
 *     parallel { copies; for, over the loop }        if each thread has things to set up
 *     parallel for, over blocks { copies; the loop } if we must know which iterations go together
 * A pipeline is the third form, with the blocks cut from the inner loop. */
#ifndef EMITTER_REGION_REGION_H
#define EMITTER_REGION_REGION_H

#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

/* Does anything stand before the checks? Then the whole needs braces. */
bool has_preface(const Region *region);
void write_preface(Lines *lines, Prologue *prologue, const Region *region);

/* These go after all others. */
void add_region_checks(StringVec *checks, Prologue *prologue, const Option *option);

/* `inner` holds the edits of the sites inside. */
void write_region(Lines *lines, Prologue *prologue, const Site *site, const Option *option,
                  Edits inner);

/* For the original loop, once the preface has run its first clause. */
Edits edits_after_preface(const Unit *unit, const Region *region);

#endif
