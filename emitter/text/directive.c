#include "emitter/text/directive.h"

#include "emitter/text/formula.h"
#include "emitter/text/vector.h"

#include <string.h>

enum { LONG_CLAUSE = 80 };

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
static const char *clause_opening(Prologue *prologue, const SharedScalar *scalar)
{
    switch (scalar->sharing) {
    case SHARE_PRIVATE:
        return scalar->looks_unset ? "firstprivate(" : "private(";
    case SHARE_LAST_VALUE:
        return "lastprivate(";
    case SHARE_REDUCTION:
        return format_string(prologue->arena, "reduction(%s:",
                             prologue_reduction(prologue, scalar->reduction,
                                                innermost_element(scalar->variable->type)));
    case SHARE_COPY:
        return "firstprivate(";
    default:
        return NULL;
    }
}

/* clang multiplies the step by the trip in their own types, so -1 would wrap with an unsigned
 * index. */
static const char *write_linear(Arena *arena, const SharedScalar *scalar)
{
    int64_t step = 0;
    const bool is_constant = poly_is_constant(scalar->step, &step);
    return format_string(arena, "linear(%s:%s%s)", scalar->variable->name->text,
                         write_long(arena, scalar->step), is_constant && step != 1 ? "L" : "");
}

/* A long clause goes in as one word for each name, so that a line can break within it. */
static void add_clause(Arena *arena, StringVec *words, const Clause *clause)
{
    const char *rest = format_string(arena, "%s%s)", clause->opening, clause->names.bytes);
    const bool is_long = strlen(rest) > LONG_CLAUSE;
    for (const char *space; is_long && (space = strchr(rest, ' ')); rest = space + 1)
        VEC_PUSH(arena, *words, arena_string(arena, rest, (size_t)(space - rest)));
    VEC_PUSH(arena, *words, rest);
}

void add_sharing_clauses(StringVec *words, Prologue *prologue, const SharedScalars *scalars)
{
    Arena *arena = prologue->arena;
    Clauses clauses = {0};
    for (Sharing sharing = SHARE_PRIVATE; sharing <= SHARE_COPY; sharing++)
        FOR_EACH(const SharedScalar, scalar, *scalars) {
            const char *opening =
                scalar->sharing == sharing ? clause_opening(prologue, scalar) : NULL;
            if (opening)
                add_to_clause(arena, &clauses, opening, scalar->variable);
        }
    FOR_EACH(const Clause, clause, clauses)
        add_clause(arena, words, clause);
    FOR_EACH(const SharedScalar, scalar, *scalars)
        if (scalar->sharing == SHARE_LINEAR)
            VEC_PUSH(arena, *words, write_linear(arena, scalar));
}

const char *write_schedule(Arena *arena, Schedule schedule)
{
    const char *kind = schedule.is_dynamic ? "dynamic" : "static";
    return schedule.chunk ? format_string(arena, "schedule(%s, %d)", kind, schedule.chunk)
                          : format_string(arena, "schedule(%s)", kind);
}

void write_pragma(Lines *lines, const StringVec *words)
{
    lines_list(lines, "#pragma omp ", words, "", "");
}

/* Threads would share the variables that stand in for invariants, which would undo their use. */
static void add_invariants(Arena *arena, StringVec *words, const Lanes *lanes)
{
    Clause clause = {"firstprivate(", text_new(arena)};
    FOR_EACH(const Invariant, invariant, lanes->invariants)
        if (!invariant->is_repeat) {
            text_separate(&clause.names, ", ");
            text_add(&clause.names, invariant->local);
        }
    if (clause.names.length)
        add_clause(arena, words, &clause);
}

static void write_variant(Lines *lines, Prologue *prologue, const Option *option, const char *name,
                          const char *last_clause)
{
    Arena *arena = prologue->arena;
    StringVec words = {0};
    VEC_PUSH(arena, words, name);
    add_sharing_clauses(&words, prologue, &option->clauses);
    if (option->kind == OPTION_THREADS_SIMD)
        add_invariants(arena, &words, option->lanes);
    if (option_uses_threads(option))
        VEC_PUSH(arena, words, write_schedule(arena, option->schedule));
    if (last_clause)
        VEC_PUSH(arena, words, last_clause);
    write_pragma(lines, &words);
}

void write_construct(Lines *lines, Prologue *prologue, const Option *option, const char *construct,
                     const char *last_clause)
{
    const char *builds = option->lanes ? vector_builds(prologue, option->lanes) : NULL;
    const char *suffix = option->kind == OPTION_THREADS_SIMD ? " simd"
                         : option->kind == OPTION_COLLAPSED  ? " collapse(2)"
                                                             : "";
    if (builds)
        lines_add(lines, "#if %s", builds);
    write_variant(lines, prologue, option,
                  option->kind == OPTION_SIMD
                      ? "simd"
                      : format_string(prologue->arena, "%s%s", construct, suffix),
                  last_clause);
    if (builds && option_uses_threads(option)) {
        lines_add(lines, "#else");
        write_variant(lines, prologue, option, construct, last_clause);
    }
    if (builds)
        lines_add(lines, "#endif");
}

void write_directive(Lines *lines, Prologue *prologue, const Option *option, const char *test)
{
    const char *modifier = option->kind == OPTION_THREADS_SIMD ? "parallel: " : "";
    write_construct(lines, prologue, option, "parallel for",
                    test ? format_string(prologue->arena, "if(%s%s)", modifier, test) : NULL);
}

void declare_privates_anew(Lines *lines, const Option *option, const Symbol *except)
{
    FOR_EACH(const SharedScalar, clause, option->clauses) {
        const char *name = clause->variable->name->text;
        if (clause->sharing == SHARE_PRIVATE && clause->variable != except)
            lines_add(lines, "__typeof__(%s) %s __attribute__((__unused__));", name, name);
    }
}
