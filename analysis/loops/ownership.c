#include "analysis/loops/ownership.h"

#include "analysis/expression.h"
#include "analysis/program/world.h"
#include "analysis/scalars/usage.h"
#include "analysis/settings.h"

#include <string.h>

static const char GENERATED[] = "c2omp has already translated this nest";
static const char GOVERNED[] = "it is already under an OpenMP or OpenACC directive";
static const char HOLDS_DIRECTIVE[] = "it already holds an OpenMP or OpenACC directive";
static const char CALLED_IN_REGION[] =
    "its function is called under an OpenMP or OpenACC directive";
static const char CALLED_IN_GENERATED[] =
    "its function is called in a nest that c2omp has already translated";
static const char ON_DEVICE[] = "its function is declared for a device";
static const char CALLS_DIRECTIVE[] = "it calls a function that already holds a directive";
static const char HAS_HINT[] = "it has a pragma of its own, which must stay next to it";
static const char HAS_HIDDEN_PRAGMA[] = "another build puts a pragma before it";

/* A call, or the name of a function, in code that is not ours. */
typedef struct {
    const Node *node;
    const char *reason; /* for leaving that function alone */
} Reference;

struct Ownership {
    VEC(Reference) references;
    VEC(const Node *) holders; /* the functions that hold directives */
    NameVec threadprivate;
    Map reason_of_function;
};

static bool pragma_begins(const Node *pragma, const char *word)
{
    const char *text = pragma->name->text + strspn(pragma->name->text, " \t");
    return starts_with(text, word) && !is_word_byte(text[strlen(word)]);
}

bool is_directive(const Node *node)
{
    return node->kind == NODE_PRAGMA && (pragma_begins(node, "omp") || pragma_begins(node, "acc"));
}

bool holds_device_directive(const Node *node)
{
    if (node->kind == NODE_DECLARATION)
        return false;
    FOR_EACH_CHILD(child, node)
        if (holds_device_directive(child))
            return true;
    return is_directive(node) && (pragma_begins(node, "acc") || strstr(node->name->text, "target"));
}

static bool is_loop_hint(const Node *node)
{
    static const char *const hints[] = {"GCC ivdep",      "GCC unroll",      "GCC novector",
                                        "clang loop",     "unroll",          "nounroll",
                                        "unroll_and_jam", "nounroll_and_jam"};
    for (size_t i = 0; i < COUNT_OF(hints) && node->kind == NODE_PRAGMA; i++)
        if (pragma_begins(node, hints[i]))
            return true;
    return false;
}

static bool is_threadprivate(const Node *pragma)
{
    return is_directive(pragma) && strstr(pragma->name->text, "threadprivate");
}

static void note_threadprivate(Analysis *analysis, const Node *pragma)
{
    for (const char *at = strchr(pragma->name->text, '('); at && *at; at++) {
        size_t length = 0;
        while (is_word_byte(at[length]))
            length++;
        if (length) {
            const Name *name = intern(&analysis->unit->context->names, at, length);
            VEC_PUSH(analysis->arena, analysis->ownership->threadprivate, name);
            at += length - 1;
        }
    }
}

static void leave_alone(Loop *loop, const char *reason)
{
    if (loop && !loop->why_left_alone)
        loop->why_left_alone = reason;
}

static bool names_function(const Node *node)
{
    return node->kind == NODE_IDENTIFIER && node->symbol && node->symbol->kind == SYMBOL_FUNCTION;
}

static void note_reference(const Analysis *analysis, const Node *node, const char *inherited)
{
    const char *reason = inherited == GENERATED ? CALLED_IN_GENERATED : CALLED_IN_REGION;
    if (node->kind == NODE_CALL || names_function(node))
        VEC_PUSH(analysis->arena, analysis->ownership->references, (Reference){node, reason});
}

/* `inherited` is why every loop below the node is left alone, if they are. Gives the reason why
 * the loops above it are. */
