#include "transform/editable.h"

#include "analysis/expression.h"
#include "ast/print.h"
#include "support/algorithms/sorted.h"

#include <string.h>

static bool holds_stateful_directive(const Preprocessed *input, Span span)
{
    const size_t next = COUNT_KEYS_BELOW(input->stateful_directives, span.begin);
    return next < input->stateful_directives.count &&
           input->stateful_directives.items[next] < span.end;
}

/* A copy would count on from where the original left off. __LINE__ is kept right by #line. */
bool uses_counter(const Unit *unit, TokenRange tokens)
{
    for (TokenIndex at = tokens.begin; at < tokens.end && unit->input->expands_counter; at++)
        if (unit->input->tokens.items[at].flags & TOKEN_POSITIONAL)
            return true;
    return false;
}

bool is_macro_word(const Unit *unit, const char *word)
{
    return is_ever_macro(unit->input, intern_string(&unit->context->names, word));
}

static const char *why_no_copy(const Unit *unit, const Loop *loop, Span *bytes)
{
    const TokenRange tokens = loop->node->tokens;
    const Token *first = &unit->input->tokens.items[tokens.begin],
                *last = &unit->input->tokens.items[tokens.end - 1];
    if (loop->body->static_local)
        return "it declares a static variable, which a second copy of it would duplicate";
    if (holds_kind(loop->node, NODE_LABEL))
        return "it holds a label, which a second copy of it would duplicate";
    if (first->conditional != last->conditional)
        return "it begins and ends in different #if arms, so it cannot be copied";
    if (uses_counter(unit, tokens))
        return "it may use __COUNTER__, so it cannot be copied";
    return unit_editable(unit, tokens, bytes)
               ? NULL
               : "it ends in the middle of a macro, so it cannot be copied";
}

/* Such a definition may not call a static kernel (C11 6.7.4p3). And if no file has the external
 * definition, the program links only while the function stays easy to inline. */
static bool is_external_inline(const Node *function)
{
    FOR_EACH_ITEM(specifier, function->function.specifiers)
        if (specifier->kind == NODE_KEYWORD && specifier->keyword == KEYWORD_INLINE)
            return function->symbol->storage == STORAGE_EXTERNAL;
    return false;
}

const char *why_function_is_fixed(const Analysis *analysis, const Node *function)
{
    if (analysis->hazards.fork)
        return "the program forks, and OpenMP's threads do not survive in the child";
    if (is_external_inline(function))
        return "its function is inline but not static, and might no longer link";
    if (analysis->unit->input->includes_itself)
        return "the file includes itself, so its text has more than one meaning";
    return NULL;
}

const char *locate_site(Analysis *analysis, Site *site)
{
    const Unit *unit = analysis->unit;
    const Loop *loop = site->loop;
    const char *refusal = why_function_is_fixed(analysis, loop->function);
    if (refusal)
        return refusal;
    if (!is_own_token(unit, loop->keyword))
        return "it is in an included file";
    if (!unit_editable_start(unit, loop->keyword, &site->start))
        return "it begins in the middle of a macro";
    if (holds_stateful_directive(
            unit->input,
            (Span){site->start, unit->input->tokens.items[loop->node->tokens.end - 1].span.end}))
        return "it holds a #define, #undef, #include or #line";
    if (!source_contains(unit->input->source,
                         unit->input->tokens.items[loop->node->tokens.end - 1].span.begin))
        return "it ends in another file";
    site->why_no_copy = why_no_copy(unit, loop, &site->bytes);
    if (site->why_no_copy)
        site->bytes = (Span){0};
    site->settings = loop_settings(analysis, loop);
    return site->settings.problem;
}

static bool add_part(Text *out, const Unit *unit, const Node *node, const char *after)
{
    const bool is_safe = print_as_written(out, unit, node, "");
    text_add(out, after);
    return is_safe;
}

bool locate_header(const Unit *unit, const Loop *loop, Span *header)
{
    const TokenRange tokens = {loop->keyword, loop_statement(loop)->tokens.begin};
    const Token *all = unit->input->tokens.items;
    return all[tokens.begin].conditional == all[tokens.end - 1].conditional &&
           unit_editable(unit, tokens, header);
}

const char *respell_header(const Unit *unit, const Loop *loop, const char *start,
                           TokenKind relation, const char *bound)
{
    const Header *header = &loop->header;
    const Node *init = loop->node->for_loop.init;
    const char *index = header->index->name->text;
    bool is_safe = !is_ever_macro(unit->input, header->index->name);
    Text text = text_new(unit->context->arena);
    text_add(&text, "for (");
    if (init->kind == NODE_DECLARATION)
        FOR_EACH_ITEM(specifier, init->declaration.specifiers)
            is_safe &= add_part(&text, unit, specifier, " ");
    text_format(&text, "%s = %s; %s %s %s; %s%s", index, start, index, token_spelling(relation),
                bound, index,
                header->step ? (header->subtracts ? " -= " : " += ")
                             : (header->subtracts ? "--)" : "++)"));
    is_safe &= !header->step || add_part(&text, unit, header->step, ")");
    return is_safe ? text.bytes : NULL;
}

bool make_header_plain(const Unit *unit, Site *site)
{
    const Loop *loop = site->loop;
    Text start = text_new(unit->context->arena), bound = text_new(unit->context->arena);
    if (site->why_no_copy || !locate_header(unit, loop, &site->header) ||
        source_line_number(unit->input->source, site->header.begin) !=
            source_line_number(unit->input->source, site->header.end) ||
        !add_part(&start, unit, loop->header.start, "") ||
        !add_part(&bound, unit, loop->header.bound, ""))
        return false;
    site->plain_header =
        respell_header(unit, loop, start.bytes, loop->header.relation, bound.bytes);
    return site->plain_header;
}

bool are_neighbours(const Preprocessed *input, const Site *first, const Site *second)
{
    const TokenIndex between = second->loop->node->tokens.begin;
    if (first->loop->node->next != second->loop->node)
        return false;
    const Variations hidden = variations_in(input, between, between + 1);
    return hidden.begin == hidden.end && !memchr(source_bytes(input->source, first->bytes.end), '#',
                                                 second->bytes.begin - first->bytes.end);
}
