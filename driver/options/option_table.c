#include "driver/options/option_table.h"

#include "driver/help/values.h"
#include "support/algorithms/spelling.h"

#include <string.h>

static const Option table[] = {
#define HEADING(takers, text) {.help = (text), .commands = (takers)},
#define OPTION(id, spelling, form, value_name, help) \
    {OPTION_##id, form, spelling, value_name, help, 0},
#define AGAIN OPTION
#define WORDS(id, words)
#include "driver/options/options.def"
#undef WORDS
#undef AGAIN
#undef OPTION
#undef HEADING
};

OptionRows option_rows(void)
{
    return (OptionRows){table, COUNT_OF(table)};
}

unsigned option_commands(const Option *row)
{
    while (row->spelling)
        row--;
    return row->commands;
}

bool option_is_alias(const Option *row)
{
    return row->spelling && !row->help && row[-1].spelling && row[-1].id == row->id;
}

const char *value_separator(const Option *option)
{
    if (option->form == NO_VALUE)
        return "";
    return option->form != JOINED_VALUE && strlen(option->spelling) > strlen("-e") ? "=" : " ";
}

const char *option_words(Arena *arena, OptionId id)
{
#define HEADING(takers, text)
#define OPTION(id, spelling, form, value_name, help)
#define AGAIN OPTION
#define WORDS(owner, words)   \
    if (id == OPTION_##owner) \
        return words;
#include "driver/options/options.def"
#undef WORDS
#undef AGAIN
#undef OPTION
#undef HEADING
    return "";
}

static bool fits(const Option *row, const char *word)
{
    if (!row->spelling || !starts_with(word, row->spelling))
        return false;
    const char next = word[strlen(row->spelling)];
    return next == '\0' || next == '=' || row->form == JOINED_VALUE;
}

const Option *option_find(CommandId command, const char *word)
{
    for (const Option *row = table; row < table + COUNT_OF(table); row++)
        if (fits(row, word) && option_commands(row) & command)
            return row;
    return NULL;
}

const Command *option_owner(const char *word)
{
    for (const Option *row = table; row < table + COUNT_OF(table); row++)
        if (fits(row, word))
            return command_with_id(option_commands(row));
    return NULL;
}

const char *option_suggest(CommandId command, const char *typed)
{
    Suggestion suggestion = {.typed = typed};
    for (const Option *row = table; row < table + COUNT_OF(table); row++)
        if (row->spelling && option_commands(row) & command)
            suggestion_offer(&suggestion, row->spelling);
    return suggestion.best;
}