static const char *visit(Analysis *analysis, const Node *node, const char *inherited)
{
    if (node->kind == NODE_DECLARATION && node->parent->kind == NODE_UNIT)
        return NULL; /* no loop runs there, and tables can be huge */
    const Token *first = &analysis->unit->input->tokens.items[node->tokens.begin];
    const bool is_generated = node->kind != NODE_UNIT && (first->flags & TOKEN_GENERATED);
    const char *upward = is_generated ? GENERATED : is_directive(node) ? HOLDS_DIRECTIVE : NULL;
    if (is_generated)
        inherited = GENERATED;
    /* OpenACC programs choose their directives by #if, and the chosen ones are ours to replace. */
    if (!inherited && node->kind == NODE_FOR && !analysis->options.translates_openacc &&
        has_hidden_pragma(analysis, node))
        inherited = upward = HAS_HIDDEN_PRAGMA;
    if (inherited)
        note_reference(analysis, node, inherited);
    if (is_threadprivate(node))
        note_threadprivate(analysis, node);

    bool follows_directive = false, follows_hint = false;
    FOR_EACH_CHILD(child, node) {
        if (follows_hint)
            leave_alone(analysis_loop(analysis, child), HAS_HINT);
        const char *found =
            visit(analysis, child, !inherited && follows_directive ? GOVERNED : inherited);
        if (found && upward != GENERATED)
            upward = found;
        const bool is_pragma = child->kind == NODE_PRAGMA;
        follows_directive =
            is_pragma && (follows_directive || (is_directive(child) && !is_threadprivate(child)));
        follows_hint = is_pragma && (follows_hint || is_loop_hint(child));
    }
    if (node_is_loop(node))
        leave_alone(analysis_loop(analysis, node),
                    upward == GENERATED || !inherited ? upward : inherited);
    if (node->kind == NODE_FUNCTION && upward)
        VEC_PUSH(analysis->arena, analysis->ownership->holders, node);
    return upward;
}

static bool lists(const Node *pragma, const Name *name)
{
    const char *list = strchr(pragma->name->text, '(');
    for (const char *at = list; at && (at = strstr(at + 1, name->text));)
        if (!is_word_byte(at[-1]) && !is_word_byte(at[name->length]))
            return true;
    return false;
}

static void note_device_function(const Analysis *analysis, const Symbol *symbol)
{
    if (symbol && symbol->definition)
        VEC_PUSH(analysis->arena, analysis->ownership->references,
                 (Reference){symbol->definition, ON_DEVICE});
}

/* Their callers may be in other files, and a device could not run what we would put in them. */
static void note_device_functions(const Analysis *analysis)
{
    bool is_in_block = false;
    FOR_EACH_ITEM(item, analysis->unit->root->unit.items) {
        if (is_directive(item) && strstr(item->name->text, "declare target")) {
            if (!strchr(item->name->text, '('))
                is_in_block = !strstr(item->name->text, "end declare");
            FOR_EACH_ITEM(other, analysis->unit->root->unit.items)
                if (other->kind == NODE_FUNCTION && other->symbol &&
                    lists(item, other->symbol->name))
                    note_device_function(analysis, other->symbol);
        } else if (is_in_block && item->kind == NODE_DECLARATION) {
            FOR_EACH_ITEM(declarator, item->declaration.declarators)
                note_device_function(analysis, declarator->symbol);
        } else if (is_in_block) {
            note_device_function(analysis, item->symbol);
        }
    }
}

void find_ownership(Analysis *analysis)
{
    analysis->ownership = ARENA_NEW(analysis->arena, Ownership);
    visit(analysis, analysis->unit->root, NULL);
    note_device_functions(analysis);

    /* The plan for a nest was chosen as a whole, so the loops that it left serial stay so. */
    FOR_EACH(Loop *, loop, analysis->loops)
        if ((*loop)->parent && (*loop)->parent->why_left_alone == GENERATED)
            (*loop)->why_left_alone = GENERATED;
}

typedef struct {
    const World *world;
    const char **reasons; /* by function number; NULL for those not reached */
    FunctionVec pending;
    bool has_reached_pointers;
} Spread;

static Spread spread_new(const World *world)
{
    return (Spread){world,
                    .reasons = ARENA_ARRAY(world->arena, const char *, world->functions.count)};
}

