#include "tests/random/grammar.h"

#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PRODUCTION_INDENT = 2, LONGEST_LINE = 200 };

_Noreturn void grammar_fail(const char *problem, const char *subject)
{
    fprintf(stderr, "generate-loops: %s: %s\n", problem, subject);
    exit(1);
}

/* Returns what follows the closing bracket. */
static const char *read_requirements(Grammar *grammar, Production *production, const char *at)
{
    while (*at != ']') {
        if (!*at)
            grammar_fail("a list of flags is not closed", production->text);
        const bool is_set = *++at != '!';
        at += !is_set;
        const size_t length = strcspn(at, " ]");
        VEC_PUSH(grammar->arena, production->requirements,
                 (Requirement){intern(&grammar->names, at, length), is_set});
        at += length;
    }
    return at + 1;
}

static Production read_production(Grammar *grammar, const char *line)
{
    char *after_weight;
    Production production = {.weight = (unsigned)strtoul(line, &after_weight, 10), .text = line};
    const char *at = after_weight;
    if (starts_with(at, " ["))
        at = read_requirements(grammar, &production, at + 1);
    production.text = format_string(grammar->arena, "%s", at + (*at == ' '));
    return production;
}

static Productions *add_symbol(Grammar *grammar, const char *line)
{
    const Name *symbol = intern(&grammar->names, line, strcspn(line, ":"));
    if (map_get(&grammar->productions, symbol))
        grammar_fail("defined twice", line);
    Productions *productions = ARENA_NEW(grammar->arena, Productions);
    map_set(grammar->arena, &grammar->productions, symbol, productions);
    return productions;
}

void grammar_read(Grammar *grammar, const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        grammar_fail("cannot read", path);
    Productions *current = NULL;
    for (char line[LONGEST_LINE]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        const size_t indent = strspn(line, " ");
        if (!*line || *line == '#')
            continue;
        if (indent == 0 && ends_with(line, ":"))
            current = add_symbol(grammar, line);
        else if (indent == PRODUCTION_INDENT && current)
            VEC_PUSH(grammar->arena, *current, read_production(grammar, line));
        else if (indent > PRODUCTION_INDENT && current && current->count)
            VEC_LAST(*current).text =
                format_string(grammar->arena, "%s %s", VEC_LAST(*current).text, line + indent);
        else
            grammar_fail("neither a symbol nor a production", line);
    }
    fclose(file);
}
