/* The words for a proof that fails: what stood in the way, and what would help. */
#include "analysis/proof.h"

#include "analysis/memory/tables.h"
#include "ast/print.h"

void proof_refute(Proof *proof, Verdict verdict, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = vformat_string(proof->guard.arena, format, arguments);
    va_end(arguments);
    proof->verdict = verdict;
    proof->reason = text;
}

void proof_note(Proof *proof, const Node *node, const char *text)
{
    if (node)
        VEC_PUSH(proof->guard.arena, proof->notes, (ProofNote){node, text});
}

/* A callee's own words for it would mean little to the reader of the loop. */
static const char *access_text(const Analysis *analysis, const Access *access)
{
    const char *written = print_excerpt(unit_of(analysis, access->callee), access->node);
    if (!access->callee)
        return format_string(analysis->arena, "'%s'", written);
    return format_string(analysis->arena, "'%s' (in '%s')", written,
                         access->callee->symbol->name->text);
}

static void refute_aliasing(Proof *proof, const Access *write, const Access *other,
                            const char *written, const char *touched)
{
    if (write->place->base.kind == BASE_UNKNOWN)
        proof_refute(
            proof, VERDICT_UNKNOWN,
            "%s is written through a pointer that changes between iterations, and two such "
            "pointers may be equal",
            written);
    else if (other->place->base.kind == BASE_UNKNOWN)
        proof_refute(
            proof, VERDICT_UNKNOWN,
            "%s is reached through a pointer that changes between iterations, and may be %s",
            touched, written);
    else if (base_equal(write->place->base, other->place->base))
        proof_refute(proof, VERDICT_UNKNOWN,
                     "the rows of %s may overlap, and that cannot be checked before the loop",
                     written);
    else
        proof_refute(proof, VERDICT_UNKNOWN,
                     "%s and %s may overlap, and their extents cannot be checked before the loop",
                     written, touched);
}

void refute_pair(const Analysis *analysis, Proof *proof, PairAnswer answer, const Access *write,
                 const Access *other)
{
    const char *written = access_text(analysis, write), *touched = access_text(analysis, other);
    const bool is_alone = place_equal(write->place, other->place) || write->node == other->node;
    if (answer == PAIR_OVER_BUDGET) {
        proof_refute(proof, VERDICT_UNKNOWN, "it has too many pairs of accesses to compare");
        return;
    }
    if (answer == PAIR_MAY_ALIAS)
        refute_aliasing(proof, write, other, written, touched);
    else if (answer == PAIR_OPAQUE && is_alone)
        proof_refute(proof, VERDICT_UNKNOWN,
                     "%s may be the same element in two iterations: its subscript, or a bound, is "
                     "not affine",
                     written);
    else if (answer == PAIR_OPAQUE)
        proof_refute(proof, VERDICT_UNKNOWN,
                     "%s and %s may be the same element: a subscript or a bound is not affine",
                     written, touched);
    else if (is_alone)
        proof_refute(proof, VERDICT_DEPENDENT, "different iterations can write the same %s",
                     written);
    else
        proof_refute(proof, VERDICT_DEPENDENT, "%s in one iteration can be %s in another", written,
                     touched);
    if (answer == PAIR_MEETS) {
        proof->conflict[FIRST] = write;
        proof->conflict[SECOND] = other;
    }
    proof_note(proof, write->node, "written here");
    if (other->node != write->node)
        proof_note(proof, other->node, other->writes ? "also written here" : "read here");
}

static bool has_name(Base base)
{
    return base.object ? !base.is_hidden : base.pointer && base.pointer->text;
}

/* NULL where the dependence is real as far as we can tell. */
static const char *helpful_assertion(Arena *arena, PairAnswer answer, const Access *write,
                                     const Access *other, bool is_nearly_scratch)
{
    const Base a = write->place->base, b = other->place->base;
    const Place *table = index_array_of(write->place);
    if (answer == PAIR_MAY_ALIAS && has_name(a) && has_name(b))
        return base_equal(a, b)
                   ? format_string(arena, "noalias(%s)", base_text(a))
                   : format_string(arena, "noalias(%s, %s)", base_text(a), base_text(b));
    if (is_nearly_scratch && has_name(a))
        return format_string(arena, "private(%s)", base_text(a));
    if (answer == PAIR_OPAQUE && table && has_name(table->base) &&
        table == index_array_of(other->place))
        return format_string(arena, "injective(%s)", place_text(arena, table, poly_text));
    return answer == PAIR_MEETS ? NULL : "independent";
}

void advise_on_pair(Proof *proof, PairAnswer answer, const Access *write, const Access *other,
                    const char *why_no_copy, bool is_nearly_scratch)
{
    Arena *arena = proof->guard.arena;
    const char *assertion = helpful_assertion(arena, answer, write, other, is_nearly_scratch);
    if (why_no_copy)
        proof->reason = format_string(arena, "%s; %s", proof->reason, why_no_copy);
    if (assertion)
        proof->reason = format_string(arena, "%s; '#pragma c2omp %s' would help, if it is true",
                                      proof->reason, assertion);
}
