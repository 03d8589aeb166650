#include "emitter/region/blocks.h"

#include "analysis/expression.h"
#include "emitter/prologue/helpers.h"
#include "emitter/text/formula.h"

static const char *name_of(const SharedScalar *scalar)
{
    return scalar->variable->name->text;
}

static bool is_leader(const Option *option, const SharedScalar *scalar)
{
    FOR_EACH(const SharedScalar, other, option->clauses)
        if (other->sharing == SHARE_COMPANION && other->leader == scalar->variable)
            return true;
    return false;
}

/* Other integers come out the same in any order, so a reduction clause does for them. */
static bool has_partial_results(const Option *option, const SharedScalar *scalar)
{
    return option->region->blocks == BLOCKS_FIXED &&
           (scalar->sharing == SHARE_COMPANION ||
            (scalar->sharing == SHARE_REDUCTION &&
             (scalar->variable->type->kind == TYPE_FLOATING || is_leader(option, scalar))));
}

/* A search starts from the old value in every block, so that it skips the same elements. */
static bool needs_old_value(const Option *option, const SharedScalar *scalar)
{
    return scalar->sharing == SHARE_LINEAR || scalar->contest ||
           (has_partial_results(option, scalar) && scalar->reduction >= REDUCE_MIN &&
            !scalar->restarting);
}

void declare_partial_results(Lines *lines, const Option *option)
{
    FOR_EACH(const SharedScalar, scalar, option->clauses) {
        const char *name = name_of(scalar);
        if (needs_old_value(option, scalar))
            lines_add(lines, "const __typeof__(%s) c2omp_old_%s = %s;", name, name, name);
        if (has_partial_results(option, scalar))
            lines_add(lines, "__typeof__(%s) c2omp_each_%s[%d];", name, name, FIXED_BLOCKS);
        if (scalar->restarting)
            lines_add(lines, "int c2omp_seen_by_%s[%d];", name, FIXED_BLOCKS);
    }
    if (option->region->tied_leader)
        lines_add(lines, "char c2omp_chose[%d];", FIXED_BLOCKS);
}

SharedScalars block_clauses(Arena *arena, const Option *option)
{
    SharedScalars clauses = {0};
    FOR_EACH(const SharedScalar, scalar, option->clauses) {
        SharedScalar clause = *scalar;
        clause.sharing = scalar->sharing == SHARE_INDEX    ? SHARE_PRIVATE
                         : scalar->sharing == SHARE_LINEAR ? SHARE_LAST_VALUE
                                                           : scalar->sharing;
        if (!has_partial_results(option, scalar))
            VEC_PUSH(arena, clauses, clause);
    }
    return clauses;
}

void declare_block_variables(Lines *lines, const Option *option)
{
    Arena *arena = lines->text.arena;
    FOR_EACH(const SharedScalar, scalar, option->clauses) {
        const char *name = name_of(scalar);
        if (has_partial_results(option, scalar))
            lines_add(lines, "__typeof__(c2omp_each_%s[0]) %s = %s;", name, name,
                      needs_old_value(option, scalar)
                          ? format_string(arena, "c2omp_old_%s", name)
                          : write_identity(arena, scalar->reduction, scalar->variable->type));
    }
    FOR_EACH(const WatchedUpdate, watched, option->region->watched)
        lines_add(lines, "int c2omp_seen_%s = 0; /* 1: some number; 2: a NaN */",
                  watched->variable->name->text);
    if (option->region->tied_leader)
        lines_add(lines, "char c2omp_chosen = 0;");
}

/* Compilers cannot tell that no block is empty, and would warn of a last value that may be unset.
 */
static bool may_look_unset(const Option *option, const SharedScalar *scalar)
{
    FOR_EACH(const HousedCopy, storage, option->region->storage)
        if (storage->variable == scalar->variable)
            return false;
    const Range *cut = option->region->cut;
    return scalar->sharing == SHARE_LAST_VALUE && is_scalar_type(scalar->variable->type) &&
           (cut->parent || scalar->variable != cut->loop->header.index);
}

void start_block_variables(Lines *lines, const Option *option)
{
    FOR_EACH(const SharedScalar, scalar, option->clauses) {
        const char *name = name_of(scalar);
        if (scalar->sharing == SHARE_LINEAR)
            lines_add(lines, "%s = c2omp_old_%s + c2omp_before * %s;", name, name,
                      write_long_operand(lines->text.arena, scalar->step));
        else if (may_look_unset(option, scalar))
            lines_add(lines, "%s = 0;", name);
    }
}

