/* variant.h - One text of the program, to be built and run.
 * A translation is always made afresh from the files and a plan, just as --plan would make it. So
 * what is measured is what a saved plan gives later. */
#ifndef DRIVER_TRIAL_VARIANT_H
#define DRIVER_TRIAL_VARIANT_H

#include "driver/program.h"

typedef enum { BUILD_SERIAL, BUILD_OPENMP, BUILD_SANITIZED } BuildKind;

typedef struct {
    BuildKind kind;
    Text *texts;        /* one for each input */
    uint64_t key;       /* a digest of them */
    Pins pins;          /* that give them again */
    const char *folder; /* where it has been built, or NULL */
} Variant;

/* The files as the user has them. */
Variant *original_variant(const Program *program);

/* Translates the files of `model` again, in `arena`. After an error, which is reported to `model`,
 * it gives NULL. Warnings are dropped. `is_final` keeps the options that concern the output. */
Program *translate_again(const Program *model, Arena *arena, const Pins *pins, bool is_final);

/* What the pins come to, as a saved plan would have it. False after an error. */
bool settled_pins(const Program *model, const Pins *pins, Pins *settled);

/* Lives as long as `model`. NULL after an error. */
Variant *translated_variant(const Program *model, const Pins *pins);

#endif
