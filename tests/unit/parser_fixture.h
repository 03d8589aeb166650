/* parser_fixture.h - Parses and resolves a string, for the tests of parser/ and ast/. */
#ifndef TESTS_UNIT_PARSER_FIXTURE_H
#define TESTS_UNIT_PARSER_FIXTURE_H

#include "ast/print.h"
#include "parser/parse.h"
#include "tests/unit/lexer_fixture.h"

/* NULL after an error. */
static inline const Unit *try_to_read(const char *program, const char *option)
{
    const Preprocessed *input = accepted(program, option);
    Unit *unit = parse_unit(context, input);
    return unit && resolve(unit) ? unit : NULL;
}

static inline const Unit *read_program(const char *program, const char *option)
{
    const Unit *unit = try_to_read(program, option);
    ck_assert_msg(unit != NULL, "%s", context->diags.text.bytes);
    return unit;
}

/* NULL after an error. */
static inline const Unit *read_pattern(const char *text)
{
    context = context_new(&arena);
    const Source *source = source_add(&context->sources, "pattern", text, strlen(text));
    const Preprocessed *tokens = tokenize(context, source);
    return tokens ? parse_pattern(context, tokens) : NULL;
}

/* The last symbol of that name. */
static inline const Symbol *symbol_named(const Unit *unit, const char *name)
{
    const Symbol *found = NULL;
    FOR_EACH(Symbol *const, symbol, unit->symbols)
        if (name_is((*symbol)->name, name))
            found = *symbol;
    ck_assert_msg(found != NULL, "there is no symbol '%s'", name);
    return found;
}

/* The first node of that kind, parents before children; or NULL. */
static inline const Node *first_node(const Node *node, NodeKind kind)
{
    if (node->kind == kind)
        return node;
    FOR_EACH_CHILD(child, node) {
        const Node *found = first_node(child, kind);
        if (found)
            return found;
    }
    return NULL;
}

/* The tree, printed on one line. */
static inline const char *printed(const Unit *unit, const Node *node)
{
    Text text = text_new(&arena), line = text_new(&arena);
    print_pretty(&text, unit, node);
    for (char *word = strtok(text.bytes, " \n"); word; word = strtok(NULL, " \n")) {
        text_separate(&line, " ");
        text_add(&line, word);
    }
    return line.bytes;
}

#endif
