#include "driver/help/manual.h"

#include "config.h"

#include "driver/options/option_table.h"
#include "emitter/prologue/template.h"
#include "support/embedded.h"

#include <string.h>

/* Hyphens and quotes must stay ASCII, or what is copied from the page would not run. */
static const char *roff(Arena *arena, const char *words)
{
    static const char *const escapes[0x100] = {
        ['-'] = "\\-",   ['\\'] = "\\e",  ['\''] = "\\(aq", ['"'] = "\\(dq",
        ['`'] = "\\(ga", ['^'] = "\\(ha", ['~'] = "\\(ti"};
    Text text = text_new(arena);
    for (const char *at = words; *at; at++) {
        if (*at == '.' && (at == words || at[-1] == '\n'))
            text_add(&text, "\\&");
        if (escapes[(unsigned char)*at])
            text_add(&text, escapes[(unsigned char)*at]);
        else
            text_add_char(&text, *at);
    }
    return text.bytes;
}

/* Of a command's usage, either the forms of its command line or the description. */
static void add_usage(Text *out, const Command *command, bool wants_forms)
{
    Arena *arena = out->arena;
    for (const char *rest = command->usage; *rest;) {
        const char *line = arena_string(arena, rest, strcspn(rest, "\n"));
        rest += strlen(line) + 1;
        const bool is_form = starts_with(line, "Usage: ") || starts_with(line, "  or:  ");
        if (is_form != wants_forms)
            continue;
        if (is_form)
            text_format(out, "%s.B %s\n%s\n", out->length ? ".br\n" : "", command->title,
                        roff(arena, strstr(line, command->title) + strlen(command->title) + 1));
        else if (*line == ' ')
            text_format(out, ".RS\n%s\n.RE\n", roff(arena, line + strspn(line, " ")));
        else
            text_format(out, "%s\n", roff(arena, line));
    }
}

static const char *synopsis(Arena *arena)
{
    Text text = text_new(arena);
    const Commands commands = all_commands();
    FOR_EACH(const Command, command, commands)
        add_usage(&text, command, true);
    return text.bytes;
}

static const char *descriptions(Arena *arena)
{
    Text text = text_new(arena);
    const Commands commands = all_commands();
    FOR_EACH(const Command, command, commands) {
        text_format(&text, ".SS %s\n", command->title);
        add_usage(&text, command, false);
    }
    return text.bytes;
}

static const char *statuses(Arena *arena)
{
    Text text = text_new(arena);
    const Commands commands = all_commands();
    FOR_EACH(const Command, command, commands)
        text_format(&text, ".TP\n.B %s\n%s\n", command->title, roff(arena, command->statuses));
    return text.bytes;
}

static void add_heading(Text *out, const Option *heading)
{
    Text takers = text_new(out->arena);
    const Commands commands = all_commands();
    FOR_EACH(const Command, command, commands)
        if (command->id & heading->commands) {
            text_separate(&takers, ", ");
            text_format(&takers, "\\fB%s\\fR", command->title);
        }
    text_format(out, ".SS \"%s\"\nFor %s.\n", roff(out->arena, heading->help), takers.bytes);
}

static void add_spelling(Text *out, const Option *option)
{
    text_format(out, "\\fB%s\\fR", roff(out->arena, option->spelling));
    if (option->form != NO_VALUE)
        text_format(out, "%s\\fI%s\\fR", value_separator(option),
                    roff(out->arena, option->value_name));
}

static void add_option(Text *out, const Option *option, const Option *end)
{
    text_add(out, ".TP\n");
    add_spelling(out, option);
    for (const Option *alias = option + 1; alias < end && option_is_alias(alias); alias++) {
        text_add(out, ", ");
        add_spelling(out, alias);
    }
    text_format(out, "\n%s\n", roff(out->arena, option->help));
    const char *words = roff(out->arena, option_words(out->arena, option->id));
    if (!*words)
        return;
    text_add(out, ".br\nValues: ");
    for (const char *at = words; *at; at++)
        text_format(out, "%s%c", *at == ' ' ? "," : "", *at);
    text_add_char(out, '\n');
}

static const char *option_list(Arena *arena)
{
    Text text = text_new(arena);
    const OptionRows rows = option_rows();
    FOR_EACH(const Option, row, rows)
        if (!row->spelling)
            add_heading(&text, row);
        else if (row->help)
            add_option(&text, row, rows.items + rows.count);
    return text.bytes;
}

void manual_print(Text *out)
{
    Arena *arena = out->arena;
    template_fill(out, embedded_text("driver/help/manual.1"),
                  (Hole[]){{"HOLE_VERSION", PACKAGE_VERSION},
                           {"HOLE_SYNOPSIS\n", synopsis(arena)},
                           {"HOLE_COMMANDS\n", descriptions(arena)},
                           {"HOLE_OPTIONS\n", option_list(arena)},
                           {"HOLE_STATUSES\n", statuses(arena)},
                           {0}});
}
