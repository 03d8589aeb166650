#include "transform/region/naming.h"

#include "analysis/expression.h"
#include "analysis/scalars/usage.h"

static bool encloses(TokenRange outer, const Node *node)
{
    return outer.begin <= node->tokens.begin && node->tokens.end <= outer.end;
}

static int count_spellings(const Unit *unit, TokenRange tokens, const Name *name)
{
    int count = 0;
    for (TokenIndex at = tokens.begin; at < tokens.end; at++)
        count += unit->input->tokens.items[at].text == name;
    return count;
}

static bool declares_name(const Node *node, const Name *name)
{
    if ((node->kind == NODE_NAME_DECLARATOR || node->kind == NODE_ENUMERATOR) && node->name == name)
        return true;
    FOR_EACH_CHILD(child, node)
        if (declares_name(child, name))
            return true;
    return false;
}

/* Does the name mean this file-scope variable everywhere in the function? */
static bool is_global_throughout(const Symbol *variable, const Node *function)
{
    FOR_EACH(const Node *const, declaration, variable->declarations)
        if ((*declaration)->parent->kind == NODE_UNIT &&
            (*declaration)->tokens.end <= function->tokens.begin)
            return !declares_name(function, variable->name);
    return false;
}

const Symbol *variable_at_loop(const Analysis *analysis, const Loop *loop, const Copy *copy)
{
    const Symbol *object = copy->place->base.object;
    const Unit *unit = analysis->unit;
    const bool is_ours =
        object->id < unit->symbols.count && unit->symbols.items[object->id] == object;
    const Symbol *variable = is_ours ? object : symbol_in(analysis, object);
    if (!variable || is_declared_in(variable, loop->node->tokens))
        return NULL;
    return count_mentions(loop->node, variable) || is_global_throughout(variable, loop->function)
               ? variable
               : NULL;
}

const Symbol *only_variable_mentioned(const Loop *loop, const Copy *copy)
{
    const Symbol *found = NULL;
    FOR_EACH(const Mention, mention, copy->mentions) {
        if (mention->callee)
            continue;
        const Symbol *variable = variable_of(mention->node);
        if (!variable || (found && found != variable))
            return NULL;
        found = variable;
    }
    return found && !is_declared_in(found, loop->node->tokens) ? found : NULL;
}

static bool is_only_a_value(const Node *node, const Symbol *variable)
{
    if (node->kind == NODE_IDENTIFIER && node->symbol == variable) {
        const NodeKind user = consumer_of(node)->kind;
        return user != NODE_SIZEOF && user != NODE_ADDRESS && user != NODE_TYPE_OPERATOR;
    }
    FOR_EACH_CHILD(child, node)
        if (!is_only_a_value(child, variable))
            return false;
    return true;
}

bool can_shadow(const Unit *unit, const Node *scope, const Symbol *variable)
{
    const TypeKind kind = variable->type->kind;
    return (kind == TYPE_ARRAY || kind == TYPE_POINTER) &&
           !is_ever_macro(unit->input, variable->name) && is_only_a_value(scope, variable);
}

Naming naming_within(const Unit *unit, const Node *scope, const Symbol *variable)
{
    const int mentions = count_mentions(scope, variable);
    if (!mentions)
        return NAMING_NONE;
    if (variable->type->kind == TYPE_ARRAY && can_shadow(unit, scope, variable))
        return NAMING_SHADOW;
    /* A macro would also catch a field of the same name. */
    return count_spellings(unit, scope->tokens, variable->name) == mentions ? NAMING_MACRO
                                                                            : NAMING_REPLACED;
}

static const char *replace(const Unit *unit, const Loop *loop, HousedCopy *storage,
                           const Node *node)
{
    Span span;
    if (!encloses(loop_statement(loop)->tokens, node))
        return "the loop's header mentions it";
    if (!unit_editable(unit, node->tokens, &span))
        return "a macro mentions it";
    FOR_EACH(const Span, old, storage->replaced)
        if (old->begin < span.end && span.begin < old->end)
            return old->begin == span.begin && old->end == span.end ? NULL
                                                                    : "its mentions are nested";
    VEC_PUSH(unit->context->arena, storage->replaced, span);
    return NULL;
}

const char *replace_mentions(const Unit *unit, const Loop *loop, HousedCopy *storage)
{
    FOR_EACH(const Mention, mention, storage->copy->mentions) {
        const char *refusal = mention->callee ? NULL : replace(unit, loop, storage, mention->node);
        if (refusal)
            return refusal;
        storage->naming = storage->replaced.count ? NAMING_REPLACED : NAMING_NONE;
    }
    return NULL;
}

