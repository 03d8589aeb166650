#include "analysis/running/keys.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/memory/alias.h"
#include "analysis/running/finder.h"

enum { MAX_TEMPORARIES = 8 };

/* One loop's side of a comparison. */
typedef struct {
    const Analysis *analysis;
    const Loop *loop;
    int temporaries; /* that have been looked through */
} Reading;

static bool is_in_every_iteration(const Loop *loop, const Node *node)
{
    const Node *step = step_holding(node), *body = loop_statement(loop);
    if (step->kind == NODE_INIT_DECLARATOR)
        step = step->parent;
    return (step == body || step->parent == body) && !loop->has_continue;
}

/* What the loop's one assignment of the variable gave it, earlier in the same iteration. */
static const Node *value_of_temporary(const Reading *reading, const Node *name)
{
    const Symbol *variable = variable_of(name);
    const Loop *loop = reading->loop;
    const Writes writes =
        variable ? writes_of(reading->analysis, variable, loop->node->tokens) : (Writes){0};
    if (writes.count != 1 || is_exposed(reading->analysis, variable))
        return NULL;
    const Node *node = writes.items[0].node;
    const bool declares = node->kind == NODE_INIT_DECLARATOR;
    const Node *set = declares ? node : consumer_of(node);
    const Node *value = declares                   ? node->init_declarator.initializer
                        : is_plain_assignment(set) ? set->assign.value
                                                   : NULL;
    return value && node_is_expression(value) && set->tokens.end <= name->tokens.begin &&
                   (declares || is_unconditional(set)) && is_in_every_iteration(loop, set) &&
                   (type_same(variable->type, value->type) ||
                    (type_is_integer(value->type) &&
                     type_same(variable->type, type_promoted(value->type))))
               ? value
               : NULL;
}

static const Node *resolve(Reading *reading, const Node *node)
{
    node = node_strip(node);
    const Node *value =
        reading->temporaries < MAX_TEMPORARIES ? value_of_temporary(reading, node) : NULL;
    reading->temporaries += value != NULL;
    return value ? resolve(reading, value) : node;
}

int64_t find_key_limit(const Analysis *analysis, const Loop *loop, const RunningSum *sum)
{
    const Node *key = resolve(&(Reading){analysis, loop, 0}, sum->entry->index.subscript);
    int64_t number = 0;
    if (sum->next)
        return 0;
    if (is_binary(key, TOKEN_AMPERSAND) && (read_fixed_number(key->binary.right, &number) ||
                                            read_fixed_number(key->binary.left, &number)))
        return number + 1;
    if (is_binary(key, TOKEN_PERCENT) && key->type->is_unsigned &&
        read_fixed_number(key->binary.right, &number))
        return number;
    return key->type->is_unsigned && key->type->bits == 8 ? 1 << 8 : 0;
}

/* Gives what is left of `key + 1` without the 1. */
static const Node *split_key(Reading *reading, const RunningSum *sum, int64_t *added)
{
    const Node *key = resolve(reading, sum->entry->index.subscript);
    if (is_binary(key, TOKEN_PLUS) && read_fixed_number(key->binary.right, added))
        return key->binary.left;
    *added = 0;
    return key;
}

static bool have_same_value(Reading *first, const Node *a, Reading *second, const Node *b)
{
    a = resolve(first, a);
    b = resolve(second, b);
    if (a->kind != b->kind || a->op != b->op || modified_operand(a))
        return false;
    const Symbol *variable = variable_of(a);
    if (variable == first->loop->header.index)
        return variable_of(b) == second->loop->header.index;
    if (variable && (count_writes(first->analysis, variable, first->loop->node->tokens) ||
                     count_writes(first->analysis, variable, second->loop->node->tokens)))
        return false;
    if (a->kind == NODE_SIZEOF || a->kind == NODE_STATEMENT_EXPRESSION ||
        a->kind == NODE_COMPOUND_LITERAL)
        return false;
    if (!a->kids[0] || !node_is_expression(a))
        return node_equal(a, b);
    for (int slot = 0; slot < MAX_KIDS; slot++) {
        const Node *x = a->kids[slot], *y = b->kids[slot];
        for (; x && y; x = x->next, y = y->next)
            if (!have_same_value(first, x, second, y))
                return false;
        if (x || y)
            return false;
    }
    return a->name == b->name;
}

