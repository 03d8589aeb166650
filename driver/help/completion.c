#include "driver/help/completion.h"

#include "driver/options/option_table.h"
#include "emitter/prologue/template.h"
#include "support/embedded.h"

#include <string.h>

/* As completion.bash knows them. The name of a value says what it is. */
static const char *kind_of_value(const Option *option)
{
    const char *name = option->value_name;
    return option->form == NO_VALUE       ? "none"
           : is_one_of(name, "FILE PATH") ? "file"
           : strcmp(name, "DIR") == 0     ? "folder"
           : strcmp(name, "CMD") == 0     ? "command"
           : ends_with(name, ",...")      ? "list"
                                          : "word";
}

static void add_options(Text *out, const Command *command)
{
    text_format(out, "    %s)\n        rows=(\n", command->word ? command->word : "''");
    const OptionRows rows = option_rows();
    FOR_EACH(const Option, row, rows) {
        if (!row->spelling || !(row->help || option_is_alias(row)) ||
            !(option_commands(row) & command->id))
            continue;
        const char *words = option_words(out->arena, row->id);
        text_format(out, "            '%s%s %s%s%s'\n", row->spelling,
                    *value_separator(row) == '=' ? "=" : "", kind_of_value(row), *words ? " " : "",
                    words);
    }
    text_add(out, "        ) ;;\n");
}

void completion_print(Text *out)
{
    Text words = text_new(out->arena), cases = text_new(out->arena);
    const Commands commands = all_commands();
    FOR_EACH(const Command, command, commands) {
        text_separate(&words, " ");
        text_add(&words, command->word ? command->word : "");
        add_options(&cases, command);
    }
    template_fill(out, embedded_text("driver/help/completion.bash"),
                  (Hole[]){{"HOLE_COMMANDS", words.bytes}, {"HOLE_CASES\n", cases.bytes}, {0}});
}
