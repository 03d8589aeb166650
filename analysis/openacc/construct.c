#include "analysis/openacc/construct.h"

#include "analysis/openacc/bare_pointers.h"
#include "analysis/openacc/checks.h"
#include "analysis/openacc/device_type.h"
#include "analysis/openacc/implied.h"

typedef struct {
    AccConstructs *found;
    bool targets_device;
    const Node *function;
    const AccConstruct *innermost;
} Finder;

const AccConstruct *acc_around(const AccConstruct *construct, unsigned roles)
{
    do
        construct = construct->parent;
    while (construct && !acc_is(construct->directive, roles));
    return construct;
}

bool acc_governs(const AccConstruct *construct, const Node *node)
{
    return construct->statement && construct->pragma->tokens.end <= node->tokens.begin &&
           node->tokens.end <= construct->statement->tokens.end;
}

bool acc_refuse(const Analysis *analysis, const AccConstruct *construct, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = vformat_string(analysis->arena, format, arguments);
    va_end(arguments);
    diag_error(&analysis->unit->context->diags, construct->directive->span,
               "OpenACC directive '%s': %s", acc_directive_name(construct->directive->kind),
               message);
    return false;
}

bool acc_refuse_clause(const Analysis *analysis, const AccClause *clause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = vformat_string(analysis->arena, format, arguments);
    va_end(arguments);
    diag_error(&analysis->unit->context->diags, clause->span, "OpenACC clause '%s': %s",
               clause->name, message);
    return false;
}

/* What a pragma stands before, further pragmas aside; or NULL. */
static const Node *item_after(const Node *node)
{
    for (;;) {
        node = node->parent->kind == NODE_PREFIXED ? node->parent->prefixed.statement : node->next;
        if (node && node->kind == NODE_PREFIXED && node->prefixed.prefix->kind == NODE_PRAGMA)
            node = node->prefixed.prefix;
        if (!node || node->kind != NODE_PRAGMA)
            return node;
    }
}

static const Symbol *function_declared_by(const Node *item)
{
    if (item && item->kind == NODE_DECLARATION)
        item = item->declaration.declarators;
    return item && item->symbol && item->symbol->kind == SYMBOL_FUNCTION ? item->symbol : NULL;
}

/* Empty statements aside. NULL if there are more, or none. */
static const Node *only_item(const Node *block)
{
    const Node *only = NULL;
    FOR_EACH_ITEM(item, block->block.items) {
        if (item->kind == NODE_EXPRESSION_STATEMENT && !item->expression_statement.expression)
            continue;
        if (only)
            return NULL;
        only = item;
    }
    return only;
}

/* The `for` that is all of a loop's body, or NULL. */
static const Node *only_inner_loop(const Node *loop)
{
    const Node *body = loop->for_loop.body;
    while (body && body->kind == NODE_BLOCK)
        body = only_item(body);
    return body && body->kind == NODE_FOR ? body : NULL;
}

static bool bind_loops(AccConstructs *found, AccConstruct *construct)
{
    const Analysis *analysis = found->analysis;
    const AccClause *collapse = acc_clause(construct->directive, ACC_COLLAPSE),
                    *tile = acc_clause(construct->directive, ACC_TILE);
    const int64_t collapsed = collapse ? collapse->values.items[0].value : 1,
                  tiled = tile ? (int64_t)tile->values.count : 1,
                  depth = collapsed > tiled ? collapsed : tiled;
    const Node *node = construct->statement;
    for (int64_t level = 0; level < depth; level++, node = only_inner_loop(node)) {
        Loop *loop = node && node->kind == NODE_FOR ? analysis_loop(analysis, node) : NULL;
        if (!loop && level == 0)
            return acc_refuse(analysis, construct, "a 'for' loop must follow it");
        if (!loop)
            return acc_refuse_clause(analysis, collapsed > tiled ? collapse : tile,
                                     "it needs %lld 'for' loops with nothing between them",
                                     (long long)depth);
        VEC_PUSH(analysis->arena, construct->loops, loop);
        map_set(analysis->arena, &found->of_loop, loop, construct);
    }
    return true;
}

bool acc_has_one_gang(const AccConstruct *compute)
{
    const AccClause *gangs = compute ? acc_clause(compute->directive, ACC_NUM_GANGS) : NULL;
    const AccValue *count = gangs ? &gangs->values.items[0] : NULL;
    return count && count->is_constant && count->value == 1;
}

