#include "analysis/scalars/usage.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/program/world.h"
#include "ast/fold.h"
#include "support/algorithms/sorted.h"

typedef VEC(Write) WriteVec;

typedef struct {
    WriteVec writes;
    NodeVec uses;
    bool escapes;
    bool is_captured;       /* by a nested function */
    bool gets_other_values; /* than null and fresh memory */
} VariableUsage;

struct Usage {
    WriteVec writes;          /* in source order */
    VariableUsage *variables; /* by symbol id */
    NameTable threadprivate;
    NameTable unparsed; /* names in definitions that were passed through */
};

static bool is_fresh_or_null(const Node *value)
{
    value = node_strip(value);
    while (value->kind == NODE_CAST)
        value = node_strip(value->cast.operand);
    int64_t number = 0;
    return value->kind == NODE_CALL
               ? call_kind(value) == CALL_ALLOCATES
               : value->kind == NODE_NUMBER && fold_integer(value, &number) && number == 0;
}

static void add_write(Analysis *analysis, const Symbol *variable, const Node *where, bool is_fresh)
{
    VariableUsage *usage = &analysis->usage->variables[variable->id];
    const Write write = {where->tokens.begin, variable, where};
    VEC_PUSH(analysis->arena, analysis->usage->writes, write);
    VEC_PUSH(analysis->arena, usage->writes, write);
    usage->gets_other_values |= !is_fresh;
}

bool gives_address(const Node *use, bool has_missing_header)
{
    for (;;) {
        const Node *user = consumer_of(use);
        const bool is_array = use->type->kind == TYPE_ARRAY;
        switch (user->kind) {
        case NODE_INDEX:
        case NODE_DEREFERENCE:
            if (!is_array && use->type->kind != TYPE_VECTOR)
                return false;
            break;
        case NODE_MEMBER:
            if (!is_array && user->op == TOKEN_ARROW)
                return false;
            break;
        case NODE_SIZEOF:
        case NODE_TYPE_OPERATOR:
            return false;
        case NODE_CALL:
            /* With a header missing, an undeclared function may really be a macro. */
            return is_array || (has_missing_header && callee_of(user) &&
                                callee_of(user)->is_implicit && !*library_name(user));
        case NODE_ADDRESS:
        case NODE_ASM_OPERAND:
        case NODE_VA_ARG:
            return true;
        case NODE_COMPLEX_PART:
            break;
        default:
            return is_array;
        }
        use = user;
    }
}

static void visit_use(Analysis *analysis, const Node *use, const Node *function)
{
    const Symbol *variable = use->symbol;
    const Node *user = consumer_of(use);
    VEC_PUSH(analysis->arena, analysis->usage->variables[variable->id].uses, use);
    if (node_strip(modified_operand(user)) == use)
        add_write(analysis, variable, use,
                  is_plain_assignment(user) && is_fresh_or_null(user->assign.value));
    const bool is_captured = variable->function && variable->function != function;
    analysis->usage->variables[variable->id].is_captured |= is_captured;
    analysis->usage->variables[variable->id].escapes |=
        is_captured || gives_address(use, analysis->unit->input->has_missing_header);
}

static void visit_unparsed(Analysis *analysis, const Node *node)
{
    for (TokenIndex at = node->tokens.begin; at < node->tokens.end; at++) {
        const Token *token = &analysis->unit->input->tokens.items[at];
        if (token->kind == TOKEN_NAME)
            name_table_set(analysis->arena, &analysis->usage->unparsed, token->text, analysis);
    }
}

static void visit(Analysis *analysis, const Node *node, const Node *function)
{
    const Symbol *variable =
        node->symbol && node->symbol->kind == SYMBOL_VARIABLE ? node->symbol : NULL;
    if (node->kind == NODE_FUNCTION) {
        function = node;
    } else if (node->kind == NODE_UNPARSED) {
        visit_unparsed(analysis, node);
    } else if (variable && node->kind == NODE_IDENTIFIER) {
        visit_use(analysis, node, function);
    } else if (variable && node->kind == NODE_INIT_DECLARATOR &&
               variable->storage == STORAGE_AUTOMATIC) {
        const Node *value = node->init_declarator.initializer;
        add_write(analysis, variable, node, !value || is_fresh_or_null(value));
    }
    FOR_EACH_CHILD(child, node)
        visit(analysis, child, function);
}

