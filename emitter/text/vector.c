#include "emitter/text/vector.h"

static const char *libmvec_macro(Prologue *prologue)
{
    return prologue_template(prologue, "libmvec", "C2OMP_LIBMVEC", (Hole[]){{0}});
}

/* A name of our own keeps the vector versions from the loops that were refused them. */
static const char *declare_vector(Prologue *prologue, const MathCall *call, const char *prefix,
                                  const char *purity)
{
    Arena *arena = prologue->arena;
    const char *name =
        format_string(arena, "%s%s", call->function->name, call->is_float ? "f" : "");
    const char *real = call->is_float ? "float" : "double";
    return prologue_template(
        prologue, "vector", format_string(arena, "%s%s", prefix, name),
        (Hole[]){{"HOLE_LIBMVEC", libmvec_macro(prologue)},
                 {"HOLE_FUNCTION", name},
                 {"HOLE_PURITY", purity},
                 {"HOLE_REAL", real},
                 {"HOLE_PARAMETERS",
                  call->function->arity == 1 ? real : format_string(arena, "%s, %s", real, real)},
                 {0}});
}

static const char *vector_name(Prologue *prologue, const MathCall *call)
{
    return declare_vector(prologue, call, "c2omp_", "__pure__");
}

const char *const_vector_name(Prologue *prologue, const MathCall *call)
{
    return declare_vector(prologue, call, "c2omp_const_", "__const__");
}

void declare_root(Prologue *prologue, const char *name, const char *real)
{
    prologue_template(prologue, "root", format_string(prologue->arena, "c2omp_%s", name),
                      (Hole[]){{"HOLE_FUNCTION", name}, {"HOLE_REAL", real}, {0}});
}

static const char *math_builds(Prologue *prologue, const Lanes *lanes)
{
    int since = FIRST_LIBMVEC;
    FOR_EACH(const MathCall, call, lanes->math_calls)
        since = call->function->since > since ? call->function->since : since;
    const char *has_library =
        format_string(prologue->arena, "defined(%s)", libmvec_macro(prologue));
    return since == FIRST_LIBMVEC
               ? has_library
               : format_string(prologue->arena, "%s && __GLIBC_MINOR__ >= %d", has_library, since);
}

const char *vector_builds(Prologue *prologue, const Lanes *lanes)
{
    static const char *const features[] = {[GCC_AVX2] = "__AVX2__", [GCC_AVX512] = "__AVX512F__"};
    const char *clang = lanes->math_calls.count ? math_builds(prologue, lanes)
                        : lanes->is_for_clang   ? "defined(__clang__)"
                                                : "!defined(__clang__)";
    if (lanes->gcc == GCC_ANY)
        return lanes->is_for_clang ? NULL : clang;
    return format_string(prologue->arena, "%s %s defined(%s)", clang,
                         lanes->is_for_clang ? "||" : "&&", features[lanes->gcc]);
}

static void edit_conditional_sum(Edits *edits, const Unit *unit, const ConditionalSum *sum)
{
    replace_keeping_lines(edits, unit, (Span){sum->whole.begin, sum->condition.begin},
                          format_string(unit->context->arena, "%s %c= (", sum->sum->name->text,
                                        sum->subtracts ? '-' : '+'));
    replace_keeping_lines(edits, unit, (Span){sum->condition.end, sum->term.begin}, ") ? (");
    replace_keeping_lines(edits, unit, (Span){sum->term.end, sum->whole.end}, ") : 0;");
}

static bool is_edited(const Edits *edits, Span span)
{
    FOR_EACH(const Edit, edit, *edits)
        if (edit->span.begin < span.end && span.begin < edit->span.end)
            return true;
    return false;
}

static void add_declared(Arena *arena, VectorCallees *callees, const Node *function)
{
    FOR_EACH(const Node *const, other, callees->declared)
        if (*other == function)
            return;
    VEC_PUSH(arena, callees->declared, function);
}

void edit_for_vectors(Edits *edits, Prologue *prologue, const Lanes *lanes, VectorCallees *callees)
{
    Arena *arena = prologue->arena;
    if (lanes->clang_may_fail)
        prologue_template(prologue, "quiet", "c2omp_quiet", (Hole[]){{0}});
    if (lanes->calls_sqrt)
        declare_root(prologue, "sqrt", "double");
    if (lanes->calls_sqrtf)
        declare_root(prologue, "sqrtf", "float");
    FOR_EACH(const MathCall, call, lanes->math_calls)
        if (!call->is_in_callee)
            edits_add(arena, edits, call->name, vector_name(prologue, call));
        else if (!is_edited(&callees->math_calls, call->name))
            edits_add(arena, &callees->math_calls, call->name, vector_name(prologue, call));
    FOR_EACH(const Invariant, invariant, lanes->invariants)
        replace_keeping_lines(edits, prologue->unit, invariant->bytes, invariant->local);
    FOR_EACH(const ConditionalSum, sum, lanes->conditional_sums)
        edit_conditional_sum(edits, prologue->unit, sum);
    FOR_EACH(const Node *const, function, lanes->declared)
        add_declared(arena, callees, *function);
    edits_sort(edits);
}

void declare_invariants(Lines *lines, const Lanes *lanes)
{
    FOR_EACH(const Invariant, invariant, lanes->invariants)
        if (!invariant->is_repeat)
            lines_add(lines, "__typeof__(%s) %s = %s;", invariant->text, invariant->local,
                      invariant->text);
}

/* gcc's versions for two lanes are slower than the plain function, and clang makes none. */
static void declare_simd(Edits *edits, const Unit *unit, const Node *function)
{
    const Position start = unit_span(unit, function).begin;
    Lines lines = lines_like(unit, start);
    text_add(&lines.text, "#if !defined(__clang__) && defined(__AVX2__)");
    lines_directive(&lines, "#pragma omp declare simd notinbranch");
    lines_directive(&lines, "#endif");
    lines_resume(&lines, start);
    edits_add(unit->context->arena, edits, (Span){start, start}, lines.text.bytes);
}

void edit_vector_callees(Edits *edits, Prologue *prologue, const VectorCallees *callees)
{
    FOR_EACH(const Edit, call, callees->math_calls)
        if (!is_edited(edits, call->span))
            VEC_PUSH(prologue->arena, *edits, *call);
    FOR_EACH(const Node *const, function, callees->declared)
        declare_simd(edits, prologue->unit, *function);
}
