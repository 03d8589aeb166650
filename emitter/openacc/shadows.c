#include "emitter/openacc/shadows.h"

#include "analysis/openacc/attributes.h"
#include "analysis/openacc/changes.h"
#include "analysis/openacc/privacy.h"
#include "analysis/scalars/flow.h"
#include "emitter/openacc/slips.h"

/* The parts of the two blocks, in order. */
typedef struct {
    Text holders, preparations, declarations, fillings, releases;
} Shadows;

static Shadows shadows_new(Arena *arena)
{
    return (Shadows){text_new(arena), text_new(arena), text_new(arena), text_new(arena),
                     text_new(arena)};
}

static const char *holder_of(Lowering *lowering, const Symbol *variable)
{
    return prologue_local(&lowering->prologue,
                          format_string(lowering->arena, "c2omp_own_%s", variable->name->text));
}

/* Room is also left for the elements before the section, so that subscripts keep their meaning. */
static void add_section(Lowering *lowering, Shadows *shadows, const AccVariable *entry,
                        bool is_filled)
{
    const char *name = entry->symbol->name->text, *holder = holder_of(lowering, entry->symbol);
    const AccStep *step = &entry->steps.items[0];
    const char *first = step->first ? step->first->text : "0",
               *length = step->length ? step->length->text : "1";
    text_format(&shadows->holders,
                "__typeof__(%s + 0) %s = __builtin_malloc(((%s) + (%s) + 1) * sizeof *%s);\n", name,
                holder, first, length, name);
    text_format(&shadows->preparations, "if (!%s) { __builtin_abort(); }\n", holder);
    if (is_filled)
        text_format(&shadows->preparations,
                    "__builtin_memcpy(%s + (%s), %s + (%s), (%s) * sizeof *%s);\n", holder, first,
                    name, first, length, name);
    text_format(&shadows->declarations, "__typeof__(%s) %s = %s;\n", name, name, holder);
    text_format(&shadows->releases, "__builtin_free(%s);\n", holder);
}

static void add_variable(Lowering *lowering, Shadows *shadows, const Symbol *variable,
                         bool is_filled)
{
    const char *name = variable->name->text, *holder = holder_of(lowering, variable);
    const bool is_array = variable->type->kind == TYPE_ARRAY;
    if (is_filled && is_array) {
        text_format(&shadows->holders, "const void *%s = %s;\n", holder, name);
        text_format(&shadows->fillings, "__builtin_memcpy(%s, %s, sizeof %s);\n", name, holder,
                    name);
    } else if (is_filled) {
        text_format(&shadows->holders, "__typeof__(%s) %s = %s;\n", name, holder, name);
    }
    text_format(&shadows->declarations, "__typeof__(%s) %s __attribute__((__unused__))%s%s;\n",
                name, name, is_filled && !is_array ? " = " : "",
                is_filled && !is_array ? holder : "");
}

static bool is_section(const AccVariable *entry)
{
    return entry && entry->steps.count && entry->symbol->type->kind == TYPE_POINTER;
}

static void add_shadow(Lowering *lowering, Shadows *shadows, const Symbol *variable,
                       const AccVariable *entry, bool is_filled)
{
    if (is_section(entry))
        add_section(lowering, shadows, entry, is_filled);
    else
        add_variable(lowering, shadows, variable, is_filled);
}

/* With `keeps_continue`, the statement is a loop's body, and a `continue` must not skip the end. */
static void wrap_in_shadows(Lowering *lowering, const AccConstruct *construct,
                            const Node *statement, const Shadows *shadows, bool keeps_continue)
{
    if (!shadows->declarations.length)
        return;
    const bool has_two_blocks = shadows->holders.length > 0,
               is_caught = keeps_continue && shadows->releases.length;
    Text opening = text_new(lowering->arena), closing = text_new(lowering->arena);
    if (has_two_blocks)
        text_format(&opening, "{\n%s%s%s", shadows->holders.bytes, shadows->preparations.bytes,
                    is_caught ? "do " : "");
    text_format(&opening, "{\n%s%s", shadows->declarations.bytes, shadows->fillings.bytes);
    text_add(&closing, is_caught ? "} while (0);\n" : "}\n");
    if (has_two_blocks)
        text_format(&closing, "%s}", shadows->releases.bytes);
    wrap_statement(lowering, construct, statement, opening.bytes, closing.bytes);
}