/* A loop that names no level may get any that is still free. */
static void read_parallelism(AccConstruct *construct)
{
    const AccDirective *directive = construct->directive;
    const AccConstruct *compute = construct->compute;
    const bool is_gang = acc_clause(directive, ACC_GANG),
               is_within_gang =
                   acc_clause(directive, ACC_WORKER) || acc_clause(directive, ACC_VECTOR);
    construct->may_span_gangs = is_gang || !is_within_gang;
    for (const AccConstruct *outer = acc_around(construct, ON_LOOP); outer && !is_gang;
         outer = acc_around(outer, ON_LOOP))
        construct->may_span_gangs &= !acc_clause(outer->directive, ACC_GANG);

    const bool is_in_turn = acc_clause(directive, ACC_SEQ) || acc_clause(directive, ACC_AUTO) ||
                            (compute && acc_is(compute->directive, ON_SERIAL)) ||
                            (is_gang && !is_within_gang && acc_has_one_gang(compute));
    /* In a `routine seq`, or in no routine at all, a bare `loop` has no level to take. */
    const bool is_so_by_default =
        compute ? acc_is(compute->directive, ON_PARALLEL) : is_gang || is_within_gang;
    construct->is_independent =
        !is_in_turn && (is_so_by_default || acc_clause(directive, ACC_INDEPENDENT));
}

static void add_construct(Finder *finder, const Node *pragma, const AccDirective *directive)
{
    Analysis *analysis = finder->found->analysis;
    while (finder->innermost && !acc_governs(finder->innermost, pragma))
        finder->innermost = finder->innermost->parent;
    AccConstruct *construct = ARENA_NEW(analysis->arena, AccConstruct);
    *construct =
        (AccConstruct){clauses_for_target(analysis->arena, directive, finder->targets_device),
                       pragma, .function = finder->function, .parent = finder->innermost};
    construct->compute =
        acc_is(directive, ON_COMPUTE) ? construct : acc_around(construct, ON_COMPUTE);
    if (acc_reach(directive->kind) <= APPLIES_TO_STATEMENT)
        construct->statement = item_after(pragma);
    if (acc_is(directive, ON_ROUTINE))
        construct->routine =
            directive->function ? directive->function : function_declared_by(item_after(pragma));
    if (!check_place(analysis, construct))
        return;
    if (acc_is(directive, ON_LOOP) && bind_loops(finder->found, construct))
        read_parallelism(construct);
    VEC_PUSH(analysis->arena, finder->found->all, construct);
    finder->innermost = construct;
}

static void visit(Finder *finder, const Node *node)
{
    const Unit *unit = finder->found->analysis->unit;
    const Node *outer = finder->function;
    const AccDirective *directive =
        node->kind == NODE_PRAGMA
            ? map_get(&unit->directives, &unit->input->tokens.items[node->tokens.begin])
            : NULL;
    if (directive && !unit->context->diags.failed)
        add_construct(finder, node, directive);
    if (node->kind == NODE_FUNCTION)
        finder->function = node;
    FOR_EACH_CHILD(child, node)
        visit(finder, child);
    finder->function = outer;
}

AccConstructs *find_constructs(Analysis *analysis, bool targets_device)
{
    const Diagnostics *diags = &analysis->unit->context->diags;
    AccConstructs *found = ARENA_NEW(analysis->arena, AccConstructs);
    found->analysis = analysis;
    visit(&(Finder){found, .targets_device = targets_device}, analysis->unit->root);
    FOR_EACH(AccConstruct *const, construct, found->all)
        if (!diags->failed)
            check_contents(found, *construct);
    FOR_EACH(AccConstruct *const, construct, found->all)
        if (!diags->failed && acc_is((*construct)->directive, ON_PARALLEL))
            imply_clauses(found, *construct);
    if (!diags->failed && targets_device)
        give_sections_to_array_parameters(found);
    return diags->failed ? NULL : found;
}

void dump_constructs(Text *out, const AccConstructs *constructs)
{
    const Sources *sources = &constructs->analysis->unit->context->sources;
    FOR_EACH(AccConstruct *const, each, constructs->all) {
        const AccConstruct *construct = *each;
        text_format(out, "line %-5u",
                    source_locate(sources, construct->directive->span.begin).line);
        for (const AccConstruct *outer = construct->parent; outer; outer = outer->parent)
            text_add(out, "  ");
        dump_acc_directive(out, construct->directive);
        if (construct->loops.count) {
            const Loop *loop = construct->loops.items[0];
            text_format(out, " -> %s", loop->id);
            FOR_EACH(const Assertion *const, fact, loop->assertions)
                text_format(out, ", %s", (*fact)->text);
        }
        text_add_char(out, '\n');
    }
}
