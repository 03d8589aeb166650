#include "matcher/nest/nest_rule.h"

#include "analysis/expression.h"

static bool names_term(const Node *node)
{
    const Name *function = node->kind == NODE_CALL ? node->call.callee->name : NULL;
    return function && is_one_of(function->text, "count start stride");
}

static RuleTerm read_named_term(const NestPattern *pattern, const Node *node)
{
    const Name *function = node->call.callee->name;
    const Node *first = node->call.arguments, *second = first ? first->next : NULL;
    const Name *subject = metavariable_of(first);
    const bool is_array = pattern_role(pattern, subject) == NEST_ARRAY;
    if (name_is(function, "count") && !second && pattern_loop(pattern, subject) >= 0)
        return (RuleTerm){TERM_COUNT, NULL, pattern_loop(pattern, subject)};
    if (name_is(function, "start") && !second && is_array)
        return (RuleTerm){TERM_START, subject, 0};
    const int loop = pattern_loop(pattern, metavariable_of(second));
    if (name_is(function, "stride") && is_array && second && !second->next && loop >= 0)
        return (RuleTerm){TERM_STRIDE, subject, loop};
    return (RuleTerm){0};
}

RuleTerm read_term(const NestPattern *pattern, const Node *node)
{
    if (names_term(node))
        return read_named_term(pattern, node);
    if (node->kind == NODE_ADDRESS) {
        const RuleTerm inner = read_term(pattern, node->address.operand);
        return inner.kind == TERM_SCALAR ? (RuleTerm){TERM_START, inner.subject, 0} : (RuleTerm){0};
    }
    const Name *name = node->kind == NODE_IDENTIFIER ? node->name : NULL;
    switch (pattern_role(pattern, name)) {
    case NEST_BOUND:
        return (RuleTerm){TERM_BOUND, name, 0};
    case NEST_VALUE:
        return (RuleTerm){TERM_VALUE, name, 0};
    case NEST_FUNCTION:
        return (RuleTerm){TERM_FUNCTION, name, 0};
    case NEST_ARRAY:
        return (RuleTerm){pattern_array(pattern, name)->rank ? TERM_START : TERM_SCALAR, name, 0};
    default:
        return (RuleTerm){0};
    }
}

bool same_term(RuleTerm a, RuleTerm b)
{
    return a.kind == b.kind && a.subject == b.subject && a.loop == b.loop;
}

bool holds_term(const NestPattern *pattern, const Node *node, RuleTerm wanted)
{
    const RuleTerm term = read_term(pattern, node);
    if (term.kind != TERM_NONE)
        return same_term(term, wanted);
    FOR_EACH_CHILD(child, node)
        if (holds_term(pattern, child, wanted))
            return true;
    return false;
}

bool call_uses_term(const CompiledRule *rule, const NestPattern *pattern, RuleTerm term)
{
    return holds_term(pattern, rule->call, term);
}

bool conditions_use_term(const CompiledRule *rule, const NestPattern *pattern, RuleTerm term)
{
    for (size_t i = 0; i < rule->rule->kernel.requirement_count; i++)
        if (rule->conditions[i] && holds_term(pattern, rule->conditions[i], term))
            return true;
    return false;
}

static bool holds_named_term(const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if ((names_term(child) && metavariable_of(child->call.arguments)) ||
            holds_named_term(child))
            return true;
    return false;
}

/* Only terms, literals, casts and operators: any other name might mean anything in a program. */
static const char *check_expression(Arena *arena, const NestPattern *pattern, const Node *node)
{
    if (read_term(pattern, node).kind != TERM_NONE || node->kind == NODE_TYPE_NAME)
        return NULL;
    if (names_term(node))
        return "expected count($INDEX), start($ARRAY) or stride($ARRAY, $INDEX), with the "
               "pattern's own metavariables";
    if (node->kind == NODE_IDENTIFIER)
        return format_string(arena,
                             pattern_loop(pattern, node->name) >= 0
                                 ? "the index %s has no value outside its loop"
                                 : "'%s' is no metavariable of the pattern",
                             node->name->text);
    if (modified_operand(node) || node->kind == NODE_CALL || node->kind == NODE_ELLIPSIS ||
        node->kind == NODE_STATEMENT_EXPRESSION)
        return "an argument or a condition may not assign, call or hold '...'";
    FOR_EACH_CHILD(child, node) {
        const char *problem = check_expression(arena, pattern, child);
        if (problem)
            return problem;
    }
    return NULL;
}