/* Which need a shadow */

static bool makes_private(const AccConstructs *constructs, const AccConstruct *construct,
                          const Symbol *variable)
{
    return acc_listed(construct->directive, ACC_PRIVATE, variable) ||
           (acc_is(construct->directive, ON_COMPUTE) &&
            !is_declared_in(variable, construct->statement->tokens) &&
            acc_is_gang_private(constructs, construct, variable));
}

/* A store in one construct makes the variable look dead before it. Once that store goes to a
 * shadow, it is not; so either all the constructs of a function hide the variable, or none. */
static bool is_read_afterwards(const Lowering *lowering, const AccConstruct *construct,
                               const Symbol *variable)
{
    FOR_EACH(AccConstruct *const, each, lowering->constructs->all)
        if ((*each)->function == construct->function &&
            makes_private(lowering->constructs, *each, variable) &&
            may_change_in(lowering->analysis, variable, false, (*each)->statement) &&
            is_live_after_marked(lowering->analysis, variable, (*each)->statement))
            return true;
    return false;
}

static bool is_declared_in_a_loop(const Lowering *lowering, const AccConstruct *construct,
                                  const AccVariable *entry)
{
    FOR_EACH(AccConstruct *const, each, lowering->constructs->all)
        if ((*each == construct || acc_governs(construct, (*each)->pragma)) &&
            iteration_memory(lowering->constructs, *each, entry->symbol) == entry &&
            !VEC_LAST((*each)->loops)->has_break)
            return true;
    return false;
}

static void add_if_needed(Lowering *lowering, Shadows *shadows, const AccConstruct *construct,
                          const Symbol *variable)
{
    const Analysis *analysis = lowering->analysis;
    const Node *code = construct->statement;
    const AccVariable *unset = acc_listed(construct->directive, ACC_PRIVATE, variable),
                      *entry = unset ? unset
                                     : acc_listed(construct->directive, ACC_FIRSTPRIVATE, variable);
    if (!makes_private(lowering->constructs, construct, variable) ||
        (entry && is_declared_in_a_loop(lowering, construct, entry)))
        return;
    if (is_section(entry) && !may_change_in(analysis, variable, true, code))
        entry = unset = NULL; /* but the pointer itself may still move */
    const bool is_memory = is_kept_in_memory(analysis, variable, entry, code);
    if (!is_section(entry) &&
        !(may_change_in(analysis, variable, false, code) &&
          ((is_memory && entry) || is_read_afterwards(lowering, construct, variable))))
        return;
    const bool is_filled =
        !unset && ((is_memory && entry) || reads_first_value(analysis, variable, code));
    if (!entry && is_filled)
        warn_of_lost_sum(lowering, construct, variable);
    add_shadow(lowering, shadows, variable, entry, is_filled);
}

void write_shadows(Lowering *lowering, const AccConstruct *construct)
{
    if (!acc_is(construct->directive, ON_COMPUTE | ON_LOOP))
        return;
    const Loop *innermost = construct->loops.count ? VEC_LAST(construct->loops) : NULL;
    const Symbols variables = acc_outer_variables(lowering->analysis, construct->statement);
    Shadows around = shadows_new(lowering->arena), inside = shadows_new(lowering->arena);
    FOR_EACH(const Symbol *const, variable, variables) {
        const AccVariable *entry = iteration_memory(lowering->constructs, construct, *variable);
        if (entry && innermost && !innermost->has_break)
            add_shadow(lowering, &inside, *variable, entry, false);
        else
            add_if_needed(lowering, &around, construct, *variable);
    }
    wrap_in_shadows(lowering, construct, construct->statement, &around, false);
    if (innermost)
        wrap_in_shadows(lowering, construct, loop_statement(innermost), &inside,
                        innermost->has_continue);
}
