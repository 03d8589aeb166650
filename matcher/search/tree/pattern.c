#include "matcher/search/tree/pattern.h"

#include "matcher/search/tree/machine.h"

typedef struct {
    Machine machine;
    const Node *pattern;
    const SearchScope *scope;
    const Occurrences *anchor;
    Matches *found;
} Finder;

static void keep(Finder *finder, Span span)
{
    const Match match = {span, MATCH_PLAIN, finder->machine.bindings};
    matches_add(finder->machine.searcher, finder->found, &match, NULL);
}

/* An initialization counts from its name: the `*` of `*p = q` belongs to the type. */
static TokenRange expression_tokens(const Node *code)
{
    const Node *first = code->kind == NODE_INIT_DECLARATOR ? declarator_name(code->kids[0]) : code;
    return (TokenRange){first->tokens.begin, code->tokens.end};
}

static void find_expressions(Finder *finder, const Node *code)
{
    Machine *machine = &finder->machine;
    if (!spend(machine->searcher, 1) || !occurs_in(finder->anchor, code->tokens))
        return;
    const bool is_type = finder->pattern->kind == NODE_TYPE_NAME;
    if (is_type ? writes_type(code) : is_searchable(code)) {
        const Goal goal = {is_type ? step_written_type : step_exact_expression, finder->pattern,
                           .code = code};
        for (machine_start(machine, goal, &finder->scope->bindings); machine_next(machine);) {
            const TokenRange tokens =
                is_type ? written_type_tokens(finder->pattern, code) : expression_tokens(code);
            keep(finder, outline_span(machine->outline, tokens));
        }
    }
    FOR_EACH_CHILD(child, code)
        find_expressions(finder, child);
}

/* If a sequence ends in a nested statement, its range covers all of the statement around that. */
static Span sequence_span(const Outline *outline, PartIndex first, PartIndex last)
{
    const Part *parts = outline->parts.items;
    while (parts[last].parent >= first)
        last = parts[last].parent;
    const Node *node = parts[first].node;
    const TokenIndex begin = (is_declarator_part(node) ? node->parent : node)->tokens.begin;
    /* The last part need not end last: a directive comes after the statement that it is in. */
    Span span = outline_span(outline, (TokenRange){begin, parts[first].tokens.end});
    const Position end = outline_span(outline, parts[last].tokens).end;
    if (end > span.end)
        span.end = end;
    return span;
}

static bool has_case_label(const Node *patterns)
{
    while (patterns && patterns->kind != NODE_CASE)
        patterns = patterns->next;
    return patterns != NULL;
}

static bool begins_list(const Part *part)
{
    const Node *node = is_declarator_part(part->node) ? part->node->parent : part->node;
    return first_part(node) == part->node && node->parent->kind == NODE_BLOCK &&
           (node->parent->block.items == node || part[-1].node->kind == NODE_CASE);
}

static void find_statements(Finder *finder, const Node *patterns, TokenRange tokens)
{
    Machine *machine = &finder->machine;
    const Outline *outline = machine->outline;
    const Occurrences *anchor = pattern_anchor(machine, first_part(patterns));
    const bool crosses_cases = has_case_label(patterns), starts_anywhere = is_ellipsis(patterns);
    const PartIndex first = outline_part_from(outline, tokens.begin);
    const PartIndex end = outline_part_from(outline, tokens.end);
    for (PartIndex at = first; (at = outline_leap(outline, anchor, at)) < end; at++) {
        const Part *part = &outline->parts.items[at];
        if (!spend(machine->searcher, 1))
            return;
        if (starts_anywhere && !begins_list(part))
            continue;
        const PartIndex limit = crosses_cases ? part->list_end : part->clause_end;
        machine_start(machine, open_sequence(patterns, at, limit < end ? limit : end),
                      &finder->scope->bindings);
        while (machine_next(machine))
            keep(finder, sequence_span(outline, at, machine->last));
    }
}

static void finder_begin(Finder *finder, Searcher *searcher)
{
    Machine *machine = &finder->machine;
    *machine = (Machine){searcher, searcher->outline, .filters = finder->scope->filters};
    machine->spelling = text_new(&machine->arena);
    machine_start(machine, (Goal){0}, &finder->scope->bindings); /* for the anchors */
}

static TokenRange run_tokens(NodeRun run)
{
    TokenRange tokens = {run.first->tokens.begin, 0};
    for (const Node *node = run.first; node != run.end; node = node->next)
        tokens.end = node->tokens.end;
    return tokens;
}

void pattern_find(Searcher *searcher, const Node *pattern, const SearchScope *scope, Matches *found)
{
    if (scope->code.first == scope->code.end)
        return;
    Finder finder = {.pattern = pattern, .scope = scope, .found = found};
    finder_begin(&finder, searcher);
    finder.anchor = pattern_anchor(&finder.machine, pattern);
    const TokenRange tokens = run_tokens(scope->code);
    /* Several statements come as a block with no braces. */
    const bool is_sequence =
        pattern->kind == NODE_BLOCK && pattern->tokens.begin == pattern->tokens.end;
    const Node *statements = is_sequence ? pattern->block.items : pattern;
    if (is_statement(pattern) || is_ellipsis(pattern)) {
        if (statements && occurs_in(finder.anchor, tokens))
            find_statements(&finder, statements, tokens);
    } else {
        for (const Node *code = scope->code.first; code != scope->code.end; code = code->next)
            find_expressions(&finder, code);
    }
    arena_free(&finder.machine.arena);
}

void pattern_find_type(Searcher *searcher, const Node *type_name, const SearchScope *scope,
                       Matches *found)
{
    Finder finder = {.scope = scope, .found = found};
    finder_begin(&finder, searcher);
    machine_start(&finder.machine, (Goal){step_typed, type_name, .code = scope->code.first},
                  &scope->bindings);
    while (machine_next(&finder.machine))
        keep(&finder, scope->span);
    arena_free(&finder.machine.arena);
}
