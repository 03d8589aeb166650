#include "transform/proposal/loose_call.h"

#include "analysis/expression.h"
#include "ast/fold.h"
#include "transform/guest/guest.h"
#include "transform/kernel/conversion.h"
#include "transform/proposal/effects.h"

typedef struct {
    LooseMatch *match;
    LooseCall *call;
    const Name *function;
    VEC(Filled) arguments;
    Filled target; /* of `$X = kernel(...)`; else it has no text */
} Binder;

static const Type *type_of(const Binder *binder, Filled filled)
{
    return filled.code ? type_decayed(binder->match->arena, filled.code->type) : type_unknown();
}

/* Filling in the rule's call */

static void fill_arguments(Binder *binder, const Node *invocation)
{
    LooseMatch *match = binder->match;
    FOR_EACH_ITEM(argument, invocation->call.arguments) {
        if (argument->kind != NODE_ELLIPSIS || !argument->name) {
            const Filled filled = fill_expression(match, argument);
            VEC_PUSH(match->arena, binder->arguments, filled);
            continue;
        }
        FOR_EACH(Operand, operand, match->operands)
            if (operand->variable == argument->name)
                VEC_PUSH(match->arena, binder->arguments, fill_operand(match, operand));
    }
}

static void fill_target(Binder *binder, const Node *assignment)
{
    LooseMatch *match = binder->match;
    const Node *target = assignment->assign.target;
    Operand *operand = target->name ? operand_named(match, target->name->text) : NULL;
    const Symbol *initialized = match->replaced.initialized;
    if (operand)
        operand->is_set = true;
    if (initialized && operand && variable_of(operand->code) == initialized &&
        assignment->op == TOKEN_ASSIGN)
        return; /* the declaration does the assigning */
    binder->target = fill_expression(match, target);
    const Node *code = binder->target.code;
    if (!names_object(code) || code->type->kind == TYPE_ARRAY ||
        (code->type->qualifiers & QUALIFIER_CONST))
        refuse_match(match, "'%.40s' cannot be assigned", binder->target.text);
    binder->call->before =
        format_string(match->arena, "%s %s ", binder->target.text, token_spelling(assignment->op));
}

/* Choosing the element type */

static Conversion convert_argument(const Binder *binder, Filled argument, const Type *parameter)
{
    if (parameter->kind == TYPE_POINTER && argument.code &&
        is_null_constant(node_strip(argument.code)))
        return (Conversion){.fit = FIT_EXACT};
    return conversion_of(type_of(binder, argument), parameter);
}

/* What the kernel's result must become; NULL if it is not used. */
static const Type *wanted_result(const Binder *binder)
{
    const Replaced *replaced = &binder->match->replaced;
    if (binder->target.text)
        return type_of(binder, binder->target);
    return replaced->role == ROLE_VALUE ? type_unqualified(replaced->code.first->type) : NULL;
}

/* One bad fit outweighs many slight ones. */
static int64_t penalty(Fit fit)
{
    return fit == FIT_EXACT ? 0 : (int64_t)1 << (8 * fit);
}

static int64_t misfit(const Binder *binder, const KernelSignature *signature)
{
    const Type *wanted = wanted_result(binder);
    int64_t sum = wanted ? penalty(conversion_of(signature->result, wanted).fit) : 0;
    for (size_t i = 0; i < binder->arguments.count && i < signature->parameters.count; i++)
        sum += penalty(
            convert_argument(binder, binder->arguments.items[i], signature->parameters.items[i])
                .fit);
    return sum;
}

/* Of those that fit equally well, the first that the rule lists. NULL if none compiles. */
static const KernelSignature *choose_instance(const Binder *binder)
{
    const CompiledRule *rule = binder->match->rule;
    const StringVec elements = kernel_elements(binder->match->arena, rule->rule, rule->kernel_file);
    const KernelSignature *best = NULL;
    FOR_EACH(const char *const, element, elements) {
        const KernelSignature *signature =
            kernel_signature(binder->match->scene->analysis->unit->context, rule->kernel_file,
                             binder->function, *element);
        if (signature && (!best || misfit(binder, signature) < misfit(binder, best))) {
            best = signature;
            binder->call->element = *element;
        }
    }
    return best;
}

/* Adapting */

/* `what` is "argument 2, 'n'," or the like. Gives the cast that it needs. */
static const char *adapt(LooseMatch *match, Conversion conversion, const char *what,
                         const Type *given, const Type *wanted)
{
    Arena *arena = match->arena;
    const char *mismatch = format_string(arena, "%s is %s, where %s is wanted", what,
                                         type_in_words(arena, given), type_in_words(arena, wanted));
    if (conversion.fit == FIT_UNKNOWN)
        doubt_match(match, "the type of %s cannot be checked", what);
    else if (conversion.fit == FIT_IMPOSSIBLE)
        refuse_match(match, "%s", mismatch);
    else if (conversion.fit >= FIT_NARROWED)
        doubt_match(match, "%s", mismatch);
    if (!conversion.needs_cast)
        return "";
    if (wanted->kind == TYPE_POINTER)
        return "(void *)";
    return wanted->name ? format_string(arena, "(%s)", wanted->name) : "";
}

