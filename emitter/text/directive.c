#include "emitter/text/directive.h"

#include "emitter/text/formula.h"

#include <string.h>

typedef struct {
    const char *opening; /* "private(" or "reduction(+:" */
    Text names;
} Clause;

typedef VEC(Clause) Clauses;

static void add_to_clause(Arena *arena, Clauses *clauses, const char *opening,
                          const Symbol *variable)
{
    size_t at = 0;
    while (at < clauses->count && strcmp(clauses->items[at].opening, opening) != 0)
        at++;
    if (at == clauses->count)
        VEC_PUSH(arena, *clauses, (Clause){opening, text_new(arena)});
    text_separate(&clauses->items[at].names, ", ");
    text_add(&clauses->items[at].names, variable->name->text);
}

/* NULL if the variable needs no clause. OpenMP makes the index private by itself. */
static const char *clause_opening(Prologue *prologue, const SharedScalar *scalar,
                                  const Option *option)
{
    switch (scalar->sharing) {
    case SHARE_PRIVATE:
        return "private(";
    case SHARE_LAST_VALUE:
        return "lastprivate(";
    case SHARE_REDUCTION:
        return format_string(
            prologue->arena, "reduction(%s:",
            prologue_reduction(prologue, scalar->reduction, scalar->variable->type));
    case SHARE_COPY:
        return option_uses_threads(option) ? "firstprivate(" : NULL;
    default:
        return NULL;
    }
}

void write_directive(Lines *lines, Prologue *prologue, const Loop *loop, const Option *option,
                     bool tests_work)
{
    Arena *arena = prologue->arena;
    StringVec words = {0};
    VEC_PUSH(arena, words,
             option->kind == OPTION_SIMD      ? "simd"
             : option->kind == OPTION_THREADS ? "parallel for"
                                              : "parallel for simd");
    Clauses clauses = {0};
    for (Sharing sharing = SHARE_PRIVATE; sharing <= SHARE_COPY; sharing++)
        FOR_EACH(const SharedScalar, scalar, loop->proof->scalars) {
            const char *opening =
                scalar->sharing == sharing ? clause_opening(prologue, scalar, option) : NULL;
            if (opening)
                add_to_clause(arena, &clauses, opening, scalar->variable);
        }
    FOR_EACH(const Clause, clause, clauses)
        VEC_PUSH(arena, words, format_string(arena, "%s%s)", clause->opening, clause->names.bytes));
    /* Dealing out small chunks in turn evens out a triangle, at no cost in locking. */
    if (option_uses_threads(option))
        VEC_PUSH(arena, words,
                 is_triangular(loop->body->range) ? "schedule(static, 8)" : "schedule(static)");
    if (tests_work)
        VEC_PUSH(arena, words,
                 format_string(arena, "if(%s%s)",
                               option->kind == OPTION_THREADS ? "" : "parallel: ",
                               write_threshold(arena, &option->threshold)));
    lines_list(lines, "#pragma omp ", &words, "", "");
}
