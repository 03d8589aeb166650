/* Buffers and indices are declared with the types that they have in this build. With -DREAL=double,
 * no #if can tell that a later build says float, so then the sizes are checked. */
#include "analysis/scalars/usage.h"
#include "ast/print.h"
#include "emitter/nest/recipe.h"

#include <inttypes.h>
#include <string.h>

static void add_check(StringVec *checks, Arena *arena, const char *operand, const Type *type)
{
    if (strcmp(operand, type->name) != 0)
        strings_add_once(arena, checks,
                         format_string(arena, "sizeof(%s) == sizeof(%s)", operand, type->name));
}

/* One that the nest declares is not visible before it, but its type is. */
static void check_variable(StringVec *checks, const RegularNest *nest, const Symbol *variable)
{
    const Node *declaration = variable->declarations.items[0];
    const TokenRange tokens = nest->loop->node->tokens;
    Text text = text_new(nest->arena);
    const bool is_array = variable->type->kind == TYPE_ARRAY;
    if (declaration->tokens.begin < tokens.begin || declaration->tokens.begin >= tokens.end)
        text_format(&text, "%s%s", is_array ? "*" : "", variable->name->text);
    else
        FOR_EACH_ITEM(specifier, declaration->declaration.specifiers) {
            if (specifier->keyword == KEYWORD_REGISTER || specifier->keyword == KEYWORD_AUTO)
                continue;
            text_separate(&text, " ");
            print_as_written(&text, nest->analysis->unit, specifier, "");
        }
    if (text.length)
        add_check(checks, nest->arena, text.bytes,
                  is_array ? variable->type->base : variable->type);
}

/* Scratch is declared with the length that it has in this build. */
static void check_length(StringVec *checks, const RegularNest *nest, const Symbol *array)
{
    Text length = text_new(nest->arena);
    if (is_declared_in(array, nest->loop->node->tokens))
        print_as_written(&length, nest->analysis->unit, declared_length(array), "");
    else
        text_format(&length, "sizeof %s / sizeof *%s", array->name->text, array->name->text);
    const char *known = format_string(nest->arena, "%" PRId64, array->type->length);
    if (strcmp(length.bytes, known) != 0)
        strings_add_once(nest->arena, checks,
                         format_string(nest->arena, "(%s) == %s", length.bytes, known));
}

static const char *write_zero(Arena *arena, const Poly *subscript)
{
    (void)arena;
    (void)subscript;
    return "0";
}

void add_recipe_checks(StringVec *checks, const Prologue *prologue, const Recipe *recipe)
{
    Arena *arena = prologue->arena;
    FOR_EACH(Statement *const, statement, recipe->nest->statements)
        FOR_EACH(const Touch, touch, (*statement)->touches)
            if (is_scratch(touch))
                check_length(checks, recipe->nest, touch->temporary->variable);
    if (!prologue->unit->input->expands_command_line_text)
        return;
    FOR_EACH(const Range *const, range, recipe->nest->ranges)
        check_variable(checks, recipe->nest, index_variable(*range));
    const Parts parts = list_parts(arena, (Part *)recipe->root);
    FOR_EACH(Part *const, part, parts)
        FOR_EACH(const Buffer *const, buffer, (*part)->facts.buffers) {
            const Touch *touch = (*buffer)->touch;
            if (touch->temporary)
                check_variable(checks, recipe->nest, touch->temporary->variable);
            else
                add_check(checks, arena, place_text(arena, touch->access.place, write_zero),
                          touch->access.place->type);
        }
}
