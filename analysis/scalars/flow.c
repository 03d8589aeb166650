#include "analysis/scalars/flow.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/scalars/usage.h"
#include "support/algorithms/sorted.h"

#include <stdlib.h>

/* Ticks once for each event of the walk. */
typedef uint32_t Time;
#define END_OF_TIME UINT32_MAX

typedef struct {
    Time begin, end; /* of the repeated part */
    Time first_jump; /* the first break or continue, or 0 */
    Symbols always_assigned;
} LoopFlow;

/* A value stored at `from` may still be wanted at `to`, or until the end of `loop`. */
typedef struct {
    Time from, to;
    const LoopFlow *loop;
} Stretch;

typedef struct {
    Time time;
    bool has_value; /* false for a declaration with no initializer */
} Cover;

typedef struct {
    Cover cover;
    VEC(Stretch) stretches; /* in the end sorted by `from`, with `to` the latest so far */
} VariableFlow;

typedef struct {
    const Symbol *variable;
    Cover replaced;
    Time time;
} Change;

struct Flow {
    VariableFlow *variables; /* by symbol id */
    Cover *covers;           /* by the token of the read */
    Map loops;               /* from nodes to LoopFlow */
    Map marked;              /* the same for statements that follow a pragma */
    Map opaque_functions;    /* where anything may be read at any time */
};

typedef struct {
    Arena *arena;
    Flow *flow;
    const Unit *unit;
    const Node *function;
    Time now;
    Time last_label;       /* a jump may arrive here, so older covers count for nothing */
    VEC(Change) changes;   /* an undo log, for leaving branches */
    size_t switch_mark;    /* its length at the innermost switch */
    VEC(LoopFlow *) loops; /* those around this point */
    Map holds_label;
} Walk;

static void visit(Walk *walk, const Node *node);

static void set_cover(Walk *walk, const Symbol *variable, Cover cover)
{
    Cover *current = &walk->flow->variables[variable->id].cover;
    VEC_PUSH(walk->arena, walk->changes, (Change){variable, *current, ++walk->now});
    *current = cover;
}

static void undo_to(Walk *walk, size_t mark)
{
    while (walk->changes.count > mark) {
        const Change *change = &walk->changes.items[--walk->changes.count];
        walk->flow->variables[change->variable->id].cover = change->replaced;
    }
}

/* Code that may not run covers nothing after it. */
static void visit_optional(Walk *walk, const Node *node)
{
    const size_t mark = walk->changes.count;
    visit(walk, node);
    undo_to(walk, mark);
}

