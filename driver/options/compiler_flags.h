/* compiler_flags.h - What to make of a C compiler's flags that are not options of ours,
 * so that `c2omp $CFLAGS` works. */
#ifndef DRIVER_OPTIONS_COMPILER_FLAGS_H
#define DRIVER_OPTIONS_COMPILER_FLAGS_H

typedef enum {
    FLAG_UNKNOWN,
    FLAG_HARMLESS,
    FLAG_HARMLESS_WITH_VALUE, /* the next word belongs to it */
    FLAG_CHANGES_TYPES,       /* a proof made with our sizes would not hold for that build */
} FlagKind;

FlagKind compiler_flag_kind(const char *word);

#endif
