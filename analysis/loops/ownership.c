#include "analysis/loops/ownership.h"

#include "analysis/scalars/usage.h"
#include "analysis/settings.h"

#include <string.h>

static const char GENERATED[] = "c2omp has already translated this nest";
static const char GOVERNED[] = "it is already under an OpenMP or OpenACC directive";
static const char HOLDS_DIRECTIVE[] = "it already holds an OpenMP or OpenACC directive";
static const char CALLED_IN_REGION[] =
    "its function is called under an OpenMP or OpenACC directive";
static const char HAS_HINT[] = "it has a pragma of its own, which must stay next to it";
static const char HAS_HIDDEN_PRAGMA[] = "another build puts a pragma before it";

typedef struct {
    Analysis *analysis;
    Map reached; /* functions that run in a region */
    VEC(const Node *) pending;
} Search;

static bool pragma_begins(const Node *pragma, const char *word)
{
    const char *text = pragma->name->text + strspn(pragma->name->text, " \t");
    return starts_with(text, word) && !is_word_byte(text[strlen(word)]);
}

static bool is_directive(const Node *node)
{
    return node->kind == NODE_PRAGMA && (pragma_begins(node, "omp") || pragma_begins(node, "acc"));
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
            mark_threadprivate(analysis, intern(&analysis->unit->context->names, at, length));
            at += length - 1;
        }
    }
}

static void leave_alone(Loop *loop, const char *reason)
{
    if (loop && !loop->why_left_alone)
        loop->why_left_alone = reason;
}

static void note_reference(Search *search, const Node *node)
{
    const Node *function =
        node->kind == NODE_IDENTIFIER && node->symbol ? node->symbol->definition : NULL;
    if (function && !map_get(&search->reached, function)) {
        map_set(search->analysis->arena, &search->reached, function, function);
        VEC_PUSH(search->analysis->arena, search->pending, function);
    }
}

/* `inherited` is why every loop below the node is left alone, if they are. Gives the reason why
 * the loops above it are. */
static const char *visit(Search *search, const Node *node, const char *inherited)
{
    if (node->kind == NODE_DECLARATION && node->parent->kind == NODE_UNIT)
        return NULL; /* no loop runs there, and tables can be huge */
    Analysis *analysis = search->analysis;
    const Token *first = &analysis->unit->input->tokens.items[node->tokens.begin];
    const bool is_generated = node->kind != NODE_UNIT && (first->flags & TOKEN_GENERATED);
    const char *upward = is_generated ? GENERATED : is_directive(node) ? HOLDS_DIRECTIVE : NULL;
    if (is_generated)
        inherited = GENERATED;
    if (!inherited && node->kind == NODE_FOR && has_hidden_pragma(analysis, node))
        inherited = upward = HAS_HIDDEN_PRAGMA;
    if (inherited && inherited != GENERATED)
        note_reference(search, node);
    if (is_threadprivate(node))
        note_threadprivate(analysis, node);

    bool follows_directive = false, follows_hint = false;
    FOR_EACH_CHILD(child, node) {
        if (follows_hint)
            leave_alone(analysis_loop(analysis, child), HAS_HINT);
        const char *found =
            visit(search, child, !inherited && follows_directive ? GOVERNED : inherited);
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
    return upward;
}

void find_ownership(Analysis *analysis)
{
    Search search = {.analysis = analysis};
    visit(&search, analysis->unit->root, NULL);
    while (search.pending.count)
        visit(&search, search.pending.items[--search.pending.count], CALLED_IN_REGION);

    /* The plan for a nest was chosen as a whole, so the loops that it left serial stay so. */
    FOR_EACH(Loop *, loop, analysis->loops)
        if ((*loop)->parent && (*loop)->parent->why_left_alone == GENERATED)
            (*loop)->why_left_alone = GENERATED;
}