void find_usage(Analysis *analysis)
{
    analysis->usage = ARENA_NEW(analysis->arena, Usage);
    analysis->usage->variables =
        ARENA_ARRAY(analysis->arena, VariableUsage, analysis->unit->symbols.count);
    visit(analysis, analysis->unit->root, NULL);
}

static Writes slice(const WriteVec *writes, TokenRange tokens)
{
    const size_t begin = COUNT_BELOW(*writes, Write, at, tokens.begin);
    const size_t end = COUNT_BELOW(*writes, Write, at, tokens.end);
    return begin < end ? (Writes){writes->items + begin, end - begin} : (Writes){0};
}

Writes writes_in(const Analysis *analysis, TokenRange tokens)
{
    return slice(&analysis->usage->writes, tokens);
}

bool declares(const Analysis *file, const Symbol *variable)
{
    return variable->id < file->unit->symbols.count &&
           file->unit->symbols.items[variable->id] == variable;
}

static const Analysis *owner_of(const Analysis *analysis, const Symbol *variable)
{
    const World *world = analysis->world;
    for (size_t i = 0; !declares(analysis, variable); i++)
        analysis = world->files.items[i];
    return analysis;
}

Writes writes_of(const Analysis *analysis, const Symbol *variable, TokenRange tokens)
{
    return declares(analysis, variable)
               ? slice(&analysis->usage->variables[variable->id].writes, tokens)
               : (Writes){0};
}

size_t count_writes(const Analysis *analysis, const Symbol *variable, TokenRange tokens)
{
    return writes_of(analysis, variable, tokens).count;
}

const NodeVec *uses_of(const Analysis *analysis, const Symbol *variable)
{
    return &analysis->usage->variables[variable->id].uses;
}

static bool is_named_unseen(const Analysis *analysis, const Symbol *variable)
{
    return is_in_skipped_text(analysis->unit->input, variable->name) ||
           (!variable->function && name_table_get(&analysis->usage->unparsed, variable->name));
}

bool is_register(const Symbol *variable)
{
    if (!variable->function || !variable->declarations.count)
        return false;
    FOR_EACH_CHILD(specifier, VEC_LAST(variable->declarations))
        if (specifier->kind == NODE_KEYWORD && specifier->keyword == KEYWORD_REGISTER)
            return true;
    return false;
}

bool is_exposed(const Analysis *analysis, const Symbol *variable)
{
    analysis = owner_of(analysis, variable);
    if (is_register(variable) && !analysis->usage->variables[variable->id].is_captured)
        return false;
    /* What skipped text may do to a local scalar is settled more finely, in settings.c. */
    const bool is_local_scalar = variable->function && is_scalar_type(variable->type);
    return analysis->usage->variables[variable->id].escapes ||
           variable->storage == STORAGE_EXTERNAL || variable->has_other_name ||
           variable->has_cleanup || (!is_local_scalar && is_named_unseen(analysis, variable));
}

bool is_unchanged_parameter(const Analysis *analysis, const Symbol *variable)
{
    return variable && variable->storage == STORAGE_PARAMETER && !is_exposed(analysis, variable) &&
           !owner_of(analysis, variable)->usage->variables[variable->id].writes.count;
}

bool holds_fresh_memory(const Analysis *analysis, const Symbol *variable)
{
    return variable && variable->storage == STORAGE_AUTOMATIC && !is_exposed(analysis, variable) &&
           !owner_of(analysis, variable)->usage->variables[variable->id].gets_other_values;
}

bool is_declared_in(const Symbol *symbol, TokenRange tokens)
{
    if (!symbol->declarations.count)
        return false;
    const TokenIndex at = symbol->declarations.items[0]->tokens.begin;
    return at >= tokens.begin && at < tokens.end;
}

void mark_threadprivate(Analysis *analysis, const Name *name)
{
    name_table_set(analysis->arena, &analysis->usage->threadprivate, name, analysis);
}

bool differs_between_threads(const Analysis *analysis, const Symbol *variable)
{
    return variable->is_thread_local ||
           (variable->storage >= STORAGE_STATIC &&
            name_table_get(&analysis->usage->threadprivate, variable->name));
}
