#include "matcher/search/search.h"

#include "matcher/search/formula.h"
#include "matcher/search/text_match.h"

#include <string.h>

/* Which metavariables matter */

static void mention(Searcher *searcher, Map *seen, const Name *variable)
{
    map_set(searcher->arena, map_get(seen, variable) ? &searcher->shared : seen, variable,
            variable);
}

/* Whatever a condition or a regular expression names is bound or used somewhere else. */
static void find_shared(Searcher *searcher, Map *seen, const CompiledFormula *formula)
{
    Names *names = &searcher_context(searcher)->names;
    Map *own = formula->formula->kind == FORMULA_PATTERN ? seen : &searcher->shared;
    const char *text = formula->regex ? NULL : formula->formula->text.text;
    for (const char *at = text; at && (at = strchr(at, '$')); at++)
        if (metavariable_length(at))
            mention(searcher, own, intern(names, at, metavariable_length(at)));
    if (formula->metavariable)
        mention(searcher, &searcher->shared, formula->metavariable);
    for (size_t group = 1; formula->regex && group < regex_group_count(formula->regex); group++)
        if (regex_group_name(formula->regex, group))
            mention(searcher, &searcher->shared,
                    regex_group_variable(searcher, formula->regex, group));
    FOR_EACH_OPERAND(operand, formula)
    find_shared(searcher, seen, operand);
}

/* Searching */

/* Of several matches in one place, the first speaks for all. */
static void add_findings(Arena *arena, Findings *findings, const Rule *rule, const Matches *matches)
{
    FOR_EACH(const Match, match, *matches) {
        if (match > matches->items && match[-1].span.begin == match->span.begin &&
            match[-1].span.end == match->span.end)
            continue;
        Finding finding = {rule, .span = match->span};
        FOR_EACH(const Binding, binding, match->bindings) {
            VEC_PUSH(arena, finding.bindings, *binding);
            if (binding->code.first && !binding->code.first->parent) /* it dies with the search */
                VEC_LAST(finding.bindings).code = (NodeRun){0};
        }
        VEC_PUSH(arena, *findings, finding);
    }
}

/* False if the rule reached the work limit. */
static bool search_rule(Constants *constants, const CompiledRule *entry, int64_t steps,
                        Findings *findings)
{
    const Unit *unit = constants->outline->unit;
    const Source *source = unit->input->source;
    Arena scratch = {0};
    Searcher searcher = {constants->outline, constants, &scratch, .steps_left = steps};
    find_shared(&searcher, &(Map){0}, entry->formula);
    const SearchScope file = {{unit->root, NULL},
                              .span = {source->base, source->base + source->size}};
    const Matches matches = formula_evaluate(&searcher, entry->formula, &file);
    add_findings(unit->context->arena, findings, entry->rule, &matches);
    arena_free(&scratch);
    return searcher.steps_left > 0;
}

bool rule_searches(const CompiledRule *entry)
{
    return !entry->rule->kernel.file || entry->why_loose;
}

Findings search_unit_within(const Unit *unit, const Catalogue *catalogue, int64_t steps,
                            StoppedRules *gave_up)
{
    Findings findings = {0};
    Arena scratch = {0};
    Outline outline = {0};
    Constants constants = {&scratch, .outline = &outline};
    FOR_EACH(const CompiledRule, entry, *catalogue) {
        if (!rule_searches(entry))
            continue;
        if (!outline.unit)
            outline = outline_new(&scratch, unit);
        if (!search_rule(&constants, entry, steps, &findings))
            VEC_PUSH(unit->context->arena, *gave_up, entry->rule);
    }
    arena_free(&scratch);
    return findings;
}

Findings search_unit(const Unit *unit, const Catalogue *catalogue, StoppedRules *gave_up)
{
    const int64_t steps =
        SEARCH_BASE_STEPS + SEARCH_STEPS_PER_BYTE * (int64_t)unit->input->source->size;
    return search_unit_within(unit, catalogue, steps, gave_up);
}

/* Showing */

/* The longest, so that `$XY` is not read as `$X` and a Y. */
static const Binding *binding_at(const Finding *finding, const char *text)
{
    const Binding *longest = NULL;
    FOR_EACH(const Binding, binding, finding->bindings)
        if (starts_with(text, binding->variable->text) &&
            (!longest || binding->variable->length > longest->variable->length))
            longest = binding;
    return longest;
}

/* An empty `$...ARGS` takes one of the commas beside it along. Gives the rest of the text. */
static const char *drop_comma(Text *filled, const char *rest)
{
    if (*rest == ',')
        return rest + 1 + strspn(rest + 1, " ");
    size_t length = filled->length;
    while (length > 0 && filled->bytes[length - 1] == ' ')
        length--;
    if (length > 0 && filled->bytes[length - 1] == ',')
        text_truncate(filled, length - 1);
    return rest;
}

const char *finding_fill(const Unit *unit, const Finding *finding, const char *text)
{
    Text filled = text_new(unit->context->arena);
    while (*text) {
        const Binding *binding = *text == '$' ? binding_at(finding, text) : NULL;
        if (!binding) {
            text_add_char(&filled, *text++);
            continue;
        }
        const char *code = binding_text(filled.arena, unit, binding);
        text_add(&filled, code);
        text += binding->variable->length;
        if (!*code && !binding->spelling)
            text = drop_comma(&filled, text);
    }
    return filled.bytes;
}

static void dump_binding(Text *out, const Unit *unit, const Binding *binding)
{
    text_format(out, "    %s =", binding->variable->text);
    for (const char *word = binding_text(out->arena, unit, binding); *word;) {
        const size_t length = strcspn(word, " \t\r\n");
        text_add_char(out, ' ');
        diag_add_printable(out, word, length);
        word += length + strspn(word + length, " \t\r\n");
    }
    text_add_char(out, '\n');
}

void dump_findings(Text *out, const Unit *unit, const Findings *findings)
{
    FOR_EACH(const Finding, finding, *findings) {
        const Location first = source_locate(&unit->context->sources, finding->span.begin);
        const Location last = source_locate(&unit->context->sources, finding->span.end - 1);
        text_format(out, "%u:%u-%u:%u: rule %s\n", first.line, first.column, last.line, last.column,
                    finding->rule->id);
        FOR_EACH(const Binding, binding, finding->bindings)
            dump_binding(out, unit, binding);
    }
}