void flag_choices(Edits *edits, Arena *arena, const Region *region)
{
    FOR_EACH(const WatchedUpdate, watched, region->watched) {
        const char *name = watched->variable->name->text;
        edits_add(
            arena, edits, (Span){watched->bytes.end, watched->bytes.end},
            format_string(arena, ", c2omp_seen_%s |= __builtin_isnan(%s) ? 2 : 1", name, name));
    }
    FOR_EACH(const Span, choice, region->choices) {
        edits_add(arena, edits, (Span){choice->begin, choice->begin}, "(c2omp_chosen = 1, ");
        edits_add(arena, edits, (Span){choice->end, choice->end}, ")");
    }
}

void save_partial_results(Lines *lines, const Option *option)
{
    FOR_EACH(const SharedScalar, scalar, option->clauses)
        if (has_partial_results(option, scalar))
            lines_add(lines, "c2omp_each_%s[c2omp_block] = %s;", name_of(scalar), name_of(scalar));
    FOR_EACH(const WatchedUpdate, watched, option->region->watched) {
        const char *name = watched->variable->name->text;
        lines_add(lines, "c2omp_seen_by_%s[c2omp_block] = c2omp_seen_%s;", name, name);
    }
    if (option->region->tied_leader)
        lines_add(lines, "c2omp_chose[c2omp_block] = c2omp_chosen;");
}

/* A block that chose nothing still holds the old value, which is no better than the best so far. */
static void combine_search(Lines *lines, const Option *option, const SharedScalar *leader)
{
    const bool keeps_ties = option->region->tied_leader == leader->variable;
    const bool is_least = leader->reduction == REDUCE_MIN || leader->reduction == REDUCE_FMIN;
    lines_add(lines, "if (%sc2omp_each_%s[c2omp_block] %s%s %s) {",
              keeps_ties ? "c2omp_chose[c2omp_block] && " : "", name_of(leader),
              is_least ? "<" : ">", keeps_ties ? "=" : "", name_of(leader));
    lines->depth++;
    FOR_EACH(const SharedScalar, scalar, option->clauses)
        if (scalar == leader ||
            (scalar->sharing == SHARE_COMPANION && scalar->leader == leader->variable))
            lines_add(lines, "%s = c2omp_each_%s[c2omp_block];", name_of(scalar), name_of(scalar));
    lines->depth--;
    lines_add(lines, "}");
}

/* After a NaN, a block's result no longer depends on what came before. */
static void combine_restarting(Lines *lines, const SharedScalar *scalar)
{
    const char *name = name_of(scalar);
    lines_add(lines, "if (c2omp_seen_by_%s[c2omp_block] > 1 ||", name);
    lines_add(lines,
              "    (c2omp_seen_by_%s[c2omp_block] && !(%s %s%s c2omp_each_%s[c2omp_block])))", name,
              name, scalar->reduction == REDUCE_MIN ? "<" : ">", scalar->keeps_last_tie ? "" : "=",
              name);
    lines->depth++;
    lines_add(lines, "%s = c2omp_each_%s[c2omp_block];", name, name);
    lines->depth--;
}

/* Each block's winner meets the best so far, in the user's own comparison. */
static void combine_contest(Lines *lines, const Option *option, const SharedScalar *best)
{
    const char *index = option->region->cut->loop->header.index->name->text, *name = name_of(best);
    lines_add(lines, "{");
    lines->depth++;
    lines_add(lines, "const __typeof__(%s) %s = c2omp_each_%s[c2omp_block];", name, index, name);
    lines_add(lines, "%s = %s != c2omp_old_%s && %s ? %s : %s;", name, index, name, best->contest,
              index, name);
    lines->depth--;
    lines_add(lines, "}");
}

void combine_partial_results(Lines *lines, const Option *option)
{
    Arena *arena = lines->text.arena;
    const int depth = lines->depth;
    FOR_EACH(const SharedScalar, scalar, option->clauses) {
        if (!has_partial_results(option, scalar) ||
            (scalar->sharing == SHARE_COMPANION && !scalar->contest))
            continue;
        if (lines->depth == depth)
            lines_add(lines, "for (c2omp_block = 0; c2omp_block < c2omp_blocks; c2omp_block++) {");
        lines->depth = depth + 1;
        const char *name = name_of(scalar);
        if (scalar->contest)
            combine_contest(lines, option, scalar);
        else if (scalar->restarting)
            combine_restarting(lines, scalar);
        else if (is_leader(option, scalar))
            combine_search(lines, option, scalar);
        else
            lines_add(lines, "%s = %s;", name,
                      write_combined(arena, scalar->reduction, name,
                                     format_string(arena, "c2omp_each_%s[c2omp_block]", name)));
    }
    if (lines->depth != depth) {
        lines->depth = depth;
        lines_add(lines, "}");
    }
}
