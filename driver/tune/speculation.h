/* speculation.h - Judges a loop that is neither proved nor refuted by the program's results.
 * The test is made as harsh as we can make it: threads start however small the loop is, and take
 * single iterations in turn, so that neighbours never run in their order. */
#ifndef DRIVER_TUNE_SPECULATION_H
#define DRIVER_TUNE_SPECULATION_H

#include "driver/tune/profile.h"

/* Says its verdict, if the loop can be tried at all. */
bool passes_speculation(Lab *lab, const LoopUse *use);

/* The same test, of all the tested loops of a variant at once. `*failure` is NULL if they pass, or
 * there are none. False after an error or an interruption. */
bool check_speculations(Lab *lab, const Variant *variant, const Run **failure);

#endif
