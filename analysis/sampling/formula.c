/* Expressions. */
#include "analysis/sampling/runner.h"

#include "analysis/body/reader.h"
#include "analysis/library.h"
#include "analysis/loops/scope.h"
#include "ast/fold.h"

#include <math.h>

enum { MAX_ARGUMENTS = 12 };

static const char pure_families[] = "sqrt cbrt log log2 log10 log1p exp exp2 expm1 pow sin cos tan "
                                    "asin acos atan atan2 sinh cosh tanh erf erfc hypot fmod "
                                    "fabs floor ceil trunc round rint nearbyint copysign fmin fmax";

static Quantity *small_number(Runner *runner, const Type *type, uint64_t value)
{
    return quantity_cast(runner->graph, type,
                         quantity_integer(runner->graph, type_basic(BASIC_INT), value));
}

/* A harmless number, wherever the program would not get this far. */
static Quantity *where_reached(Runner *runner, Quantity *value, uint64_t harmless)
{
    Quantity *is_reached =
        condition_both(runner->graph, runner->trial->retry.is_accepted, runner->path);
    return quantity_choice(runner->graph, is_reached, value,
                           small_number(runner, value->type, harmless));
}

static Quantity *run_number(Runner *runner, const Node *node)
{
    Quantity *value = run_expression(runner, node);
    return number_type(value->type) ? value : runner_fail(runner);
}

Quantity *run_condition(Runner *runner, const Node *node)
{
    return condition_of(runner->graph, run_number(runner, node));
}

Quantity *run_conversion(Runner *runner, const Type *type, Quantity *value)
{
    const Type *number = number_type(type);
    if (type->kind == TYPE_POINTER && !number_type(value->type))
        return value;
    if (!number || !number_type(value->type))
        return runner_fail(runner);
    /* Where the conversion is not made, the number may be out of range. */
    if (value->type->kind == TYPE_FLOATING && number->kind == TYPE_INTEGER &&
        value->kind != QUANTITY_CONSTANT)
        value = where_reached(runner, value, 0);
    return quantity_cast(runner->graph, number, value);
}

static Quantity *combine(Runner *runner, TokenKind op, Quantity *left, Quantity *right)
{
    if (!number_type(left->type) || !number_type(right->type))
        return runner_fail(runner);
    const bool shifts = op == TOKEN_SHIFT_LEFT || op == TOKEN_SHIFT_RIGHT;
    const Type *type =
        number_type(shifts ? type_promoted(left->type) : type_common(left->type, right->type));
    if (!type)
        return runner_fail(runner);
    const bool divides = (op == TOKEN_SLASH || op == TOKEN_PERCENT) && type_is_integer(type);
    right = quantity_cast(runner->graph, type, right);
    if ((shifts || divides) && !(is_natural(right) && right->bits))
        right = where_reached(runner, right, 1);
    return quantity_binary(runner->graph, op, quantity_cast(runner->graph, type, left), right);
}

/* C leaves the order of operands open, so in `draw() - draw()` only the compiler knows which draw
 * is which. `others` gathers what the operands so far have touched. */
static Quantity *run_operand(Runner *runner, const Node *node, Touched *others)
{
    const Touched before = runner->touched;
    runner->touched = (Touched){0};
    Quantity *value = run_expression(runner, node);
    const Touched own = runner->touched;
    if (own.written & (others->read | others->written) || own.read & others->written)
        runner_fail(runner);
    *others = (Touched){others->read | own.read, others->written | own.written};
    runner->touched = (Touched){before.read | own.read, before.written | own.written};
    return value;
}

static Quantity *run_arm(Runner *runner, Quantity *test, const Node *node, const Type *type)
{
    Quantity *path = runner->path;
    runner->path = condition_both(runner->graph, path, test);
    Quantity *value =
        type ? run_conversion(runner, type, run_number(runner, node)) : run_condition(runner, node);
    runner->path = path;
    return value;
}

static Quantity *run_logic(Runner *runner, const Node *node)
{
    Quantities *graph = runner->graph;
    const bool is_and = node->op == TOKEN_AND;
    Quantity *left = run_condition(runner, node->binary.left);
    Quantity *decided = is_and ? condition_not(graph, left) : left;
    const Contents before = runner->trial->contents;
    Quantity *right =
        run_arm(runner, is_and ? left : condition_not(graph, left), node->binary.right, NULL);
    merge_contents(runner, decided, &before);
    return quantity_binary(graph, is_and ? TOKEN_AMPERSAND : TOKEN_BAR, left, right);
}

