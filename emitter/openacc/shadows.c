#include "emitter/openacc/shadows.h"

#include "analysis/expression.h"
#include "analysis/openacc/attributes.h"
#include "analysis/openacc/changes.h"
#include "analysis/openacc/privacy.h"
#include "analysis/scalars/flow.h"
#include "emitter/openacc/slips.h"

enum { MAX_MAIN_STACK_COPY = 4 << 20 };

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

/* The name becomes a pointer to `bytes` on the heap. */
static void add_allocation(Shadows *shadows, const char *name, const char *holder,
                           const char *bytes)
{
    text_format(&shadows->holders, "__typeof__(%s + 0) %s = __builtin_malloc(%s);\n", name, holder,
                bytes);
    text_format(&shadows->preparations, "if (!%s) { __builtin_abort(); }\n", holder);
    text_format(&shadows->declarations, "__typeof__(%s) %s = %s;\n", holder, name, holder);
    text_format(&shadows->releases, "__builtin_free(%s);\n", holder);
}

/* Room is also left for the elements before the section, so that subscripts keep their meaning. */
static void add_section(Lowering *lowering, Shadows *shadows, const AccVariable *entry,
                        bool is_filled)
{
    const char *name = entry->symbol->name->text, *holder = holder_of(lowering, entry->symbol);
    const AccStep *step = &entry->steps.items[0];
    const char *first = step->first ? step->first->text : "0",
               *length = step->length ? step->length->text : "1";
    add_allocation(shadows, name, holder,
                   format_string(lowering->arena, "(__SIZE_TYPE__)((%s) + (%s) + 1) * sizeof *%s",
                                 first, length, name));
    if (is_filled)
        text_format(&shadows->preparations,
                    "__builtin_memcpy(%s + (%s), %s + (%s), (__SIZE_TYPE__)(%s) * sizeof *%s);\n",
                    holder, first, name, first, length, name);
}