/* Our line follows the declaration, so nothing may jump past it or use the name earlier. */
static bool can_redirect_local(const Unit *unit, Redirect *redirect)
{
    const Symbol *variable = redirect->variable;
    const Node *body = redirect->function->node->function.body;
    const Node *declaration = variable->declarations.items[0];
    Span span;
    redirect->declaration = declaration;
    redirect->naming = NAMING_MACRO;
    return declaration->parent == body && !holds_kind(body, NODE_LABEL) &&
           unit_editable(unit, declaration->tokens, &span) &&
           count_spellings(unit, declaration->tokens, variable->name) == 1 &&
           count_spellings(unit, body->tokens, variable->name) ==
               count_mentions(body, variable) + 1;
}

/* A pointer variable is not shadowed here, since other callers may let the function change it. Nor
 * is an array that another build might take the size of. */
static bool can_redirect_global(const Unit *unit, Redirect *redirect)
{
    const Symbol *variable = redirect->variable;
    const Node *function = redirect->function->node, *body = function->function.body;
    redirect->naming = naming_within(unit, body, variable);
    if (redirect->naming == NAMING_SHADOW && is_in_skipped_text(unit->input, variable->name) &&
        count_spellings(unit, body->tokens, variable->name) == count_mentions(body, variable))
        redirect->naming = NAMING_MACRO;
    return redirect->naming != NAMING_REPLACED && is_global_throughout(variable, function) &&
           body->block.items->kind != NODE_LOCAL_LABELS;
}

/* The edit is there in every build, so every build must use the variable. */
static bool is_named_in_every_build(const Unit *unit, const Node *body, const Symbol *variable)
{
    const Token *tokens = unit->input->tokens.items;
    for (TokenIndex at = body->tokens.begin; at < body->tokens.end; at++)
        if (tokens[at].text == variable->name &&
            tokens[at].conditional == tokens[body->tokens.begin].conditional)
            return true;
    return false;
}

/* In `static int *first = table;` the name must stay a constant. */
static bool initializes_a_static(const Node *node, const Symbol *variable)
{
    if (node->kind == NODE_INIT_DECLARATOR && node->symbol &&
        node->symbol->storage == STORAGE_STATIC && node->init_declarator.initializer)
        return count_mentions(node->init_declarator.initializer, variable) > 0;
    FOR_EACH_CHILD(child, node)
        if (initializes_a_static(child, variable))
            return true;
    return false;
}

static bool can_redirect(Redirect *redirect)
{
    const Unit *unit = redirect->function->file->unit;
    const Symbol *variable = redirect->variable;
    const Node *body = redirect->function->node->function.body;
    const TokenRange opening = {body->tokens.begin, body->tokens.begin + 1},
                     closing = {body->tokens.end - 1, body->tokens.end};
    const Token *tokens = unit->input->tokens.items;
    Span span;
    if (!unit_editable(unit, opening, &span) || !unit_editable(unit, closing, &span) ||
        tokens[opening.begin].conditional != tokens[closing.begin].conditional ||
        (tokens[opening.begin].flags & TOKEN_GENERATED) || unit->input->includes_itself ||
        is_ever_macro(unit->input, variable->name) ||
        !is_named_in_every_build(unit, body, variable) || initializes_a_static(body, variable))
        return false;
    return is_declared_in(variable, body->tokens) && variable->storage == STORAGE_STATIC
               ? can_redirect_local(unit, redirect)
               : can_redirect_global(unit, redirect);
}

static bool is_redirected(const HousedCopy *storage, const Function *function)
{
    FOR_EACH(const Redirect, redirect, storage->redirects)
        if (redirect->function == function)
            return true;
    return false;
}

const char *find_redirects(Arena *arena, HousedCopy *storage)
{
    const Symbol *linked = NULL;
    FOR_EACH(const Mention, mention, storage->copy->mentions) {
        const Function *callee = mention->callee;
        if (!callee)
            continue;
        const Symbol *variable = variable_of(mention->node);
        const Symbol *named = variable ? linked_symbol(callee->file->world, variable) : NULL;
        const char *name = callee->symbol->name->text;
        if (!named || (linked && linked != named))
            return format_string(arena, "%s() reaches it by another way", name);
        linked = named;
        if (is_redirected(storage, callee))
            continue;
        if (!callee->file->is_translated)
            return format_string(arena, "%s() names it in %s, which is not being translated", name,
                                 callee->file->unit->input->source->path);
        Redirect redirect = {.function = callee, .variable = variable};
        if (!can_redirect(&redirect))
            return format_string(arena, "%s() names it, and cannot be edited to use a copy", name);
        VEC_PUSH(arena, storage->redirects, redirect);
    }
    return NULL;
}