/* The outermost loop around this point that began after `time`. */
static const LoopFlow *outermost_since(const Walk *walk, Time time)
{
    size_t low = 0, high = walk->loops.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (walk->loops.items[middle]->begin < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low < walk->loops.count ? walk->loops.items[low] : NULL;
}

static void visit_read(Walk *walk, const Node *read)
{
    VariableFlow *variable = &walk->flow->variables[read->symbol->id];
    Cover cover = variable->cover;
    Stretch stretch = {cover.time, ++walk->now, outermost_since(walk, cover.time)};
    if (cover.time < walk->last_label) {
        cover = (Cover){0};
        stretch = (Stretch){0, END_OF_TIME, NULL};
    }
    walk->flow->covers[read->tokens.begin] = cover;
    VEC_PUSH(walk->arena, variable->stretches, stretch);
}

static void visit_modification(Walk *walk, const Node *node)
{
    const Symbol *variable = variable_of(modified_operand(node));
    if (!variable || !is_plain_assignment(node))
        visit(walk, modified_operand(node));
    if (node->kind == NODE_ASSIGN)
        visit(walk, node->assign.value);
    if (variable)
        set_cover(walk, variable, (Cover){walk->now + 1, true});
}

/* What both arms assign is covered afterwards, from the start of the first. */
static void visit_arms(Walk *walk, const Node *then, const Node *otherwise)
{
    const size_t mark = walk->changes.count;
    const Time start = ++walk->now;
    visit(walk, then);
    Symbols assigned = {0};
    for (size_t i = mark; otherwise && i < walk->changes.count; i++)
        if (walk->changes.items[i].replaced.time < start)
            VEC_PUSH(walk->arena, assigned, walk->changes.items[i].variable);
    undo_to(walk, mark);

    visit(walk, otherwise);
    size_t kept = 0;
    FOR_EACH(const Symbol *, variable, assigned)
        if (walk->flow->variables[(*variable)->id].cover.time >= start)
            assigned.items[kept++] = *variable;
    undo_to(walk, mark);
    for (size_t i = 0; i < kept; i++)
        set_cover(walk, assigned.items[i], (Cover){start, true});
}

static void visit_loop(Walk *walk, const Node *node, const Node *test, const Node *body,
                       const Node *last)
{
    LoopFlow *loop = ARENA_NEW(walk->arena, LoopFlow);
    map_set(walk->arena, &walk->flow->loops, node, loop);
    if (map_get(&walk->holds_label, node))
        walk->last_label = ++walk->now; /* the back edge brings that jump here too */
    loop->begin = ++walk->now;
    VEC_PUSH(walk->arena, walk->loops, loop);

    const size_t mark = walk->changes.count;
    visit(walk, test);
    visit(walk, body);
    for (size_t i = mark; i < walk->changes.count; i++) {
        const Change *change = &walk->changes.items[i];
        if (change->replaced.time < loop->begin &&
            (!loop->first_jump || change->time < loop->first_jump))
            VEC_PUSH(walk->arena, loop->always_assigned, change->variable);
    }
    undo_to(walk, mark); /* `continue` skips the body's assignments */
    visit_optional(walk, last);

    walk->loops.count--;
    loop->end = ++walk->now;
}

static void visit_switch(Walk *walk, const Node *node)
{
    visit(walk, node->selection.condition);
    const size_t outer_mark = walk->switch_mark;
    walk->switch_mark = walk->changes.count;
    visit_optional(walk, node->selection.body);
    walk->switch_mark = outer_mark;
}

/* A case label deeper in its switch, as in Duff's device, is as bad as any other label. */
static bool is_wild_label(const Node *node)
{
    if (node->kind != NODE_CASE)
        return node->kind == NODE_LABEL;
    const Node *holder = node->parent;
    return holder->kind != NODE_SWITCH && holder->parent->kind != NODE_SWITCH;
}

static void visit_jump(Walk *walk, const Node *jump)
{
    const Node *target = jump_target(jump);
    LoopFlow *loop = target ? map_get(&walk->flow->loops, target) : NULL;
    if (loop && !loop->first_jump)
        loop->first_jump = ++walk->now;
}

/* setjmp() returns twice, and an undeclared name may be a macro that reads any variable. */
static bool hides_reads(const Walk *walk, const Node *name)
{
    const Symbol *symbol = name->symbol;
    if (!symbol || (symbol->is_implicit && !starts_with(name->name->text, "__builtin_")))
        return walk->unit->input->has_missing_header;
    return symbol->kind == SYMBOL_FUNCTION &&
           is_one_of(name->name->text,
                     "setjmp _setjmp sigsetjmp __sigsetjmp __builtin_setjmp getcontext vfork");
}

static void visit_identifier(Walk *walk, const Node *node)
{
    if (variable_of(node))
        visit_read(walk, node);
    else if (hides_reads(walk, node))
        map_set(walk->arena, &walk->flow->opaque_functions, walk->function, node);
}

static void visit_children(Walk *walk, const Node *node)
{
    FOR_EACH_CHILD(child, node)
        visit(walk, child);
}

static void visit_by_kind(Walk *walk, const Node *node)
{
    switch (node->kind) {
    case NODE_IDENTIFIER:
        visit_identifier(walk, node);
        break;
    case NODE_ASSIGN:
    case NODE_PREFIX:
    case NODE_POSTFIX:
        visit_modification(walk, node);
        break;
    case NODE_INIT_DECLARATOR:
        visit_children(walk, node);
        if (node->symbol && node->symbol->kind == SYMBOL_VARIABLE &&
            node->symbol->storage == STORAGE_AUTOMATIC)
            set_cover(walk, node->symbol,
                      (Cover){walk->now + 1, node->init_declarator.initializer != NULL});
        break;
    case NODE_BINARY:
        visit(walk, node->binary.left);
        (node->op == TOKEN_AND || node->op == TOKEN_OR ? visit_optional
                                                       : visit)(walk, node->binary.right);
        break;
    case NODE_CONDITIONAL:
        visit(walk, node->conditional.condition);
        visit_arms(walk, node->conditional.then, node->conditional.otherwise);
        break;
    case NODE_IF:
        visit(walk, node->branch.condition);
        visit_arms(walk, node->branch.then, node->branch.otherwise);
        break;
    case NODE_SWITCH:
        visit_switch(walk, node);
        break;
    case NODE_FOR:
        visit(walk, node->for_loop.init);
        visit_loop(walk, node, node->for_loop.condition, node->for_loop.body, node->for_loop.step);
        break;
    case NODE_WHILE:
        visit_loop(walk, node, node->while_loop.condition, node->while_loop.body, NULL);
        break;
    case NODE_DO:
        visit_loop(walk, node, NULL, node->do_loop.body, node->do_loop.condition);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        visit_jump(walk, node);
        break;
    case NODE_LABEL:
    case NODE_CASE:
        if (is_wild_label(node))
            walk->last_label = ++walk->now;
        else
            undo_to(walk, walk->switch_mark);
        break;
    case NODE_BLOCK:
    case NODE_EXPRESSION_STATEMENT:
    case NODE_DECLARATION:
    case NODE_PREFIXED:
    case NODE_PAREN:
    case NODE_CAST:
    case NODE_UNARY:
    case NODE_INDEX:
    case NODE_MEMBER:
    case NODE_DEREFERENCE:
    case NODE_STATEMENT_EXPRESSION:
        visit_children(walk, node);
        break;
    default:
        /* sizeof, typeof, _Generic and some builtins do not evaluate their operands. */
        FOR_EACH_CHILD(child, node)
            visit_optional(walk, child);
    }
}

static void visit(Walk *walk, const Node *node)
{
    if (!node)
        return;
    const TokenIndex begin = node->tokens.begin;
    if (!walk->unit->reads_openacc || node_is_expression(node) || !begin ||
        walk->unit->input->tokens.items[begin - 1].kind != TOKEN_PRAGMA) {
        visit_by_kind(walk, node);
        return;
    }
    LoopFlow *statement = ARENA_NEW(walk->arena, LoopFlow);
    map_set(walk->arena, &walk->flow->marked, node, statement);
    statement->begin = ++walk->now;
    visit_by_kind(walk, node);
    statement->end = ++walk->now;
}

static bool find_labels(Walk *walk, const Node *node)
{
    bool found = is_wild_label(node);
    FOR_EACH_CHILD(child, node)
        found |= find_labels(walk, child);
    if (found && node_is_loop(node))
        map_set(walk->arena, &walk->holds_label, node, node);
    return found;
}

static int compare_starts(const void *a, const void *b)
{
    const Time first = ((const Stretch *)a)->from, second = ((const Stretch *)b)->from;
    return (first > second) - (first < second);
}

static void sort_stretches(VariableFlow *variable)
{
    if (variable->stretches.count)
        qsort(variable->stretches.items, variable->stretches.count, sizeof(Stretch),
              compare_starts);
    Time latest = 0;
    FOR_EACH(Stretch, stretch, variable->stretches) {
        const Time end = stretch->loop ? stretch->loop->end : stretch->to;
        stretch->to = latest = end > latest ? end : latest;
    }
}

void find_flow(Analysis *analysis)
{
    Arena *arena = analysis->arena;
    const Unit *unit = analysis->unit;
    Flow *flow = analysis->flow = ARENA_NEW(arena, Flow);
    flow->variables = ARENA_ARRAY(arena, VariableFlow, unit->symbols.count);
    flow->covers = ARENA_ARRAY(arena, Cover, unit->input->tokens.count);
    Walk walk = {.arena = arena, .flow = flow, .unit = unit};
    FOR_EACH_ITEM(item, unit->root->unit.items) {
        if (item->kind != NODE_FUNCTION)
            continue;
        walk.function = item;
        walk.last_label = 0;
        find_labels(&walk, item);
        visit_optional(&walk, item);
    }
    for (size_t id = 0; id < unit->symbols.count; id++)
        sort_stretches(&flow->variables[id]);
}

static const LoopFlow *flow_of(const Analysis *analysis, const Loop *loop)
{
    return map_get(&analysis->flow->loops, loop->node);
}

static Time begin_of(const Analysis *analysis, const Loop *loop)
{
    return flow_of(analysis, loop->is_stretch ? loop->children.items[0] : loop)->begin;
}

static Time end_of(const Analysis *analysis, const Loop *loop)
{
    return flow_of(analysis, loop->is_stretch ? VEC_LAST(loop->children) : loop)->end;
}

bool sees_earlier_value(const Analysis *analysis, const Node *read, const Loop *loop)
{
    return analysis->flow->covers[read->tokens.begin].time < begin_of(analysis, loop);
}

bool is_set_before(const Analysis *analysis, const Node *read, const Loop *loop)
{
    return read->symbol->storage != STORAGE_AUTOMATIC ||
           (analysis->flow->covers[read->tokens.begin].has_value &&
            sees_earlier_value(analysis, read, loop));
}

static bool is_live_at(const Analysis *analysis, const Symbol *variable, const Node *function,
                       Time end)
{
    if (variable->storage >= STORAGE_STATIC || is_exposed(analysis, variable) ||
        map_get(&analysis->flow->opaque_functions, function))
        return true;
    const VariableFlow *flow = &analysis->flow->variables[variable->id];
    const size_t begun = COUNT_BELOW(flow->stretches, Stretch, from, end);
    return begun > 0 && flow->stretches.items[begun - 1].to > end;
}

bool is_live_after(const Analysis *analysis, const Symbol *variable, const Loop *loop)
{
    if (is_declared_in(variable, loop->node->tokens) && variable->storage == STORAGE_AUTOMATIC)
        return false;
    return is_live_at(analysis, variable, loop->function, end_of(analysis, loop));
}

bool sees_value_before_marked(const Analysis *analysis, const Node *read, const Node *statement)
{
    const LoopFlow *flow = map_get(&analysis->flow->marked, statement);
    return analysis->flow->covers[read->tokens.begin].time < flow->begin;
}

bool is_live_after_marked(const Analysis *analysis, const Symbol *variable, const Node *statement)
{
    const LoopFlow *flow = map_get(&analysis->flow->marked, statement);
    return is_live_at(analysis, variable, variable->function, flow->end);
}

bool is_always_assigned(const Analysis *analysis, const Symbol *variable, const Loop *loop)
{
    return symbols_have(&flow_of(analysis, loop)->always_assigned, variable);
}
