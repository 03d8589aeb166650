#include "analysis/openacc/bare_pointers.h"

#include "analysis/expression.h"
#include "analysis/openacc/changes.h"
#include "ast/fold.h"
#include "lexer/openacc.h"

static bool allocates(AccClauseKind kind)
{
    return kind <= ACC_CREATE;
}

static bool moves_or_frees(AccClauseKind kind)
{
    return allocates(kind) || kind == ACC_DELETE || kind == ACC_HOST || kind == ACC_DEVICE;
}

/* Then the program knows the difference, and means the pointer where it names that. */
static bool has_own_section(const AccConstructs *constructs, const Symbol *pointer)
{
    FOR_EACH(AccConstruct *const, each, constructs->all)
        FOR_EACH(const AccClause, clause, (*each)->directive->clauses)
            FOR_EACH(const AccVariable, entry, clause->variables)
                if (entry->symbol == pointer &&
                    (clause->kind == ACC_ATTACH || (allocates(clause->kind) && entry->steps.count)))
                    return true;
    return false;
}

static bool is_steady(const Analysis *analysis, const Symbol *parameter)
{
    return parameter->storage == STORAGE_PARAMETER &&
           !may_change_in(analysis, parameter, false, parameter->function->function.body) &&
           !holds_namesake(parameter->function->function.body, parameter);
}

/* Has it the value that it had on entry, all through the function? */
static bool keeps_value(const Analysis *analysis, const Node *length)
{
    FOR_EACH_CHILD(child, length)
        if (!keeps_value(analysis, child))
            return false;
    const Symbol *variable = length->kind == NODE_IDENTIFIER ? variable_of(length) : NULL;
    return variable ? is_steady(analysis, variable)
                    : length->kind != NODE_CALL && length->kind != NODE_INDEX &&
                          length->kind != NODE_MEMBER && length->kind != NODE_DEREFERENCE;
}

/* The `N` of `double a[N][M]`, or NULL. */
static const Node *declared_length(const Analysis *analysis, const Symbol *variable)
{
    if (!is_steady(analysis, variable) || !variable->declarations.count ||
        VEC_LAST(variable->declarations)->kind != NODE_PARAMETER)
        return NULL;
    const Node *array =
        declarator_name(VEC_LAST(variable->declarations)->parameter.declarator)->parent;
    const Node *length =
        array->kind == NODE_ARRAY_DECLARATOR ? array->array_declarator.length : NULL;
    return length && !modifies_anything(length) && keeps_value(analysis, length) ? length : NULL;
}

static void add_section(const Analysis *analysis, AccVariable *entry, const Node *length)
{
    Arena *arena = analysis->arena;
    Text text = text_new(arena);
    spell_with_constants(&text, tokens_between(tokens_of(&analysis->unit->input->tokens),
                                               length->tokens.begin, length->tokens.end));
    AccValue *value = ARENA_NEW(arena, AccValue);
    *value = (AccValue){text.bytes, .node = length};
    value->is_constant = fold_integer(length, &value->value);
    VEC_PUSH(arena, entry->steps,
             (AccStep){STEP_SECTION, entry->text, entry->type, .length = value});
    entry->type = entry->type->base;
    entry->text = format_string(arena, "%s[:%s]", entry->text, text.bytes);
}

static bool is_read_on_device(const AccConstructs *constructs, const Symbol *pointer)
{
    FOR_EACH(AccConstruct *const, each, constructs->all) {
        if ((*each)->compute != *each)
            continue;
        const NodeVec uses = uses_in(constructs->analysis, pointer, (*each)->statement);
        FOR_EACH(const Node *const, use, uses)
            if (is_modified(*use))
                return false;
        if (uses.count)
            return true;
    }
    return false;
}

static bool is_bare(const AccConstructs *constructs, const AccVariable *entry)
{
    return entry->type->kind == TYPE_POINTER && !entry->steps.count &&
           !has_own_section(constructs, entry->symbol);
}

void give_sections_to_array_parameters(const AccConstructs *constructs)
{
    const Analysis *analysis = constructs->analysis;
    VEC(AccVariable *) arrays = {0}; /* a new section must not pass for the program's own */
    FOR_EACH(AccConstruct *const, each, constructs->all)
        FOR_EACH(const AccClause, clause, (*each)->directive->clauses)
            FOR_EACH(AccVariable, entry, clause->variables)
                if (moves_or_frees(clause->kind) && is_bare(constructs, entry) &&
                    declared_length(analysis, entry->symbol))
                    VEC_PUSH(analysis->arena, arrays, entry);
    FOR_EACH(AccVariable *const, entry, arrays)
        add_section(analysis, *entry, declared_length(analysis, (*entry)->symbol));
}

bool lacks_section(const AccConstructs *constructs, const AccClause *clause,
                   const AccVariable *entry)
{
    return allocates(clause->kind) && is_bare(constructs, entry) &&
           is_read_on_device(constructs, entry->symbol);
}
