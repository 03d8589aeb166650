#include "driver/help/help.h"

#include "driver/options/option_table.h"

static void add_commands(Text *out)
{
    text_add(out, "\nCommands (each has its own --help):\n");
    const Commands commands = all_commands();
    FOR_EACH(const Command, command, commands)
        if (command->word)
            text_format(out, "  %-21s %s\n", command->title, command->summary);
}

void help_print(Text *out, const Command *command)
{
    text_add(out, command->usage);
    if (!command->word)
        add_commands(out);
    const OptionRows rows = option_rows();
    FOR_EACH(const Option, row, rows) {
        if (!row->help || !(option_commands(row) & command->id))
            continue;
        if (row->spelling)
            text_format(out, "  %-21s %s\n",
                        format_string(out->arena, "%s%s%s", row->spelling, value_separator(row),
                                      row->value_name),
                        row->help);
        else
            text_format(out, "\n%s:\n", row->help);
    }
    text_format(out, "\nExit status: %s\n", command->statuses);
}
