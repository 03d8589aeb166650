#include "emitter/text/widest.h"

#include "analysis/expression.h"
#include "analysis/scalars/flow.h"
#include "analysis/scalars/usage.h"

enum { LARGEST_COPIED_RECORD = 128 }; /* in bytes */

typedef struct {
    const Analysis *analysis;
    const Loop *loop;
    bool is_covered;
    StringVec *names;
} Gatherer;

/* A helper with the same attribute could not be inlined into a function without it. */
static bool sets_own_target(const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (child->kind != NODE_BLOCK && sets_own_target(child))
            return true;
    return node->kind == NODE_ATTRIBUTE && node->name &&
           is_one_of(node->name->text, "target target_clones optimize");
}

/* gcc keeps such a size in one place for all the threads that run the function's regions. */
static bool has_size_of_run_time(const Type *type)
{
    return type_has_variable_size(type) ||
           (type->kind == TYPE_POINTER && has_size_of_run_time(type->base));
}

/* Would a copy of the variable, or a pointer to the array, do as well at this place? */
static bool takes_argument(const Gatherer *gatherer, const Node *use)
{
    const Symbol *variable = use->symbol;
    const Type *type = variable->type;
    const NodeKind consumer = consumer_of(use)->kind;
    if (type->kind == TYPE_ARRAY)
        return consumer != NODE_SIZEOF && consumer != NODE_TYPE_OPERATOR &&
               consumer != NODE_ADDRESS && !is_register(variable);
    if (gives_address(use, false) || writes_object(gatherer->loop->body, variable))
        return false;
    if (type->kind == TYPE_RECORD)
        return type_size(type) > 0 && type_size(type) <= LARGEST_COPIED_RECORD;
    return is_scalar_type(type) && (use->tokens.begin < gatherer->loop->body->tokens.begin ||
                                    is_set_before(gatherer->analysis, use, gatherer->loop));
}

/* Is it the same to a nested function as to the code round that? */
static bool needs_no_argument(const Gatherer *gatherer, const Symbol *variable)
{
    const Type *element = innermost_element(variable->type);
    return variable->storage >= STORAGE_STATIC &&
           ((element->qualifiers & QUALIFIER_CONST) ||
            (!gatherer->is_covered && !is_scalar_type(variable->type)));
}

static bool gather(const Gatherer *gatherer, const Node *node)
{
    const Analysis *analysis = gatherer->analysis;
    const TokenRange tokens = gatherer->loop->node->tokens;
    FOR_EACH_CHILD(child, node)
        if (!gather(gatherer, child))
            return false;
    if (gatherer->is_covered && node->type && has_size_of_run_time(node->type))
        return false;
    if (node->kind != NODE_IDENTIFIER)
        return true;
    if (!node->symbol || is_one_of(node->name->text, "__func__ __FUNCTION__ __PRETTY_FUNCTION__"))
        return starts_with(node->name->text, "__builtin_");
    const Symbol *variable = variable_of(node);
    if (!variable || is_declared_in(variable, tokens) || needs_no_argument(gatherer, variable) ||
        (is_scalar_type(variable->type) && count_writes(analysis, variable, tokens)))
        return true;
    strings_add_once(analysis->arena, gatherer->names, variable->name->text);
    return !is_ever_macro(analysis->unit->input, variable->name) && takes_argument(gatherer, node);
}

bool can_hold_widest(const Node *function)
{
    FOR_EACH(const Node *const, declaration, function->symbol->declarations)
        if (sets_own_target(*declaration))
            return false;
    return true;
}

bool find_widest_arguments(const Analysis *analysis, const Loop *loop, bool is_covered,
                           StringVec *names)
{
    const Gatherer gatherer = {analysis, loop, is_covered, names};
    return can_hold_widest(loop->function) && gather(&gatherer, loop->node);
}

/* C89 has no variadic macros, so there is one for each number of arguments. */
static const char *macro_for(Prologue *prologue, size_t count)
{
    Arena *arena = prologue->arena;
    const char *dispatch = prologue_template(prologue, "widest", "C2OMP_DISPATCH", (Hole[]){{0}});
    Text names = text_new(arena), parameters = text_new(arena);
    for (size_t i = 1; i <= count; i++) {
        text_separate(&names, ", ");
        text_format(&names, "x%zu", i);
        text_separate(&parameters, i % 3 == 1 ? ", \\\n        " : ", ");
        text_format(&parameters, "%s_TAKING(x%zu)", dispatch, i);
    }
    return prologue_template(prologue, "widest_with",
                             format_string(arena, "C2OMP_WIDEST_SIMD_%zu", count),
                             (Hole[]){{"HOLE_DISPATCH", dispatch},
                                      {"HOLE_NAMES", names.bytes},
                                      {"HOLE_PARAMETERS", parameters.bytes},
                                      {0}});
}

static const char *pointer_name(const Prologue *prologue, const char *result)
{
    const char *name = format_string(prologue->arena, "c2omp_%s_at", result);
    while (names_find(&prologue->unit->context->names, name))
        name = format_string(prologue->arena, "%s_", name);
    return name;
}

void open_widest(Lines *lines, Prologue *prologue, const Widening *widening)
{
    Arena *arena = prologue->arena;
    StringVec names = {0};
    FOR_EACH(const char *const, name, widening->arguments)
        VEC_PUSH(arena, names, *name);
    FOR_EACH(const char *const, result, widening->results) {
        const char *pointer = pointer_name(prologue, *result);
        lines_add(lines, "__typeof__(%s) *const %s = &%s;", *result, pointer, *result);
        strings_add_once(arena, &names, *result);
        VEC_PUSH(arena, names, pointer);
    }
    lines_list(lines, format_string(arena, "%s(", macro_for(prologue, names.count)), &names, ",",
               ") {");
    lines->depth++;
}

void close_widest(Lines *lines, const Prologue *prologue, const Widening *widening)
{
    FOR_EACH(const char *const, result, widening->results)
        lines_add(lines, "*%s = %s;", pointer_name(prologue, *result), *result);
    lines->depth--;
    lines_add(lines, "}");
}
