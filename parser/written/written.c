#include "parser/written/written.h"

#include "lexer/scanner.h"
#include "parser/loose/items.h"
#include "parser/loose/join.h"
#include "parser/parse.h"
#include "parser/written/arms.h"
#include "parser/written/idioms.h"
#include "parser/written/token_order.h"

#include <string.h>

static void note_continued_lines(Parser *p, TokenRange directive)
{
    for (TokenIndex at = directive.begin + 1; at < directive.end; at++) {
        const Span gap = {token_at(p, at - 1)->span.end, token_at(p, at)->span.begin};
        p->notes[at].is_continued =
            gap.begin < gap.end &&
            memchr(source_bytes(p->input->source, gap.begin), '\\', span_length(gap)) != NULL;
    }
}

static void note_asides(Parser *p, Layout layout)
{
    for (size_t i = layout.asides.count; i-- > 0;) {
        Aside *aside = &layout.asides.items[i];
        aside->next = p->notes[aside->anchor].asides;
        p->notes[aside->anchor].asides = aside;
        if (kind_at(p, aside->tokens.begin) == TOKEN_HASH)
            note_continued_lines(p, aside->tokens);
    }
}

Unit *parse_as_written(Context *context, const Source *source)
{
    const Dialect dialect = {STANDARD_C17, true};
    Scanner scanner = scanner_new(context, dialect);
    TokenVec tokens = {0};
    if (!scan_source(&scanner, source, &tokens))
        return NULL;
    join_words(context, &tokens);
    const Layout layout = lay_out_arms(context, source, tokens_of(&tokens));

    Preprocessed *input = ARENA_NEW(context->arena, Preprocessed);
    *input = (Preprocessed){.source = source, .dialect = dialect, .tokens = layout.tokens};
    Parser parser = parser_new(context, input), *p = &parser;
    begin_notes(p);
    note_asides(p, layout);
    note_idioms(p);
    const NodeList items = read_file_items(p, layout.main_text);
    Unit *unit = unit_new(p, build(p, NODE_UNIT, layout.main_text, (Kids){{items.first}}));
    if (p->is_too_deep)
        return NULL;
    input->tokens = tokens_in_tree_order(context->arena, tokens_of(&input->tokens), unit->root);
    unit->is_as_written = true;
    resolve(unit);
    return unit;
}
