#include "driver/option_table.h"

#include "driver/options.h"
#include "support/spelling.h"

#include <string.h>

static const Option table[] = {
#define HEADING(takers, text) {.help = (text), .commands = (takers)},
#define OPTION(id, spelling, form, value_name, help) \
    {OPTION_##id, form, spelling, value_name, help, 0},
#define AGAIN OPTION
#include "driver/options.def"
#undef AGAIN
#undef OPTION
#undef HEADING
};

static unsigned commands_of(const Option *row)
{
    while (row->spelling)
        row--;
    return row->commands;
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
        if (fits(row, word) && commands_of(row) & command)
            return row;
    return NULL;
}

const Command *option_owner(const char *word)
{
    for (const Option *row = table; row < table + COUNT_OF(table); row++)
        if (fits(row, word))
            return command_with_id(commands_of(row));
    return NULL;
}

const char *option_suggest(CommandId command, const char *typed)
{
    Suggestion suggestion = {.typed = typed};
    for (const Option *row = table; row < table + COUNT_OF(table); row++)
        if (row->spelling && commands_of(row) & command)
            suggestion_offer(&suggestion, row->spelling);
    return suggestion.best;
}

static void add_help_line(Text *out, const Option *option)
{
    const bool shows_equals = option->form != NO_VALUE && option->form != JOINED_VALUE &&
                              strlen(option->spelling) > strlen("-e");
    const char *usage = format_string(out->arena, "%s%c%s", option->spelling,
                                      shows_equals ? '=' : ' ', option->value_name);
    text_format(out, "  %-21s %s\n", usage, option->help);
}

void options_print_help(Text *out, CommandId command)
{
    text_add(out, command_with_id(command)->usage);
    for (const Option *row = table; row < table + COUNT_OF(table); row++) {
        if (!row->help || !(commands_of(row) & command))
            continue;
        if (row->spelling)
            add_help_line(out, row);
        else
            text_format(out, "\n%s:\n", row->help);
    }
    text_format(out, "\nExit status: %s\n", command_with_id(command)->statuses);
}
