/* Follows a cursor's value through the block that updates it, to the elements that it picks.
 *     at = next[k]; row[at] = i; value[at] = x; next[k]++;
 * Both elements lie at offset 0 from the cursor's old value; that of `out[--end[k]]` lies at -1. */
#include "analysis/expression.h"
#include "analysis/running/finder.h"
#include "ast/fold.h"

enum { MAX_OFFSET = 4 };

/* A variable that is set once, to the cursor's old value plus an offset. */
typedef struct {
    const Symbol *variable;
    int64_t offset;
} Alias;

typedef struct {
    const Finder *finder;
    RunningSum *sum;
    VEC(Alias) aliases;
    const Node *first_mention, *last_mention;
    bool has_moved; /* the update lies behind */
    bool may_skip_update;
} Tracer;

static bool read_small_number(const Node *node, int64_t *number)
{
    node = node_strip(node);
    return node->kind == NODE_NUMBER && !node->setting && type_is_integer(node->type) &&
           fold_integer(node, number) && *number >= 0 && *number <= MAX_OFFSET;
}

static bool keeps_position(Tracer *tracer, const Type *type)
{
    if (type->kind != TYPE_INTEGER || type->bits < 32)
        return false;
    tracer->sum->is_narrow |= type->bits < 64;
    return true;
}

static bool is_mention(const Tracer *tracer, const Node *node)
{
    return node->kind == tracer->sum->total->kind && node_equal(node, tracer->sum->total);
}

static bool read_position(Tracer *tracer, const Node *node, int64_t *offset);

static bool read_step(Tracer *tracer, int64_t *step)
{
    const Node *update = tracer->sum->update;
    if (is_plain_assignment(update))
        return read_position(tracer, update->assign.value, step);
    const bool assigns = update->kind == NODE_ASSIGN;
    const TokenKind op = assigns ? token_without_assign(update->op) : update->op;
    *step = 1;
    if (assigns && !read_small_number(update->assign.value, step))
        return false;
    if (op == TOKEN_MINUS || op == TOKEN_DECREMENT)
        *step = -*step;
    return !assigns || op == TOKEN_PLUS || op == TOKEN_MINUS;
}

static bool read_sum(Tracer *tracer, const Node *node, int64_t *offset)
{
    int64_t number = 0;
    const bool adds = node->op == TOKEN_PLUS;
    const Node *left = node->binary.left, *right = node->binary.right;
    if (!(read_small_number(right, &number) && read_position(tracer, left, offset)) &&
        !(adds && read_small_number(left, &number) && read_position(tracer, right, offset)))
        return false;
    *offset += adds ? number : -number;
    return *offset >= -MAX_OFFSET && *offset <= MAX_OFFSET;
}

/* Is the value the cursor's old one plus a constant? */
static bool read_position(Tracer *tracer, const Node *node, int64_t *offset)
{
    node = node_strip(node);
    bool is_position = false;
    *offset = 0;
    if (node == tracer->sum->update) {
        is_position = node->kind == NODE_POSTFIX || read_step(tracer, offset);
    } else if (is_mention(tracer, node)) {
        is_position = true;
        *offset = tracer->has_moved ? tracer->sum->step : 0;
    } else if (node->kind == NODE_CAST) {
        is_position = read_position(tracer, node->cast.operand, offset);
    } else if (is_plain_assignment(node) && variable_of(node->assign.target)) {
        is_position = read_position(tracer, node->assign.value, offset);
    } else if (is_binary(node, TOKEN_PLUS) || is_binary(node, TOKEN_MINUS)) {
        is_position = read_sum(tracer, node, offset);
    }
    FOR_EACH(const Alias, alias, tracer->aliases)
        if (alias->variable == variable_of(node)) {
            is_position = true;
            *offset = alias->offset;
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

static void note_alias(Tracer *tracer, const Node *node, const Node *statement)
{
    const bool declares = node->kind == NODE_INIT_DECLARATOR && node->parent == statement;
    const bool assigns = is_plain_assignment(node) && node != tracer->sum->update &&
                         is_unconditional(node) && step_holding(node) == statement;
    if (!declares && !assigns)
        return;
    const Node *value = declares ? node->init_declarator.initializer : node->assign.value;
    Alias alias = {.variable = declares ? node->symbol : variable_of(node->assign.target)};
    if (alias.variable && value && node_is_expression(value) &&
        count_changes(tracer->finder, alias.variable) == (int)assigns &&
        read_position(tracer, value, &alias.offset))
        VEC_PUSH(tracer->finder->analysis->arena, tracer->aliases, alias);
}

static bool is_written(const Node *element)
{
    const Node *part = element, *user = consumer_of(part);
    while ((user->kind == NODE_MEMBER && user->op == TOKEN_DOT) ||
           (user->kind == NODE_INDEX && part->type->kind == TYPE_ARRAY)) {
        part = user;
        user = consumer_of(part);
    }
    return node_strip(modified_operand(user)) == part;
}

/* In the order of evaluation, where C gives one. */
static void trace(Tracer *tracer, const Node *node, const Node *statement)
{
    Arena *arena = tracer->finder->analysis->arena;
    RunningSum *sum = tracer->sum;
    CursorSlot slot = {.element = node};
    int64_t step = 0;
    if (is_mention(tracer, node)) {
        VEC_PUSH(arena, sum->mentions, node);
        tracer->first_mention = tracer->first_mention ? tracer->first_mention : statement;
        tracer->last_mention = statement;
        return;
    }
    if (node->kind == NODE_INDEX && stays_the_same(tracer->finder, node->index.base) &&
        read_position(tracer, node->index.subscript, &slot.offset)) {
        VEC_PUSH(arena, sum->slots, slot);
        sum->fills_slots |= is_written(node);
    }
    if (node->kind == NODE_BREAK || node->kind == NODE_CONTINUE)
        tracer->may_skip_update |= tracer->first_mention && !tracer->has_moved;
    note_alias(tracer, node, statement);
    if (node == sum->update && read_step(tracer, &step) && (step == 1 || step == -1))
        sum->step = (int)step;
    FOR_EACH_CHILD(child, node)
        trace(tracer, child, statement);
    tracer->has_moved |= node == sum->update;
}

/* Might two mentions of next[k] be of different entries? */
static bool does_key_change(const Tracer *tracer)
{
    FOR_EACH(const Node *const, change, tracer->finder->changes) {
        const Symbol *variable = variable_holding(modified_operand(*change));
        if (variable && (*change)->tokens.begin >= tracer->first_mention->tokens.begin &&
            (*change)->tokens.end <= tracer->last_mention->tokens.end &&
            count_mentions(tracer->sum->entry, variable))
            return true;
    }
    return false;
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
    if (own->parent->kind == NODE_BLOCK)
        FOR_EACH_ITEM(statement, own->parent->block.items) {
            /* A jump to it could pass by the update, or by what sets an alias. */
            tracer.may_skip_update |= statement->kind == NODE_CASE;
            trace(&tracer, statement, statement);
        }
    else
        trace(&tracer, own, own);
    return sum->step && tracer.first_mention && !tracer.may_skip_update &&
           !(sum->entry && does_key_change(&tracer));
}
