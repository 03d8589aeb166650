#include "matcher/search/search.h"

#include "ast/print.h"

typedef struct {
    const Unit *unit;
    const CompiledRule *entry;
    Matcher matcher;
    Findings *findings;
} Search;

static bool is_block_item(const Node *node)
{
    return node->parent->kind == NODE_BLOCK;
}

/* Alone, `$X` and `$S;` would fit any node at all. */
static bool is_candidate(const Node *pattern, const Node *code)
{
    if (node_is_expression(pattern))
        return node_is_expression(code) && code->kind != NODE_PAREN;
    if (pattern_is_sequence(pattern)) {
        const Node *first = pattern->block.items;
        if (first && first->kind == NODE_ELLIPSIS)
            return is_block_item(code) && code == code->parent->block.items;
        return is_block_item(code) || code->parent->kind == NODE_UNIT;
    }
    return code->kind == pattern->kind ||
           (pattern->kind == NODE_EXPRESSION_STATEMENT && is_block_item(code));
}

static bool is_in_main_file(const Search *search, Position position)
{
    return source_contains(search->unit->input->source, position);
}

/* A macro that uses its argument twice makes two matches in one place. */
static bool repeats_last(const Findings *findings, const Finding *finding)
{
    const Finding *last = findings->count ? &VEC_LAST(*findings) : NULL;
    return last && last->rule == finding->rule && last->span.begin == finding->span.begin &&
           last->span.end == finding->span.end;
}

static void record(Search *search, const Node *first)
{
    Arena *arena = search->matcher.arena;
    Finding finding = {.rule = search->entry->rule, .span = unit_span(search->unit, first)};
    const Position end = unit_span(search->unit, search->matcher.last).end;
    if (is_in_main_file(search, end) && end > finding.span.end)
        finding.span.end = end;
    if (!is_in_main_file(search, finding.span.begin) || repeats_last(search->findings, &finding))
        return;
    FOR_EACH(Binding, binding, search->matcher.bindings) {
        binding->span = unit_span(search->unit, binding->code.first);
        VEC_PUSH(arena, finding.bindings, *binding);
    }
    VEC_PUSH(arena, *search->findings, finding);
}

static void search_subtree(Search *search, const Node *code)
{
    const Node *pattern = search->entry->formula->pattern;
    if (search->matcher.steps_left <= 0)
        return;
    if (is_candidate(pattern, code) && match_subtree(&search->matcher, pattern, code))
        record(search, code);
    if (search->matcher.steps_left <= 0)
        diag_warning(&search->unit->context->diags, unit_span(search->unit, code),
                     "rule '%s' reached the work limit here, so the rest of the file was not "
                     "searched for it; fewer '...' would help",
                     search->entry->rule->id);
    FOR_EACH_CHILD(child, code)
        search_subtree(search, child);
}

Findings search_unit(const Unit *unit, const Catalogue *catalogue, StoppedRules *gave_up)
{
    Findings findings = {0};
    Search search = {.unit = unit, .matcher.arena = unit->context->arena, .findings = &findings};
    FOR_EACH(const CompiledRule, entry, *catalogue) {
        if (entry->call)
            continue;
        search.entry = entry;
        search.matcher.steps_left =
            SEARCH_BASE_STEPS + SEARCH_STEPS_PER_TOKEN * (int64_t)unit->input->tokens.count;
        FOR_EACH_CHILD(item, unit->root)
            if (is_in_main_file(&search, unit_span(unit, item).begin))
                search_subtree(&search, item);
        if (search.matcher.steps_left <= 0)
            VEC_PUSH(unit->context->arena, *gave_up, entry->rule);
    }
    return findings;
}

const char *finding_fill(const Unit *unit, const Finding *finding, const char *text)
{
    Text filled = text_new(unit->context->arena);
    while (*text) {
        const Binding *longest = NULL;
        FOR_EACH(const Binding, binding, finding->bindings)
            if (starts_with(text, binding->variable->text) &&
                (!longest || binding->variable->length > longest->variable->length))
                longest = binding;
        if (!longest)
            text_add_char(&filled, *text);
        else if (longest->spelling)
            text_add(&filled, longest->spelling->text);
        else
            text_add_bytes(&filled, source_bytes(unit->input->source, longest->span.begin),
                           span_length(longest->span));
        text += longest ? longest->variable->length : 1;
    }
    return filled.bytes;
}

static void dump_binding(Text *out, const Unit *unit, const Binding *binding)
{
    text_format(out, "    %s =", binding->variable->text);
    if (!binding->code.first)
        text_format(out, " %s", binding->spelling->text);
    for (const Node *node = binding->code.first; node && node != binding->code.end;
         node = node->next)
        text_format(out, " %s", print_excerpt(unit, node));
    text_add_char(out, '\n');
}

void dump_findings(Text *out, const Unit *unit, const Findings *findings)
{
    const Sources *sources = &unit->context->sources;
    FOR_EACH(const Finding, finding, *findings) {
        const Location first = source_locate(sources, finding->span.begin);
        const Location last = source_locate(sources, finding->span.end - 1);
        text_format(out, "%u:%u-%u:%u: rule %s\n", first.line, first.column, last.line, last.column,
                    finding->rule->id);
        FOR_EACH(const Binding, binding, finding->bindings)
            dump_binding(out, unit, binding);
    }
}