static void reach(Spread *spread, const Function *function, const char *reason)
{
    if (!function || spread->reasons[function->number])
        return;
    spread->reasons[function->number] = reason;
    VEC_PUSH(spread->world->arena, spread->pending, function);
}

static void reach_all(Spread *spread, FunctionVec functions, const char *reason)
{
    FOR_EACH(const Function *const, function, functions)
        reach(spread, *function, reason);
}

/* Those named other than to be called. */
static void reach_pointed_to(Spread *spread, const Node *node, const char *reason)
{
    const Node *user = names_function(node) ? consumer_of(node) : NULL;
    if (user && (user->kind != NODE_CALL || node_strip(user->call.callee) != node))
        reach_all(spread, bodies_of(spread->world, node->symbol), reason);
    FOR_EACH_CHILD(child, node)
        reach_pointed_to(spread, child, reason);
}

static void reach_targets(Spread *spread, const Call *call, const char *reason)
{
    reach_all(spread, call->targets, reason);
    if (call->has_unseen_target && !callee_of(call->node) && !spread->has_reached_pointers) {
        spread->has_reached_pointers = true;
        FOR_EACH(Analysis *const, file, spread->world->files)
            reach_pointed_to(spread, (*file)->unit->root, reason);
    }
}

static void leave_callees_alone(const World *world)
{
    Spread spread = spread_new(world);
    FOR_EACH(Analysis *const, file, world->files)
        FOR_EACH(const Reference, reference, (*file)->ownership->references) {
            if (reference->node->kind != NODE_CALL)
                reach_all(&spread, bodies_of(world, reference->node->symbol), reference->reason);
            else if (call_at(world, reference->node))
                reach_targets(&spread, call_at(world, reference->node), reference->reason);
        }
    while (spread.pending.count) {
        const Function *function = spread.pending.items[--spread.pending.count];
        const char *reason = spread.reasons[function->number];
        map_set(world->arena, &function->file->ownership->reason_of_function, function->node,
                reason);
        reach_pointed_to(&spread, function->node, reason);
        FOR_EACH(Call *const, call, function->calls)
            reach_targets(&spread, *call, reason);
    }
    FOR_EACH(Analysis *const, file, world->files)
        FOR_EACH(Loop *const, loop, (*file)->loops)
            leave_alone(*loop, why_function_is_left_alone(*file, (*loop)->function));
}

const char *why_function_is_left_alone(const Analysis *analysis, const Node *function)
{
    return map_get(&analysis->ownership->reason_of_function, function);
}

static void leave_callers_alone(const World *world)
{
    Spread spread = spread_new(world);
    FOR_EACH(Analysis *const, file, world->files)
        FOR_EACH(const Node *const, holder, (*file)->ownership->holders)
            reach(&spread, function_at(world, *holder), CALLS_DIRECTIVE);
    while (spread.pending.count) {
        const Function *function = spread.pending.items[--spread.pending.count];
        FOR_EACH(const Call *const, call, function->callers) {
            const Function *caller = (*call)->caller;
            reach(&spread, caller, CALLS_DIRECTIVE);
            for (const Node *node = (*call)->node; node != caller->node; node = node->parent)
                leave_alone(analysis_loop(caller->file, node), CALLS_DIRECTIVE);
        }
    }
}

/* Its barriers were placed for all the host code as it stands. */
static bool is_translated_for_device(const World *world)
{
    FOR_EACH(Analysis *const, file, world->files)
        FOR_EACH(const Node *const, holder, (*file)->ownership->holders)
            if (starts_with((*holder)->symbol->name->text, "c2omp_device"))
                return true;
    return false;
}

void spread_ownership(const World *world)
{
    if (is_translated_for_device(world))
        FOR_EACH(Analysis *const, file, world->files)
            FOR_EACH(Loop *, loop, (*file)->loops)
                leave_alone(*loop, "c2omp has already translated this program for a device");
    leave_callees_alone(world);
    leave_callers_alone(world);
    FOR_EACH(Analysis *const, file, world->files)
        FOR_EACH(const Name *const, name, (*file)->ownership->threadprivate)
            FOR_EACH(Analysis *const, other, world->files)
                mark_threadprivate(*other, *name);
}
