/* Compares what a nest has with what its kernel takes. A conversion that loses nothing is made
 * silently, one that may lose is checked at run time or doubted, and any other is refused. */
#include "transform/kernel/binder.h"

#include "transform/kernel/conversion.h"

#include <string.h>

static bool widens(const Type *from, const Type *to)
{
    return from->kind == TYPE_FLOATING && to->kind == TYPE_FLOATING && to->rank >= from->rank;
}

/* The same type; or else, for floating point, the nearest wider one, or else the widest. */
static const char *choose_hole_type(const KernelFile *file, const StringVec *offered,
                                    const Type *element)
{
    const Type *best = NULL;
    const char *best_name = NULL;
    FOR_EACH(const char *const, name, *offered) {
        const Type *type = kernel_element_type(file, *name);
        if (type->name && strcmp(type->name, element->name) == 0)
            return *name;
        if (element->kind != TYPE_FLOATING || type->kind != TYPE_FLOATING)
            continue;
        if (!best || (widens(element, best) ? widens(element, type) && widens(type, best)
                                            : widens(best, type))) {
            best = type;
            best_name = *name;
        }
    }
    return best_name;
}

/* The first term in the expression that is of one of the kinds, given as bits. */
static RuleTerm find_term(const NestPattern *pattern, const Node *node, unsigned kinds)
{
    RuleTerm term = read_term(pattern, node);
    if (term.kind != TERM_NONE)
        return kinds >> term.kind & 1 ? term : (RuleTerm){0};
    FOR_EACH_CHILD(child, node)
        if (term.kind == TERM_NONE)
            term = find_term(pattern, child, kinds);
    return term;
}

static const char *parameter_text(const Binder *binder, size_t position)
{
    const Name *name = binder->call->signature->names.items[position];
    return name ? format_string(binder->arena, "the kernel's '%s'", name->text)
                : format_string(binder->arena, "the kernel's parameter %zu", position + 1);
}

static const Node *arguments_of(const Binder *binder)
{
    return kernel_invocation(binder->match->rule->call)->call.arguments;
}

static const char *take_array(Binder *binder, KernelArray *array)
{
    const Type *element = binder->call->element;
    size_t position = 0;
    for (const Node *argument = arguments_of(binder); argument;
         argument = argument->next, position++) {
        const Type *parameter = binder->call->signature->parameters.items[position];
        if (find_term(binder->match->pattern, argument, 1U << TERM_START).subject !=
            array->pattern->name)
            continue;
        const Type *taken = parameter->kind == TYPE_POINTER ? parameter->base : NULL;
        if (taken && (taken->kind == TYPE_VOID || type_same(taken, element)))
            continue;
        if (!taken || !type_is_real(taken) || !taken->name)
            return format_string(binder->arena, "%s is no pointer to numbers",
                                 parameter_text(binder, position));
        array->taken = type_unqualified(taken);
        if (!widens(element, taken))
            add_doubt(binder, format_string(binder->arena, "%s holds %s, but %s points to %s",
                                            array->pattern->name->text, element->name,
                                            parameter_text(binder, position), taken->name));
    }
    return NULL;
}

const char *choose_signature(Binder *binder)
{
    const CompiledRule *rule = binder->match->rule;
    KernelCall *call = binder->call;
    if (rule->kernel_file->is_generic) {
        const StringVec offered = kernel_elements(binder->arena, rule->rule, rule->kernel_file);
        call->hole_type = choose_hole_type(rule->kernel_file, &offered, call->element);
        if (!call->hole_type)
            return format_string(binder->arena, "the kernel takes only these element types: %s",
                                 join_strings(binder->arena, &offered, ", "));
    }
    call->signature =
        kernel_signature(binder->analysis->unit->context, rule->kernel_file,
                         kernel_invocation(rule->call)->call.callee->name, call->hole_type);
    if (!call->signature)
        return format_string(binder->arena, "the kernel does not compile for %s", call->hole_type);
    FOR_EACH(ArrayPattern *const, pattern, binder->match->pattern->arrays) {
        KernelArray array = {*pattern, nest_binding(binder->match, (*pattern)->name),
                             .taken = call->element};
        const char *reason = take_array(binder, &array);
        if (reason)
            return reason;
        VEC_PUSH(binder->arena, call->arrays, array);
    }
    return NULL;
}

static void check_range(Binder *binder, const Node *argument, Conversion narrowing)
{
    Arena *arena = binder->arena;
    const RuleTerm term = read_term(binder->match->pattern, argument);
    const Poly *value = kernel_term_poly(arena, binder->call, term);
    const bool is_sure = value &&
                         (term.kind == TERM_COUNT ||
                          is_never_negative(arena, poly_offset(arena, value, -narrowing.least))) &&
                         (narrowing.greatest == INT64_MAX ||
                          is_never_negative(arena, poly_offset(arena, poly_scale(arena, value, -1),
                                                               narrowing.greatest)));
    if (!is_sure)
        VEC_PUSH(arena, binder->call->narrow_arguments,
                 (NarrowArgument){argument, narrowing.least, narrowing.greatest});
}

static const char *bind_argument(Binder *binder, const Node *argument, size_t position)
{
    const NestPattern *pattern = binder->match->pattern;
    const Type *parameter = binder->call->signature->parameters.items[position];
    const RuleTerm pointer = find_term(pattern, argument, 1U << TERM_START | 1U << TERM_FUNCTION),
                   number = find_term(pattern, argument, 1U << TERM_VALUE | 1U << TERM_SCALAR);
    if (pointer.kind == TERM_FUNCTION) {
        const Node *function = nest_binding(binder->match, pointer.subject)->node;
        return parameter->kind == TYPE_POINTER && type_same(parameter->base, function->type)
                   ? NULL
                   : format_string(binder->arena, "'%s' does not have the type of %s",
                                   function->name->text, parameter_text(binder, position));
    }
    /* What has no term in it is the same in every program, and the rule's own business. */
    if (pointer.kind != TERM_NONE || find_term(pattern, argument, ~0U).kind == TERM_NONE)
        return NULL;
    if (!type_is_real(parameter))
        return format_string(binder->arena, "%s is %s, and not a number",
                             parameter_text(binder, position),
                             type_in_words(binder->arena, parameter));
    const Type *own =
        number.kind != TERM_NONE ? type_promoted(binder->call->element) : type_basic(BASIC_LONG);
    const Conversion conversion = conversion_of(own, parameter);
    if (conversion.fit == FIT_NARROWED)
        check_range(binder, argument, conversion);
    else if (number.kind != TERM_NONE &&
             (conversion.fit > FIT_SAFE || own->kind != parameter->kind))
        add_doubt(binder,
                  format_string(binder->arena, "%s is %s, but %s is %s", number.subject->text,
                                own->name, parameter_text(binder, position), parameter->name));
    return NULL;
}

const char *bind_arguments(Binder *binder)
{
    size_t position = 0;
    for (const Node *argument = arguments_of(binder); argument; argument = argument->next) {
        const char *reason = bind_argument(binder, argument, position++);
        if (reason)
            return reason;
    }
    const Type *result = binder->call->signature->result, *element = binder->call->element;
    const bool holds_all = type_is_integer(result) && type_is_integer(element)
                               ? result->bits >= element->bits
                               : widens(element, result);
    if (binder->match->rule->call->kind == NODE_ASSIGN && !holds_all)
        add_doubt(binder,
                  format_string(binder->arena, "the result is %s, but the kernel returns %s",
                                element->name, result->name));
    return NULL;
}