static bool holds_setting(const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (holds_setting(child))
            return true;
    return node->setting != NULL;
}

/* An integer that does not fit its parameter is left to the original code. */
static Conversion check_range(const Binder *binder, Filled argument, Conversion narrowing)
{
    Arena *arena = binder->match->arena;
    int64_t value = 0;
    if (!holds_setting(argument.code) && fold_integer(argument.code, &value) &&
        narrowing.least <= value && value <= narrowing.greatest)
        return (Conversion){.fit = FIT_SAFE};
    if (argument.has_effects)
        return narrowing;
    VEC_PUSH(arena, binder->call->ranges,
             (RangeCheck){argument.text, narrowing.least, narrowing.greatest});
    return (Conversion){FIT_SAFE, .needs_cast = true};
}

static const char *pass_argument(const Binder *binder, size_t number, const Type *parameter)
{
    Arena *arena = binder->match->arena;
    const Filled argument = binder->arguments.items[number];
    Conversion conversion = convert_argument(binder, argument, parameter);
    if (conversion.fit == FIT_NARROWED)
        conversion = check_range(binder, argument, conversion);
    const char *cast =
        adapt(binder->match, conversion,
              format_string(arena, "argument %zu ('%.40s')", number + 1, argument.text),
              type_of(binder, argument), parameter);
    return *cast ? format_string(arena, "%s%s", cast, filled_tightly(arena, argument))
                 : argument.text;
}

static void pass_arguments(const Binder *binder, const KernelSignature *signature)
{
    LooseMatch *match = binder->match;
    const size_t given = binder->arguments.count, wanted = signature->parameters.count;
    const char *counts =
        format_string(match->arena, "the call has %zu argument%s and '%s' takes %zu", given,
                      given == 1 ? "" : "s", binder->function->text, wanted);
    if (given < wanted)
        refuse_match(match, "%s", counts);
    if (given > wanted)
        doubt_match(match, "%s, so the rest are dropped", counts);
    for (size_t i = 0; i < given; i++) {
        if (i < wanted)
            VEC_PUSH(match->arena, binder->call->arguments,
                     pass_argument(binder, i, signature->parameters.items[i]));
        else if (binder->arguments.items[i].has_effects)
            refuse_match(match, "%s, and '%.40s' has side effects", counts,
                         binder->arguments.items[i].text);
    }
}

static bool is_lone_call(Stretch code)
{
    const Node *node = code.first;
    if (node->kind == NODE_EXPRESSION_STATEMENT)
        node = node_strip(node->expression_statement.expression);
    return code.first == code.last && node && node->kind == NODE_CALL;
}

/* The new expression must have the very type of the old one. */
static void give_value(const Binder *binder, const Type *given)
{
    LooseMatch *match = binder->match;
    LooseCall *call = binder->call;
    const Type *wanted = type_unqualified(match->replaced.code.first->type);
    const Conversion conversion = conversion_of(given, wanted);
    adapt(match, conversion, "the result", given, wanted);
    if (conversion.fit == FIT_EXACT && !conversion.needs_cast)
        return;
    const char *type = declare_plainly(match->arena, wanted, "");
    if (wanted->kind != TYPE_UNKNOWN &&
        (!type || (wanted->kind == TYPE_POINTER && !type_is_real(wanted->base))))
        refuse_match(match, "the result cannot be converted to %s",
                     type_in_words(match->arena, wanted));
    if (!type)
        return;
    call->before =
        format_string(match->arena, binder->target.text ? "(%s)(%s" : "(%s)%s", type, call->before);
    call->after = binder->target.text ? ")" : "";
}

static void take_result(const Binder *binder, const Type *result)
{
    LooseMatch *match = binder->match;
    const Type *wanted = wanted_result(binder);
    if (wanted && result->kind == TYPE_VOID) {
        refuse_match(match, "a result is needed, and '%s' gives none", binder->function->text);
        return;
    }
    if (!wanted && result->kind != TYPE_VOID && !is_lone_call(match->replaced.code))
        doubt_match(match, "the result of '%s' is dropped", binder->function->text);
    if (binder->target.text)
        binder->call->before = format_string(
            match->arena, "%s%s", binder->call->before,
            adapt(match, conversion_of(result, wanted), "the result", result, wanted));
    if (match->replaced.role == ROLE_VALUE)
        give_value(binder, binder->target.text ? wanted : result);
}

void bind_loose_call(LooseMatch *match, LooseCall *call)
{
    const Node *written = match->rule->call, *invocation = kernel_invocation(written);
    Binder binder = {match, call, .function = invocation->call.callee->name};
    call->before = call->after = "";
    if (written != invocation)
        fill_target(&binder, written);
    if (match->replaced.initialized && (written == invocation || binder.target.text))
        refuse_match(match, "it declares '%s', which the call does not set",
                     match->replaced.initialized->name->text);
    fill_arguments(&binder, invocation);
    const KernelSignature *signature = match->refusal ? NULL : choose_instance(&binder);
    if (!signature) {
        refuse_match(match, "its kernel does not define '%s'", binder.function->text);
        return;
    }
    pass_arguments(&binder, signature);
    take_result(&binder, signature->result);
}
