/* Follows a cursor's value through the block that updates it, to the elements that it picks.
 *     at = next[k]; row[at] = i; value[at] = x; next[k]++;
 * Both elements lie at offset 0 from the cursor's old value; that of `out[--end[k]]` lies at -1. */
#include "analysis/expression.h"
#include "analysis/running/tracer.h"

enum { MAX_OFFSET = 4 };

static bool keeps_position(Tracer *tracer, const Type *type)
{
    if (is_pointer_cursor(tracer->sum))
        return type_same(type, tracer->sum->total->type);
    if (type->kind != TYPE_INTEGER || type->bits < 32)
        return false;
    tracer->sum->is_narrow |= type->bits < 64;
    return true;
}

static bool is_mention(const Tracer *tracer, const Node *node)
{
    return node->kind == tracer->sum->total->kind && node_equal(node, tracer->sum->total);
}

static bool is_key(const Tracer *tracer, const Node *node)
{
    return tracer->sum->entry && node_equal(node, tracer->sum->entry->index.subscript);
}

bool is_indexed_by_key(const Tracer *tracer, const Node *node)
{
    return node->kind == NODE_INDEX && is_key(tracer, node->index.subscript) &&
           stays_the_same(tracer->finder, node->index.base);
}

void note_key_use(Tracer *tracer)
{
    tracer->first_key_use = tracer->first_key_use ? tracer->first_key_use : tracer->statement;
    tracer->last_key_use = tracer->statement;
}

bool is_surely_evaluated(const Tracer *tracer, const Node *node)
{
    const Node *step = step_holding(node);
    return is_unconditional(node) &&
           (step->kind == NODE_INIT_DECLARATOR ? step->parent : step) == tracer->statement;
}

/* `start[k]` or `k * room`. A check will evaluate it for each key that the loop has. */
static bool read_origin(Tracer *tracer, const Node *node, Origin *origin)
{
    node = node_strip(node);
    if (origin->kind || tracer->may_have_left || !is_surely_evaluated(tracer, node))
        return false;
    if (is_indexed_by_key(tracer, node) && !is_mention(tracer, node) &&
        type_same(node->type, tracer->sum->total->type))
        *origin = (Origin){ORIGIN_TABLE, node};
    for (int side = 0; side < 2 && is_binary(node, TOKEN_STAR); side++)
        if (is_key(tracer, node->kids[side]) && stays_the_same(tracer->finder, node->kids[!side]) &&
            keeps_position(tracer, node->type))
            *origin = (Origin){ORIGIN_PITCH, node->kids[!side]};
    if (origin->kind == ORIGIN_TABLE)
        VEC_PUSH(tracer->finder->analysis->arena, tracer->sum->origin_reads, node);
    if (origin->kind)
        note_key_use(tracer);
    return origin->kind;
}

static bool read_step(Tracer *tracer, int64_t *step)
{
    const Node *update = tracer->sum->update;
    if (is_plain_assignment(update)) {
        Reach reach = {0};
        const bool moves = read_position(tracer, update->assign.value, &reach);
        *step = reach.offset;
        return moves && !reach.origin.kind;
    }
    const bool assigns = update->kind == NODE_ASSIGN;
    const TokenKind op = assigns ? token_without_assign(update->op) : update->op;
    *step = 1;
    if (assigns && !read_fixed_number(update->assign.value, step))
        return false;
    if (op == TOKEN_MINUS || op == TOKEN_DECREMENT)
        *step = -*step;
    return !assigns || op == TOKEN_PLUS || op == TOKEN_MINUS;
}

static bool read_sum(Tracer *tracer, const Node *node, Reach *reach)
{
    const bool adds = node->op == TOKEN_PLUS;
    const Node *other = node->binary.right;
    if (!read_position(tracer, node->binary.left, reach)) {
        if (!adds || !read_position(tracer, other, reach))
            return false;
        other = node->binary.left;
    }
    int64_t number = 0;
    if (!read_fixed_number(other, &number))
        return adds && read_origin(tracer, other, &reach->origin);
    reach->offset += adds ? number : -number;
    return reach->offset >= -MAX_OFFSET && reach->offset <= MAX_OFFSET;
}

