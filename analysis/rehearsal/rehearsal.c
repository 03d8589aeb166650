#include "analysis/rehearsal/rehearsal.h"

#include <limits.h>

/* The last element that the rehearsal will have touched. */
static const Poly *reach_of(Arena *arena, const Root *root)
{
    const Atom reach = {INT_MIN / 4 + root->number,
                        .text = format_string(arena, "(" REACH_NAME "[%d] / (long)sizeof *%s)",
                                              root->number, root->base.pointer->text),
                        .type = type_basic(BASIC_LONG), .constancy = NOT_CONSTANT};
    return poly_atom(arena, arena_copy(arena, &reach, sizeof reach));
}

void rehearse_unsettled(Prover *prover, const Bases *settled)
{
    Arena *arena = prover->analysis->arena;
    Proof *proof = prover->proof;
    const char *why_not = NULL;
    proof->skeleton = sketch_skeleton(prover->analysis, prover->loop, proof, settled, &why_not);
    if (!proof->skeleton) {
        proof_refute(proof, VERDICT_UNKNOWN, "%s", why_not);
        return;
    }
    FOR_EACH(Root *const, each, proof->skeleton->roots) {
        const Root *root = *each;
        const Atom *pointer = root->base.pointer;
        if (root->use != ROOT_SCRATCH)
            continue;
        prover->advice = NULL;
        if (!copy_rehearsed(prover, root->base,
                            pointer && pointer->text ? reach_of(arena, root) : NULL))
            proof_refute(
                proof, VERDICT_UNKNOWN, "%s",
                prover->advice
                    ? prover->advice
                    : format_string(arena, "'%s' cannot be copied for each thread", root->name));
    }
}
