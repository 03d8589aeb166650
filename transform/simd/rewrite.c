#include "transform/simd/rewrite.h"

#include "analysis/expression.h"
#include "analysis/proof.h"
#include "ast/print.h"
#include "transform/editable.h"

#include <string.h>

const Node *sole_expression(const Node *statement)
{
    const Node *sole = statement ? sole_statement(statement) : NULL;
    return sole && sole->kind == NODE_EXPRESSION_STATEMENT
               ? node_strip(sole->expression_statement.expression)
               : NULL;
}

static bool is_floating_sum(const Loop *loop, const Symbol *variable)
{
    FOR_EACH(const SharedScalar, scalar, loop->proof->scalars)
        if (scalar->variable == variable && scalar->reduction == REDUCE_SUM)
            return variable->type->kind == TYPE_FLOATING;
    return false;
}

/* The e of `s += e`, `s -= e`, `s = s + e` or `s = s - e`; else NULL. */
static const Node *added_term(const Node *update, bool *subtracts)
{
    const Node *value = node_strip(update->assign.value);
    *subtracts = update->op == TOKEN_MINUS_ASSIGN;
    if (update->op == TOKEN_PLUS_ASSIGN || update->op == TOKEN_MINUS_ASSIGN)
        return update->assign.value;
    *subtracts = is_binary(value, TOKEN_MINUS);
    return is_plain_assignment(update) && (*subtracts || is_binary(value, TOKEN_PLUS)) &&
                   node_equal(value->binary.left, update->assign.target)
               ? value->binary.right
               : NULL;
}

const Node *admit_conditional_sum(const Analysis *analysis, const Loop *loop, const Node *branch,
                                  Lanes *lanes)
{
    const Unit *unit = analysis->unit;
    const Node *update = sole_expression(branch->branch.then);
    if (!update || update->kind != NODE_ASSIGN)
        return NULL;
    ConditionalSum sum = {.sum = variable_of(update->assign.target)};
    const Node *term = added_term(update, &sum.subtracts);
    if (!term || !is_floating_sum(loop, sum.sum) ||
        !unit_editable(unit, branch->tokens, &sum.whole) ||
        !unit_editable(unit, branch->branch.condition->tokens, &sum.condition) ||
        !unit_editable(unit, term->tokens, &sum.term) ||
        memchr(source_bytes(unit->input->source, sum.whole.begin), '#', span_length(sum.whole)))
        return NULL;
    VEC_PUSH(analysis->arena, lanes->conditional_sums, sum);
    return term;
}

/* `image->rows[y]` is named after `rows`. */
static const char *last_name(const Node *lvalue)
{
    const Node *node = node_strip(lvalue);
    if (node->kind == NODE_INDEX || node->kind == NODE_DEREFERENCE)
        return last_name(node->kids[0]);
    return node->kind == NODE_IDENTIFIER || node->kind == NODE_MEMBER ? node->name->text : "value";
}

static bool is_name_taken(const Unit *unit, const Lanes *lanes, const char *name)
{
    FOR_EACH(const Invariant, other, lanes->invariants)
        if (strcmp(other->local, name) == 0)
            return true;
    return names_find(&unit->context->names, name) != NULL;
}

bool admit_invariant(const Unit *unit, const Node *read, Lanes *lanes)
{
    Arena *arena = unit->context->arena;
    Text text = text_new(arena);
    Invariant invariant = {0};
    if (!unit_editable(unit, read->tokens, &invariant.bytes) ||
        !print_as_written(&text, unit, read, ""))
        return false;
    invariant.text = text.bytes;
    FOR_EACH(const Invariant, other, lanes->invariants)
        if (strcmp(other->text, invariant.text) == 0)
            invariant.local = other->local;
    invariant.is_repeat = invariant.local != NULL;
    if (!invariant.is_repeat) {
        invariant.local = format_string(arena, "c2omp_same_%s", last_name(read));
        for (int attempt = 2; is_name_taken(unit, lanes, invariant.local); attempt++)
            invariant.local = format_string(arena, "c2omp_same_%s%d", last_name(read), attempt);
    }
    VEC_PUSH(arena, lanes->invariants, invariant);
    return true;
}

static bool is_number(const Type *type)
{
    return type->kind == TYPE_FLOATING || type->kind == TYPE_INTEGER;
}

/* The external definition of an `inline` function, in another file, has no vector versions. */
static bool is_inline_elsewhere(const Function *function)
{
    FOR_EACH_ITEM(specifier, function->node->function.specifiers)
        if (specifier->kind == NODE_KEYWORD && specifier->keyword == KEYWORD_INLINE)
            return function->symbol->storage != STORAGE_STATIC;
    return false;
}

/* A macro that is empty in this build, as in `API double f()`, may be `static` in the next. So the
 * function must start a line, after one that is blank or ends a comment or declaration. */
static bool starts_afresh(const Source *source, Position start)
{
    if (start == source->base)
        return false;
    const char *const first = source_bytes(source, source->base), *at = source_bytes(source, start);
    if (*--at != '\n')
        return false;
    while (at > first && strchr(" \t\r", at[-1]))
        at--;
    const char *line = at;
    while (line > first && line[-1] != '\n')
        line--;
    return line == at || strchr(";}/", at[-1]) || (starts_with(line, "//") && at[-1] != '\\');
}

bool can_declare_simd(const Function *function)
{
    const Unit *unit = function->file->unit;
    const Type *type = function->symbol->type;
    Position start = 0;
    FOR_EACH(const Type *const, parameter, type->parameters)
        if (!is_number(*parameter) || type_size(*parameter) > type_size(type->base))
            return false;
    return !is_macro_word(unit, "declare") && !is_macro_word(unit, "notinbranch") &&
           type->has_prototype && !type->is_variadic && is_number(type->base) &&
           !function->node->function.old_parameters && !is_inline_elsewhere(function) &&
           unit_editable_start(unit, function->node->tokens.begin, &start) &&
           starts_afresh(unit->input->source, start);
}