bool read_position(Tracer *tracer, const Node *node, Reach *reach)
{
    node = node_strip(node);
    bool is_position = false;
    *reach = (Reach){0};
    if (node == tracer->sum->update) {
        is_position = node->kind == NODE_POSTFIX || read_step(tracer, &reach->offset);
    } else if (is_mention(tracer, node)) {
        is_position = true;
        reach->offset = tracer->has_moved ? tracer->sum->step : 0;
    } else if (node->kind == NODE_CAST) {
        is_position = read_position(tracer, node->cast.operand, reach);
    } else if (is_plain_assignment(node) && variable_of(node->assign.target)) {
        is_position = read_position(tracer, node->assign.value, reach);
    } else if (is_binary(node, TOKEN_PLUS) || is_binary(node, TOKEN_MINUS)) {
        is_position = read_sum(tracer, node, reach);
    }
    FOR_EACH(const Alias, alias, tracer->aliases)
        if (alias->variable == variable_of(node)) {
            is_position = true;
            *reach = alias->reach;
        }
    return is_position && keeps_position(tracer, node->type);
}

static int count_changes(const Finder *finder, const Symbol *variable)
{
    int count = 0;
    FOR_EACH(const Node *const, change, finder->changes)
        count += variable_holding(modified_operand(*change)) == variable;
    return count;
}

static void note_alias(Tracer *tracer, const Node *node)
{
    const bool declares = node->kind == NODE_INIT_DECLARATOR && node->parent == tracer->statement;
    const bool assigns = is_plain_assignment(node) && node != tracer->sum->update &&
                         is_surely_evaluated(tracer, node);
    if (!declares && !assigns)
        return;
    const Node *value = declares ? node->init_declarator.initializer : node->assign.value;
    Alias alias = {.variable = declares ? node->symbol : variable_of(node->assign.target)};
    if (alias.variable && value && node_is_expression(value) &&
        count_changes(tracer->finder, alias.variable) == (int)assigns &&
        read_position(tracer, value, &alias.reach))
        VEC_PUSH(tracer->finder->analysis->arena, tracer->aliases, alias);
}

/* In the order of evaluation, where C gives one. */
static void trace(Tracer *tracer, const Node *node)
{
    RunningSum *sum = tracer->sum;
    int64_t step = 0;
    if (is_mention(tracer, node)) {
        VEC_PUSH(tracer->finder->analysis->arena, sum->mentions, node);
        note_key_use(tracer);
        return;
    }
    note_slot(tracer, node);
    if (node->kind == NODE_BREAK || node->kind == NODE_CONTINUE)
        tracer->may_have_left |= tracer->first_key_use != NULL;
    note_alias(tracer, node);
    if (node == sum->update && read_step(tracer, &step) && (step == 1 || step == -1)) {
        sum->step = (int)step;
        tracer->may_skip_update |= tracer->may_have_left;
    }
    FOR_EACH_CHILD(child, node)
        trace(tracer, child);
    tracer->has_moved |= node == sum->update;
}

/* Might two mentions of next[k] be of different entries? The key may also be read through a pointer
 * to one of the iteration's own variables. */
static bool does_key_change(const Tracer *tracer)
{
    const Finder *finder = tracer->finder;
    FOR_EACH(const Node *const, change, finder->changes) {
        const Symbol *variable = variable_holding(modified_operand(*change));
        if (variable && (*change)->tokens.begin >= tracer->first_key_use->tokens.begin &&
            (*change)->tokens.end <= tracer->last_key_use->tokens.end &&
            (count_mentions(tracer->sum->entry, variable) ||
             (is_declared_in(variable, finder->loop->node->tokens) &&
              is_exposed(finder->analysis, variable))))
            return true;
    }
    return false;
}

bool are_mentions_plain(const RunningSum *sum)
{
    FOR_EACH(const Node *const, mention, sum->mentions) {
        const Node *user = consumer_of(*mention);
        if (user->kind == NODE_ADDRESS ||
            (user != sum->update && node_strip(modified_operand(user)) == *mention))
            return false;
    }
    return true;
}

bool trace_cursor(const Finder *finder)
{
    RunningSum *sum = finder->sum;
    Tracer tracer = {.finder = finder, .sum = sum};
    if (!keeps_position(&tracer, sum->total->type))
        return false;
    const Node *own = step_holding(sum->update);
    if (own->kind == NODE_INIT_DECLARATOR)
        own = own->parent;
    const bool has_company = own->parent->kind == NODE_BLOCK;
    for (tracer.statement = has_company ? own->parent->block.items : own; tracer.statement;
         tracer.statement = has_company ? tracer.statement->next : NULL) {
        /* A jump to it could pass by the update, or by what sets an alias. */
        tracer.may_skip_update |= tracer.statement->kind == NODE_CASE;
        trace(&tracer, tracer.statement);
    }
    if (!tracer.first_key_use)
        return false;
    sum->key_uses =
        (TokenRange){tracer.first_key_use->tokens.begin, tracer.last_key_use->tokens.end};
    return sum->step && !tracer.may_skip_update && are_mentions_plain(sum) &&
           !(sum->entry && does_key_change(&tracer));
}