static void add_big_array(Lowering *lowering, Shadows *shadows, const Symbol *array, bool is_filled)
{
    const char *name = array->name->text, *holder = holder_of(lowering, array);
    add_allocation(shadows, name, holder, format_string(lowering->arena, "sizeof %s", name));
    if (is_filled)
        text_format(&shadows->preparations, "__builtin_memcpy(%s, %s, sizeof %s);\n", holder, name,
                    name);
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

/* `sizeof a`, `typeof(a)` and `&a` can tell an array from a pointer. */
static bool always_decays(const Analysis *analysis, const Symbol *variable, const Node *code)
{
    const NodeVec uses = uses_in(analysis, variable, code);
    FOR_EACH(const Node *const, use, uses) {
        const Node *user = consumer_of(*use);
        if (user->kind == NODE_SIZEOF || user->kind == NODE_ADDRESS ||
            !(node_is_expression(user) || user->kind == NODE_INIT_DECLARATOR))
            return false;
    }
    return variable->type->kind == TYPE_ARRAY;
}

static void add_shadow(Lowering *lowering, Shadows *shadows, const AccConstruct *construct,
                       const Symbol *variable, const AccVariable *entry, bool is_filled)
{
    const int64_t size = type_size(variable->type);
    if (is_section(entry))
        add_section(lowering, shadows, entry, is_filled);
    else if (size > ACC_MAX_STACK_COPY &&
             always_decays(lowering->analysis, variable, construct->statement))
        add_big_array(lowering, shadows, variable, is_filled);
    else if (size > MAX_MAIN_STACK_COPY)
        acc_refuse(lowering->analysis, construct,
                   "a private copy of '%s' would not fit on the stack; only an array that is not "
                   "given to 'sizeof' or '&' can go on the heap",
                   variable->name->text);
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

/* By the standard, that of any directed loop is. But a `seq` loop may be a search whose index is
 * its result, and a block round an inner loop, or for a global, would only cost the nest its shape.
 */
static bool is_private_index(const Analysis *analysis, const AccConstruct *construct,
                             const Symbol *variable)
{
    const Loop *loop = construct->loops.count ? construct->loops.items[0] : NULL;
    return loop && loop->header.index == variable && loop->header.start && !loop->has_break &&
           !count_mentions(loop->header.start, variable) &&
           !acc_clause(construct->directive, ACC_SEQ) && !acc_around(construct, ON_LOOP) &&
           variable->storage < STORAGE_STATIC && !is_exposed(analysis, variable);
}

static bool makes_private(const AccConstructs *constructs, const AccConstruct *construct,
                          const Symbol *variable)
{
    return acc_listed(construct->directive, ACC_PRIVATE, variable) ||
           is_private_index(constructs->analysis, construct, variable) ||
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

/* Under the user's own OpenMP, several threads may be in the construct at once. */
static bool is_under_openmp(const Unit *unit, const AccConstruct *construct)
{
    const Token *tokens = unit->input->tokens.items;
    for (const Node *outer = construct->pragma->parent; outer != construct->function;
         outer = outer->parent)
        for (const Token *before = &tokens[outer->tokens.begin - 1];
             outer->kind != NODE_PREFIXED && before->kind == TOKEN_PRAGMA; before--)
            if (starts_with(before->text->text, "omp"))
                return true;
    return false;
}

/* Those threads must not share an index, though no clause makes it private in `kernels`. */
static bool is_index_of_threads(const Lowering *lowering, const AccConstruct *construct,
                                const Symbol *variable)
{
    const Analysis *analysis = lowering->analysis;
    if (!acc_is(construct->directive, ON_KERNELS) || !is_under_openmp(lowering->unit, construct))
        return false;
    FOR_EACH(Loop *const, loop, analysis->loops)
        if ((*loop)->header.index == variable && lies_in((*loop)->node, construct->statement))
            return !is_live_after_marked(analysis, variable, construct->statement);
    return false;
}

static bool is_hidden_use(const AccConstructs *constructs, const Node *use)
{
    FOR_EACH(AccConstruct *const, each, constructs->all)
        if (acc_governs(*each, use) && makes_private(constructs, *each, variable_of(use)))
            return true;
    return false;
}

bool may_have_value(const Lowering *lowering, const AccConstruct *construct, const Symbol *variable)
{
    const NodeVec *uses = uses_of(lowering->analysis, variable);
    bool may_come_back = holds_kind(construct->function, NODE_LABEL);
    for (const Node *outer = construct->pragma; outer; outer = outer->parent)
        may_come_back |= node_is_loop(outer);
    FOR_EACH(const Node *const, use, *uses)
        if ((may_come_back || (*use)->tokens.begin < construct->pragma->tokens.begin) &&
            !is_hidden_use(lowering->constructs, *use))
            return true;
    return variable->storage != STORAGE_AUTOMATIC || variable->initializer ||
           is_named_in_other_builds(lowering->analysis->world, variable);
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

/* Clang warns of a static variable that only `__typeof__` still names. */
static void keep_in_use(Lowering *lowering, const AccConstruct *construct, const Symbol *variable)
{
    const NodeVec *uses = uses_of(lowering->analysis, variable);
    if (variable->function || variable->storage != STORAGE_STATIC ||
        !acc_governs(construct, uses->items[0]))
        return;
    FOR_EACH(const Node *const, use, *uses)
        if (!is_hidden_use(lowering->constructs, *use))
            return;
    const AccConstruct *outer = construct->compute ? construct->compute : construct;
    wrap_statement(lowering, outer, outer->statement,
                   format_string(lowering->arena, "{\n(void)%s;", variable->name->text), "}");
}

static void add_if_needed(Lowering *lowering, Shadows *shadows, const AccConstruct *construct,
                          const Symbol *variable)
{
    const Analysis *analysis = lowering->analysis;
    const Node *code = construct->statement;
    const AccVariable *unset = acc_listed(construct->directive, ACC_PRIVATE, variable),
                      *entry = unset ? unset
                                     : acc_listed(construct->directive, ACC_FIRSTPRIVATE, variable);
    if (!(makes_private(lowering->constructs, construct, variable) ||
          is_index_of_threads(lowering, construct, variable)) ||
        (entry && is_declared_in_a_loop(lowering, construct, entry)))
        return;
    if (is_section(entry) && !may_change_in(analysis, variable, true, code))
        entry = unset = NULL; /* but the pointer itself may still move */
    const bool is_memory = is_kept_in_memory(analysis, variable, entry, code);
    if (!is_section(entry) &&
        !(may_change_in(analysis, variable, false, code) &&
          ((is_memory && entry) || is_under_openmp(lowering->unit, construct) ||
           is_read_afterwards(lowering, construct, variable))))
        return;
    const bool is_filled = !unset && may_have_value(lowering, construct, variable) &&
                           ((is_memory && entry) || reads_first_value(analysis, variable, code));
    if (!entry && is_filled)
        warn_of_lost_sum(lowering, construct, variable);
    if (!is_filled)
        keep_in_use(lowering, construct, variable);
    add_shadow(lowering, shadows, construct, variable, entry, is_filled);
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
        if (entry && innermost && !innermost->has_break) {
            keep_in_use(lowering, construct, *variable);
            add_shadow(lowering, &inside, construct, *variable, entry, false);
        } else {
            add_if_needed(lowering, &around, construct, *variable);
        }
    }
    wrap_in_shadows(lowering, construct, construct->statement, &around, false);
    if (innermost)
        wrap_in_shadows(lowering, construct, loop_statement(innermost), &inside,
                        innermost->has_continue);
}
