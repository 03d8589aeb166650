#include "transform/proposal/losses.h"

#include "analysis/expression.h"
#include "analysis/scalars/usage.h"
#include "ast/print.h"
#include "transform/proposal/effects.h"
#include "transform/proposal/facts.h"

typedef struct {
    LooseMatch *match;
    Analysis *analysis;
    TokenRange tokens;
    bool is_simple; /* it is one expression, which runs once */
    Map is_named;   /* the variables and functions that have a doubt already */
} Audit;

static bool is_new(Audit *audit, const Symbol *symbol)
{
    const bool is_new = !map_get(&audit->is_named, symbol);
    map_set(audit->match->arena, &audit->is_named, symbol, symbol);
    return is_new;
}

static bool reads_what_changes(const Audit *audit, const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (reads_what_changes(audit, child))
            return true;
    return variable_of(node) && count_writes(audit->analysis, variable_of(node), audit->tokens);
}

static void check_operand(const Audit *audit, const Operand *operand)
{
    LooseMatch *match = audit->match;
    const bool is_inside = tokens_include(audit->tokens, operand->tokens);
    if (operand->has_effects && operand->uses + !is_inside > 1)
        refuse_match(match, "'%.40s' has side effects, which would be repeated", operand->text);
    if (audit->is_simple || !operand->uses || !is_inside || !operand->is_compiled)
        return;
    if (operand->has_effects)
        doubt_match(match, "'%.40s' has side effects, and would run just once", operand->text);
    else if (!variable_of(operand->code) && reads_what_changes(audit, operand->code))
        doubt_match(match, "'%.40s' changes, but would be worked out just once", operand->text);
}

static const Operand *operand_at(const Audit *audit, const Node *node, bool is_used)
{
    FOR_EACH(const Operand, operand, audit->match->operands)
        if ((operand->uses > 0) == is_used && operand->is_compiled && operand->code == node)
            return operand;
    return NULL;
}

/* By its own name, rather than through a metavariable. */
static bool rule_passes(const Node *node, const Symbol *variable, bool needs_address)
{
    FOR_EACH_CHILD(child, node)
        if (rule_passes(child, variable,
                        needs_address && node->kind != NODE_ADDRESS &&
                            child != modified_operand(node)))
            return true;
    return !needs_address && node->kind == NODE_IDENTIFIER && node->name == variable->name;
}

/* The kernel can set a variable whose address it has, and whatever it gets a pointer to. */
static bool is_given(const Audit *audit, const Symbol *variable, bool needs_address)
{
    FOR_EACH(const Operand, operand, audit->match->operands)
        if (operand->code && (operand->uses || operand->is_set) &&
            count_mentions(operand->code, variable) &&
            (!needs_address || operand->is_set || holds_kind(operand->code, NODE_ADDRESS)))
            return true;
    return rule_passes(audit->match->rule->call, variable, needs_address);
}

static void check_assignment(Audit *audit, const Node *target)
{
    const Symbol *root = root_variable(target);
    const bool is_whole = variable_of(target) != NULL;
    if (!root || is_declared_in(root, audit->tokens) || is_given(audit, root, is_whole) ||
        !is_new(audit, root))
        return;
    if ((!is_whole && root->type->kind == TYPE_POINTER) ||
        !is_dead_after(audit->analysis, audit->match->replaced.code, root))
        doubt_match(audit->match,
                    "the code changes '%s', which may be read later, and the call "
                    "does not",
                    root->name->text);
}

/* In a simple match, the outermost call is the one that the kernel stands for. */
static void check_node(Audit *audit, const Node *node, bool is_in_argument, bool is_in_operand)
{
    if (operand_at(audit, node, true) || node_is_unevaluated_sizeof(node))
        return;
    const Node *target = modified_operand(node);
    const bool is_dropped = audit->is_simple && is_in_argument && is_effect(audit->analysis, node);
    is_in_operand |= operand_at(audit, node, false) != NULL;
    if (is_dropped && (target || is_in_operand))
        refuse_match(audit->match, "'%s' has side effects, which would be dropped",
                     print_excerpt(audit->analysis->unit, node));
    else if (target)
        check_assignment(audit, target);
    else if (node->kind == NODE_CALL && callee_of(node) &&
             (is_dropped || (!audit->is_simple && is_effect(audit->analysis, node))) &&
             is_new(audit, callee_of(node)))
        doubt_match(audit->match, "the code calls '%s', which has effects",
                    callee_of(node)->name->text);
    FOR_EACH_CHILD(child, node)
        check_node(audit, child, is_in_argument || node->kind == NODE_CALL, is_in_operand);
}

void check_losses(LooseMatch *match)
{
    const Stretch code = match->replaced.code;
    Audit audit = {match, match->scene->analysis, stretch_tokens(code),
                   .is_simple =
                       code.first == code.last && (match->replaced.role != ROLE_STATEMENTS ||
                                                   code.first->kind == NODE_EXPRESSION_STATEMENT)};
    FOR_EACH(const Operand, operand, match->operands)
        check_operand(&audit, operand);
    FOR_EACH_IN_STRETCH(item, code)
        check_node(&audit, item, false, false);
}