static bool may_change_keys(const Analysis *analysis, const Loop *histogram,
                            const RunningSum *counts, const Targets *written)
{
    const Body *body = histogram->body;
    FOR_EACH(const Event, event, body->events) {
        const Access *read =
            event->kind == EVENT_ACCESS ? &body->accesses.items[event->access] : NULL;
        if (read && map_get(&counts->first_pass, event->origin) &&
            targets_may_meet(analysis->world, written, targets_of_access(analysis, read)))
            return true;
    }
    return false;
}

static bool sets_operand_of_keys(const Loop *histogram, const RunningSum *counts,
                                 const Symbol *variable)
{
    FOR_EACH(ScalarUse *const, use, histogram->body->scalars)
        FOR_EACH(const Node *const, name, (*use)->uses)
            if ((*use)->variable == variable && !(*use)->first_write &&
                map_get(&counts->first_pass, *name))
                return true;
    return false;
}

/* Is it sure to run to its end, and to leave the keys as they are? */
static bool is_harmless(const Analysis *analysis, const Loop *histogram, const RunningSum *counts,
                        const Node *node)
{
    const Node *target = node_strip(modified_operand(node));
    const Symbol *variable = target ? variable_holding(target) : NULL;
    const char *function = node->kind == NODE_CALL ? library_name(node) : "";
    const bool fills = is_one_of(function, "memcpy memmove memset") && node->call.arguments;
    const World *world = analysis->world;
    if (node->kind == NODE_RETURN || node->kind == NODE_GOTO || node->kind == NODE_LABEL ||
        node->kind == NODE_CASE || node->kind == NODE_ASM || node->kind == NODE_PRAGMA ||
        node->kind == NODE_UNPARSED || node->kind == NODE_BREAK || node->kind == NODE_CONTINUE ||
        (node->kind == NODE_CALL && !fills && !is_one_of(function, "malloc calloc")) ||
        (fills && may_change_keys(analysis, histogram, counts,
                                  targets_of_pointer(world, node->call.arguments))) ||
        (variable && sets_operand_of_keys(histogram, counts, variable)) ||
        (target && may_change_keys(analysis, histogram, counts,
                                   variable ? targets_of_variable(world, variable)
                                            : targets_of_lvalue(world, target))))
        return false;
    FOR_EACH_CHILD(child, node)
        if (!is_harmless(analysis, histogram, counts, child))
            return false;
    return true;
}

static bool updates_once_for_each_index(Arena *arena, const Loop *loop, const RunningSum *sum)
{
    int64_t step = 0;
    return !loop->body->has_own_counter && range_fixed_step(arena, loop->body->range, &step) &&
           (step == 1 || step == -1) && is_in_every_iteration(loop, sum->update);
}

static bool adds_one(const Node *update)
{
    int64_t number = 0;
    return update->op == TOKEN_INCREMENT ||
           (update->kind == NODE_ASSIGN && token_without_assign(update->op) == TOKEN_PLUS &&
            read_fixed_number(update->assign.value, &number) && number == 1);
}

bool counts_same_keys(const Analysis *analysis, const Loop *histogram, const RunningSum *counts,
                      const Loop *scatter, const RunningSum *cursors, int64_t *shift)
{
    if (counts->next || cursors->next || !adds_one(counts->update) ||
        !type_same(counts->total->type, cursors->total->type) ||
        !updates_once_for_each_index(analysis->arena, histogram, counts) ||
        !updates_once_for_each_index(analysis->arena, scatter, cursors) ||
        !type_same(histogram->header.index->type, scatter->header.index->type))
        return false;
    Reading first = {analysis, histogram, 0}, second = {analysis, scatter, 0};
    int64_t added = 0;
    const Node *counted = split_key(&first, counts, shift);
    const Node *key = split_key(&second, cursors, &added);
    *shift -= added;
    const Variations hidden = variations_in(analysis->unit->input, histogram->node->tokens.begin,
                                            scatter->node->tokens.end);
    if (hidden.begin != hidden.end || !have_same_value(&first, counted, &second, key))
        return false;
    for (const Node *between = histogram->node->next; between != scatter->node;
         between = between->next)
        if (!is_harmless(analysis, histogram, counts, between))
            return false;
    return !first_clause(scatter) ||
           is_harmless(analysis, histogram, counts, first_clause(scatter));
}