static bool names_bare(const Node *node, const Name *array)
{
    FOR_EACH_CHILD(child, node)
        if (!names_term(child) && (metavariable_of(child) == array || names_bare(child, array)))
            return true;
    return false;
}

/* A kernel that is given only the bounds of `for ($I = 1; $I < $N; $I++)` may well copy that loop,
 * and take $X for the address of element 0. */
static bool may_mistake_start(const CompiledRule *rule, const NestPattern *pattern,
                              const ArrayPattern *array)
{
    for (int i = 0; i < array->rank; i++) {
        const LoopPattern *loop = &pattern->loops[array->loops[i]];
        int64_t start = 0;
        const RuleTerm end = read_term(pattern, loop->end);
        const bool is_offset = pattern_integer(loop->start, &start)
                                   ? start != 0 && call_uses_term(rule, pattern, end)
                                   : call_uses_term(rule, pattern, read_term(pattern, loop->start));
        if (is_offset &&
            !call_uses_term(rule, pattern, (RuleTerm){TERM_COUNT, NULL, array->loops[i]}) &&
            names_bare(kernel_invocation(rule->call), array->name))
            return true;
    }
    return false;
}

static const char *check_arrays(Arena *arena, const CompiledRule *rule, const NestPattern *pattern)
{
    FOR_EACH(ArrayPattern *const, each, pattern->arrays) {
        const ArrayPattern *array = *each;
        const bool is_assigned = each == pattern->arrays.items && rule->call->kind == NODE_ASSIGN;
        if (!is_assigned && !call_uses_term(rule, pattern, (RuleTerm){TERM_START, array->name, 0}))
            return format_string(arena,
                                 array->rank
                                     ? "the call does not pass start(%s)"
                                     : "the call neither assigns to %s nor passes its address",
                                 array->name->text);
        if (may_mistake_start(rule, pattern, array))
            return format_string(arena,
                                 "a loop need not start at 0, so write start(%s): the kernel gets "
                                 "the address of the loop's first element, not of element 0",
                                 array->name->text);
        /* With no stride, rows are taken to be as long as the loop, which leaves no border. */
        for (int i = 0; i + 1 < array->rank; i++) {
            const RuleTerm stride = {TERM_STRIDE, array->name, array->loops[i]};
            FOR_EACH(const Offsets, mention, array->mentions)
                if (mention->of_loop[array->loops[i + 1]] && !call_uses_term(rule, pattern, stride))
                    return format_string(arena, "the call must pass stride(%s, %s)",
                                         array->name->text,
                                         pattern->loops[stride.loop].index->text);
        }
    }
    return NULL;
}

static const char *check_call(Arena *arena, const CompiledRule *rule, const NestPattern *pattern)
{
    if (rule->call->kind == NODE_ASSIGN &&
        read_term(pattern, rule->call->assign.target).kind != TERM_SCALAR)
        return "the call's result can go only to the pattern's target, if that has no subscript";
    FOR_EACH_ITEM(argument, kernel_invocation(rule->call)->call.arguments) {
        const char *problem = check_expression(arena, pattern, argument);
        if (problem)
            return problem;
    }
    return check_arrays(arena, rule, pattern);
}

/* The built-in rules are tested, and their kernels need not be parsed on each run. */
static const char *check_signature(Context *context, const CompiledRule *rule)
{
    const Node *invocation = kernel_invocation(rule->call);
    const Name *function = invocation->call.callee->name;
    const char *element = kernel_elements(context->arena, rule->rule, rule->kernel_file).items[0];
    const KernelSignature *signature =
        kernel_signature(context, rule->kernel_file, function, element);
    size_t count = 0;
    FOR_EACH_ITEM(argument, invocation->call.arguments)
        count++;
    if (count != signature->parameters.count)
        return format_string(context->arena, "the call has %zu arguments, but '%s' takes %zu",
                             count, function->text, signature->parameters.count);
    if (rule->call != invocation && !type_is_real(signature->result))
        return format_string(context->arena, "'%s' does not return a number", function->text);
    return NULL;
}

