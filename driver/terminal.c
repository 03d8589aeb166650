#include "driver/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *style_code(Style style)
{
    static const char *const codes[] = {
        [STYLE_PLAIN] = "\033[0m",  [STYLE_BOLD] = "\033[1m",   [STYLE_FAINT] = "\033[2m",
        [STYLE_RED] = "\033[1;31m", [STYLE_GREEN] = "\033[32m", [STYLE_YELLOW] = "\033[1;33m",
        [STYLE_CYAN] = "\033[1;36m"};
    return codes[style];
}

bool has_color(int descriptor, ColorChoice choice)
{
    if (choice != COLOR_AUTO)
        return choice == COLOR_ALWAYS;
    const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(descriptor) && !(no_color && *no_color) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

/* A message is `PLACE: KIND: WORDS`. The lines of excerpts are indented or have a bar. */
static void add_colored_line(Text *out, const char *line)
{
    static const struct {
        const char *label;
        Style style;
    } kinds[] = {{"error:", STYLE_RED},
                 {"warning:", STYLE_YELLOW},
                 {"remark:", STYLE_GREEN},
                 {"note:", STYLE_CYAN}};
    const bool is_excerpt = *line == ' ' || starts_with(line + strspn(line, "0123456789"), " | ");
    const char *colon = is_excerpt ? NULL : strstr(line, ": ");
    for (size_t i = 0; colon && i < COUNT_OF(kinds); i++)
        if (starts_with(colon + 2, kinds[i].label)) {
            text_format(out, "%s%.*s: %s%s%s", style_code(STYLE_BOLD), (int)(colon - line), line,
                        style_code(kinds[i].style), kinds[i].label, style_code(STYLE_PLAIN));
            line = colon + 2 + strlen(kinds[i].label);
        }
    text_add(out, line);
}

static Text colored(const Text *messages)
{
    Text text = text_new(messages->arena);
    for (const char *rest = messages->bytes; *rest;) {
        const size_t length = strcspn(rest, "\n"), whole = length + (rest[length] == '\n');
        add_colored_line(&text, arena_string(text.arena, rest, whole));
        rest += whole;
    }
    return text;
}

void print_messages(Context *context, ColorChoice choice)
{
    Text *messages = &context->diags.text;
    /* --color=always is meant for what is printed, and must not spoil a log of the messages. */
    const bool is_colored = choice != COLOR_NEVER && has_color(STDERR_FILENO, COLOR_AUTO);
    const Text text = is_colored ? colored(messages) : *messages;
    fwrite(text.bytes, 1, text.length, stderr);
    text_truncate(messages, 0);
}
