/* The routines stand above the user's macros, so they hold the values that those have now. A build
 * with -DN=100 must then find that the loop's guard fails. */
#include "analysis/lockstep/steps.h"
#include "analysis/loops/scope.h"

static bool means_the_same_at_loop(const Lockstep *lockstep, const Analysis *file, const Node *use,
                                   const Name *macro)
{
    const Analysis *analysis = lockstep->analysis;
    return is_defined_at(analysis, lockstep->loop, file, use) ||
           (file == analysis && use->tokens.begin < lockstep->loop->keyword &&
            !is_ever_undefined(analysis->unit->input, macro));
}

static void hold(Stepper *stepper, const Analysis *file, const Node *use, const Name *macro)
{
    Lockstep *lockstep = stepper->lockstep;
    if (!unit_named_constant(file->unit, use) || !type_is_real(use->type) ||
        !can_mirror(use->type) || !means_the_same_at_loop(lockstep, file, use, macro))
        refuse_lockstep(stepper,
                        "another build may change '%s', which cannot be checked where the loop "
                        "stands",
                        macro->text);
    FOR_EACH(const HeldMacro, held, lockstep->macros)
        if (held->name == macro)
            return;
    VEC_PUSH(stepper->arena, lockstep->macros, (HeldMacro){macro, use});
}

static void hold_once(Stepper *stepper, const Analysis *file, const Node *declaration)
{
    if (!declaration || map_get(&stepper->searched, declaration))
        return;
    map_set(stepper->arena, &stepper->searched, declaration, declaration);
    hold_macros(stepper, file, declaration);
}

/* Neither the initializers nor the other declarators bear on its type. */
static void hold_in_declaration(Stepper *stepper, const Analysis *file, const Node *declaration,
                                const Symbol *symbol)
{
    if (declaration->kind != NODE_DECLARATION) {
        hold_once(stepper, file, declaration);
        return;
    }
    FOR_EACH_ITEM(specifier, declaration->declaration.specifiers)
        hold_once(stepper, file, specifier);
    FOR_EACH_ITEM(item, declaration->declaration.declarators)
        if (item->symbol == symbol)
            hold_once(stepper, file, item->init_declarator.declarator);
}

void hold_macros_of_type(Stepper *stepper, const Analysis *file, const Symbol *variable)
{
    FOR_EACH(const Node *const, declaration, variable->declarations)
        hold_in_declaration(stepper, file, *declaration, variable);
}

static bool is_under_type_operator(const Node *node)
{
    while (node_is_expression(node) && node->kind != NODE_SIZEOF)
        node = node->parent;
    return node->kind == NODE_SIZEOF || node->kind == NODE_TYPE_OPERATOR;
}

void hold_macros(Stepper *stepper, const Analysis *file, const Node *node)
{
    const Token *tokens = file->unit->input->tokens.items;
    const NamedConstant *constant = tokens[node->tokens.begin].constant;
    if (!take_step(stepper))
        return;
    if (constant && constant->is_overridable && node_is_expression(node) &&
        tokens[node->tokens.end - 1].constant == constant) {
        hold(stepper, file, node, constant->name);
        return;
    }
    const Symbol *symbol = node->symbol;
    if (symbol && (node->kind == NODE_TYPEDEF_NAME ||
                   (node->kind == NODE_IDENTIFIER && symbol->kind != SYMBOL_FUNCTION &&
                    (symbol->kind == SYMBOL_ENUMERATOR || is_under_type_operator(node)))))
        hold_macros_of_type(stepper, file, symbol);
    if (node->kind == NODE_RECORD && node->type->record)
        hold_once(stepper, file, node->type->record->definition);
    FOR_EACH_CHILD(child, node)
        hold_macros(stepper, file, child);
}