static const char *check_requirement(Context *context, const NestPattern *pattern,
                                     const Requirement *requirement, const Node *condition)
{
    Arena *arena = context->arena;
    if (condition)
        return check_expression(arena, pattern, condition);
    const char *subject = requirement->subject.text;
    const NestRole role = pattern_role(pattern, intern_string(&context->names, subject));
    if (role == NEST_NONE)
        return format_string(arena, "'%s' is no metavariable of the pattern", subject);
    if (requirement->kind == REQUIRE_TYPE && role == NEST_BOUND)
        return "a bound is an integer of no particular type";
    if (requirement->kind == REQUIRE_DISJOINT &&
        (role != NEST_ARRAY ||
         pattern_role(pattern, intern_string(&context->names, requirement->other)) != NEST_ARRAY))
        return "'disjoint' takes two arrays of the pattern";
    if (requirement->kind == REQUIRE_INVARIANT && (role == NEST_ARRAY || role == NEST_INDEX))
        return format_string(arena, "the pattern itself makes %s vary", subject);
    if (requirement->kind == REQUIRE_DEAD_AFTER && role != NEST_ARRAY && role != NEST_INDEX)
        return "'dead-after' takes an array or an index of the pattern";
    return NULL;
}

static bool report(Context *context, const RuleText *text, const char *problem)
{
    if (problem)
        diag_error(&context->diags, rule_text_span(context, text, 0), "%s", problem);
    return !problem;
}

static bool check_against(Context *context, const CompiledRule *rule, const NestPattern *pattern)
{
    const RuleKernel *kernel = &rule->rule->kernel;
    for (size_t i = 0; i < kernel->requirement_count; i++)
        if (!report(
                context, &kernel->requirements[i].subject,
                check_requirement(context, pattern, &kernel->requirements[i], rule->conditions[i])))
            return false;
    return report(context, &kernel->call, check_call(context->arena, rule, pattern));
}

static void collect_nests(Arena *arena, const CompiledFormula *formula, CompiledRule *rule)
{
    if (formula->formula->kind == FORMULA_EITHER) {
        for (size_t i = 0; i < formula->formula->operand_count && !rule->why_loose; i++)
            collect_nests(arena, &formula->operands[i], rule);
    } else if (formula->formula->kind == FORMULA_PATTERN) {
        const NestPattern *pattern = read_nest_pattern(arena, formula->pattern, &rule->why_loose);
        VEC_PUSH(arena, rule->nests, pattern);
    } else {
        rule->why_loose = "it uses other operators than 'pattern' and 'pattern-either'";
    }
}

bool compile_nest_rule(Context *context, CompiledRule *rule)
{
    const RuleText *call = &rule->rule->kernel.call;
    collect_nests(context->arena, rule->formula, rule);
    if (rule->why_loose) {
        rule->nests.count = 0;
        return !holds_named_term(kernel_invocation(rule->call)) ||
               report(context, call,
                      format_string(context->arena,
                                    "count(), start() and stride() need a strict pattern, which "
                                    "this is not: %s",
                                    rule->why_loose));
    }
    if (rule->rule->fix)
        return report(context, call,
                      "a rule cannot have both a 'fix' and a strict pattern with a 'kernel', whose "
                      "metavariables stand for no text");
    FOR_EACH(const NestPattern *const, pattern, rule->nests)
        if (!check_against(context, rule, *pattern))
            return false;
    return rule->is_builtin || report(context, call, check_signature(context, rule));
}

static bool seeks_loop(const CompiledFormula *formula)
{
    for (size_t i = 0; i < formula->formula->operand_count; i++)
        if (seeks_loop(&formula->operands[i]))
            return true;
    if (formula->formula->kind != FORMULA_PATTERN)
        return false;
    const Node *root = formula->pattern;
    return (root->kind == NODE_BLOCK && root->block.items ? root->block.items : root)->kind ==
           NODE_FOR;
}

void explain_loose_rules(Context *context, const Catalogue *catalogue)
{
    FOR_EACH(const CompiledRule, entry, *catalogue) {
        const Rule *rule = entry->rule;
        if (entry->why_loose && !rule->kernel.is_unproved && seeks_loop(entry->formula))
            diag_remark(&context->diags, rule->at,
                        format_string(context->arena,
                                      "rule '%s' is not strict, so it matches only text: %s",
                                      rule->id, entry->why_loose));
    }
}
