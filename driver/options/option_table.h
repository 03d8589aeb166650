/* option_table.h - The rows of options.def, as each command sees them. */
#ifndef DRIVER_OPTIONS_OPTION_TABLE_H
#define DRIVER_OPTIONS_OPTION_TABLE_H

#include "driver/command.h"

typedef enum {
#define HEADING(commands, text)
#define OPTION(id, spelling, form, value_name, help) OPTION_##id,
#define AGAIN(id, spelling, form, value_name, help)
#define WORDS(id, words)
#include "driver/options/options.def"
#undef WORDS
#undef AGAIN
#undef OPTION
#undef HEADING
} OptionId;

/* A value may always be the next word instead. */
typedef enum {
    NO_VALUE,
    JOINED_VALUE, /* -Ifolder */
    EQUALS_VALUE, /* --dump=ast */
    TEXT_VALUE,   /* the same, but it may be empty */
} ValueForm;

typedef struct {
    OptionId id;
    ValueForm form;
    const char *spelling; /* NULL for a heading */
    const char *value_name, *help;
    unsigned commands; /* of a heading: those that take the options below it */
} Option;

typedef struct {
    const Option *items;
    size_t count;
} OptionRows;

/* With the headings. */
OptionRows option_rows(void);

/* The bits of those that take it. */
unsigned option_commands(const Option *row);

/* Is it another spelling of the row before it? */
bool option_is_alias(const Option *row);

/* What stands between an option and its value where they are shown: "=", " " or nothing. */
const char *value_separator(const Option *option);

/* Its values, with spaces between, as far as they can be listed. */
const char *option_words(Arena *arena, OptionId id);

/* The option that `word` begins with, or NULL. */
const Option *option_find(CommandId command, const char *word);

/* A command that has the option, or NULL. */
const Command *option_owner(const char *word);

/* The spelling that a user who typed this may have meant, or NULL. */
const char *option_suggest(CommandId command, const char *typed);

#endif