static Quantity *run_binary(Runner *runner, const Node *node)
{
    if (node->op == TOKEN_AND || node->op == TOKEN_OR)
        return run_logic(runner, node);
    if (node->op == TOKEN_COMMA) {
        run_expression(runner, node->binary.left);
        return run_expression(runner, node->binary.right);
    }
    Touched touched = {0};
    Quantity *left = run_operand(runner, node->binary.left, &touched);
    return combine(runner, node->op, left, run_operand(runner, node->binary.right, &touched));
}

static Quantity *run_conditional(Runner *runner, const Node *node)
{
    if (!node->conditional.then || !number_type(node->type))
        return runner_fail(runner);
    Quantity *test = run_condition(runner, node->conditional.condition);
    const Contents before = runner->trial->contents;
    Quantity *then = run_arm(runner, test, node->conditional.then, node->type);
    const Contents after = runner->trial->contents;
    runner->trial->contents = before;
    Quantity *otherwise = run_arm(runner, condition_not(runner->graph, test),
                                  node->conditional.otherwise, node->type);
    merge_contents(runner, test, &after);
    return quantity_choice(runner->graph, test, then, otherwise);
}

static Quantity *run_assignment(Runner *runner, const Node *node)
{
    Touched touched = {0};
    Quantity *value = run_operand(runner, node->assign.value, &touched);
    const Touched before = runner->touched;
    runner->touched = (Touched){0};
    const Target target = run_target(runner, node->assign.target);
    if (node->op != TOKEN_ASSIGN)
        value = combine(runner, token_without_assign(node->op), read_target(runner, target), value);
    const Touched own = runner->touched;
    if (own.written & (touched.read | touched.written) || own.read & touched.written)
        runner_fail(runner);
    runner->touched = (Touched){before.read | own.read, before.written | own.written};
    return write_target(runner, target, value);
}

static Quantity *run_increment(Runner *runner, const Node *node)
{
    const Target target = run_target(runner, node->prefix.operand);
    Quantity *old = read_target(runner, target);
    Quantity *changed =
        write_target(runner, target,
                     combine(runner, node->op == TOKEN_INCREMENT ? TOKEN_PLUS : TOKEN_MINUS, old,
                             small_number(runner, type_basic(BASIC_INT), 1)));
    return node->kind == NODE_PREFIX ? changed : old;
}

static Quantity *run_unary(Runner *runner, const Node *node)
{
    if (node->op == TOKEN_NOT)
        return condition_not(runner->graph, run_condition(runner, node->unary.operand));
    Quantity *operand = run_conversion(runner, node->type, run_number(runner, node->unary.operand));
    return node->op == TOKEN_PLUS ? operand : quantity_unary(runner->graph, node->op, operand);
}

static Quantity *call_library(Runner *runner, const Node *call, Quantity **arguments, size_t count)
{
    const Type *type = number_type(call->type);
    const size_t arity = calls_family(call, "pow atan2 hypot fmod copysign fmin fmax") ? 2 : 1;
    if (!type || type->kind != TYPE_FLOATING || count != arity ||
        !calls_family(call, pure_families) ||
        !name_is(node_strip(call->call.callee)->name, library_name(call)))
        return runner_fail(runner);
    Quantity wanted = {QUANTITY_CALL, type, .name = library_name(call), .call = call,
                       .reached_if = runner->path};
    for (size_t i = 0; i < count; i++)
        wanted.operands[i] = run_conversion(runner, type, arguments[i]);
    if (runner->notes && calls_family(call, "pow") &&
        wanted.operands[1] == small_number(runner, type, 2))
        return quantity_binary(runner->graph, TOKEN_STAR, wanted.operands[0], wanted.operands[0]);
    if (!calls_family(call, "fmin fmax"))
        return quantity_intern(runner->graph, wanted);

    /* As a choice it needs no call. If the second is a NaN, the first wins. */
    Quantities *graph = runner->graph;
    Quantity *a = wanted.operands[0], *b = wanted.operands[1];
    Quantity *wins = quantity_binary(
        graph, calls_family(call, "fmin") ? TOKEN_LESS_EQUAL : TOKEN_GREATER_EQUAL, a, b);
    return quantity_choice(
        graph,
        quantity_binary(graph, TOKEN_BAR, wins, quantity_binary(graph, TOKEN_NOT_EQUAL, b, b)), a,
        b);
}

