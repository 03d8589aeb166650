/* finals.h - Settles which plan to keep, by timing a few in turns.
 * The best of many single trials owes something to luck, so its time is not believed. */
#ifndef DRIVER_TUNE_FINALS_H
#define DRIVER_TUNE_FINALS_H

#include "driver/tune/ledger.h"

/* Each of these gives NULL after an error or an interruption, and has checked what it gives. */

/* The baseline, unless one of the fastest trials beats it by more than the noise. */
Variant *hold_finals(Ledger *ledger);

/* The fastest trial that passes the checks, or else the baseline. */
Variant *fastest_sound_trial(Ledger *ledger);

/* The saved plan, if it is right and neither the baseline nor the original beats it. It also gives
 * NULL if the plan has stopped being best. */
Variant *defend_title(Ledger *ledger, Variant *saved);

#endif
