/* command.h - The things that c2omp can be asked to do, chosen by the first word.
 * To add one, give it an id here, a row in command.c and its headings in options.def.
 * Its --help, its part of the manual page and its completion follow from those. */
#ifndef DRIVER_COMMAND_H
#define DRIVER_COMMAND_H

#include "support/context.h"

typedef enum { STATUS_SUCCESS, STATUS_FAILURE, STATUS_BAD_USAGE } ExitStatus;

/* Bits, so that an option can belong to several. */
typedef enum {
    COMMAND_TRANSLATE = 1 << 0,
    COMMAND_MATCH = 1 << 1,
    COMMAND_VERIFY = 1 << 2,
    COMMAND_TUNE = 1 << 3,
    COMMAND_CC = 1 << 4,
    COMMAND_CALIBRATE = 1 << 5,
} CommandId;

typedef struct Program Program;

typedef struct {
    CommandId id;
    const char *word;                    /* NULL for the one that needs none */
    const char *title;                   /* for messages: "c2omp match" */
    const char *usage, *statuses;        /* what --help says before and after the options */
    ExitStatus (*run)(Program *program); /* its last messages are left in the diagnostics */
    const char *summary; /* its line among the commands in the help of c2omp itself */
} Command;

/* `*words` are those after the program's name, up to a NULL. Steps over the command's own. */
const Command *command_choose(Context *context, const char *const **words);

typedef struct {
    const Command *items;
    size_t count;
} Commands;

/* The one that needs no word is the first. */
Commands all_commands(void);

/* The command whose word this is or nearly is, or NULL. */
const Command *command_suggest(const char *typed);

/* The first that has one of these bits. */
const Command *command_with_id(unsigned ids);

#endif