static Quantity *run_any_call(Runner *runner, const Node *call)
{
    Quantity *arguments[MAX_ARGUMENTS] = {0};
    size_t count = 0;
    Touched touched = {0};
    FOR_EACH_ITEM(argument, call->call.arguments) {
        if (count == MAX_ARGUMENTS)
            return runner_fail(runner);
        arguments[count++] = run_operand(runner, argument, &touched);
    }
    if (runner->has_failed || runner->wants_constant)
        return runner_fail(runner);
    return *library_name(call) ? call_library(runner, call, arguments, count)
                               : run_call(runner, call, arguments, count);
}

static Quantity *run_literal(Runner *runner, const Node *node)
{
    const Type *type = number_type(node->type);
    int64_t whole = 0;
    double real = 0;
    if (!type || node->setting)
        return runner_fail(runner);
    if (type_is_integer(type) && fold_integer(node, &whole))
        return quantity_integer(runner->graph, type, (uint64_t)whole);
    return type->kind == TYPE_FLOATING && fold_real(node, &real) && isfinite(real)
               ? quantity_real(runner->graph, type, real)
               : runner_fail(runner);
}

static Quantity *run_name(Runner *runner, const Node *node)
{
    const Symbol *symbol = node->symbol;
    if (symbol && symbol->kind == SYMBOL_ENUMERATOR)
        return enumerator_constancy(runner->file, symbol) == CONSTANT_DERIVED
                   ? runner_fail(runner)
                   : run_literal(runner, node);
    Quantity *fixed = fixed_value(runner, symbol);
    return fixed ? fixed : read_target(runner, run_target(runner, node));
}

static Quantity *run_setting(Runner *runner, const Node *node, const NamedConstant *macro)
{
    const Type *type = number_type(node->type);
    if (!type ||
        (runner->function && !is_defined_at(runner->analysis, runner->loop, runner->file, node)))
        return runner_fail(runner);
    return quantity_intern(runner->graph,
                           (Quantity){QUANTITY_SETTING, type, .name = macro->name->text});
}

static Quantity *run_address(Runner *runner, const Node *node)
{
    Cell *cell = run_target(runner, node->address.operand).cell;
    return cell ? quantity_intern(runner->graph,
                                  (Quantity){QUANTITY_ADDRESS, type_unknown(), .cell = cell})
                : runner_fail(runner);
}

Quantity *run_expression(Runner *runner, const Node *node)
{
    if (!runner_goes_on(runner))
        return runner_fail(runner);
    const NamedConstant *macro = unit_named_constant(runner->file->unit, node);
    if (macro && macro->is_overridable)
        return run_setting(runner, node, macro);
    Quantity *pointer = runner->notes ? run_pointer(runner, node) : NULL;
    if (pointer)
        return pointer;
    switch (node->kind) {
    case NODE_PAREN:
        return run_expression(runner, node->paren.inner);
    case NODE_NUMBER:
    case NODE_CHARACTER:
        return run_literal(runner, node);
    case NODE_IDENTIFIER:
        return run_name(runner, node);
    case NODE_INDEX:
    case NODE_DEREFERENCE:
    case NODE_MEMBER:
        return read_target(runner, run_target(runner, node));
    case NODE_ADDRESS:
        return run_address(runner, node);
    case NODE_CAST:
        if (node->type->kind == TYPE_VOID)
            return run_expression(runner, node->cast.operand);
        return run_conversion(runner, node->type, run_number(runner, node->cast.operand));
    case NODE_COMPOUND_LITERAL:
        return run_initializer(runner, node->type, node->compound_literal.initializer);
    case NODE_UNARY:
        return run_unary(runner, node);
    case NODE_BINARY:
        return run_binary(runner, node);
    case NODE_CONDITIONAL:
        return run_conditional(runner, node);
    case NODE_ASSIGN:
        return run_assignment(runner, node);
    case NODE_PREFIX:
    case NODE_POSTFIX:
        return run_increment(runner, node);
    case NODE_CALL:
        return run_any_call(runner, node);
    default:
        return runner_fail(runner);
    }
}
