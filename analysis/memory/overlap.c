#include "analysis/memory/overlap.h"

#include "analysis/assertions/trusted.h"
#include "analysis/memory/alias.h"
#include "analysis/memory/footprint.h"

enum { MAX_FOOTPRINT_PAIRS = 20000 };

static bool is_asserted_apart(DependenceTest *test, Base a, Base b)
{
    FOR_EACH(const Assertion *const, assertion, test->loop->assertions)
        if ((*assertion)->kind == ASSERT_NOALIAS && names_base(*assertion, a) &&
            names_base(*assertion, b)) {
            rest_on(test->guard->arena, &test->assertions, *assertion);
            return true;
        }
    return false;
}

static bool have_equal_subscripts(const Pair *pair)
{
    for (int d = 0; d < pair->count; d++)
        if (!poly_equal(pair->subscripts[d][FIRST], pair->subscripts[d][SECOND]))
            return false;
    return !pair->is_opaque;
}

/* A table of bounds or subscripts is taken not to change at all. */
static bool is_relied_on(const DependenceTest *test, Base base)
{
    FOR_EACH(const Place *const, place, test->loop->body->trusted)
        if (!(*place)->outer && base_equal((*place)->base, base))
            return true;
    FOR_EACH(const Check, check, test->guard->checks)
        if (check->kind >= CHECK_INJECTIVE && base_equal(check->footprints[0].place->base, base))
            return true;
    return find_assertion(test->loop, ASSERT_INJECTIVE, base_text(base)) != NULL;
}

/* In out[i] = 2 * in[i] it does no harm if `out` is `in`. */
static bool may_be_one_array(const DependenceTest *test, const Pair *unaligned)
{
    Pair pair = *unaligned;
    const Access *write = pair.access[FIRST], *other = pair.access[SECOND];
    const Place *a = place_prefix(write->place, 1), *b = place_prefix(other->place, 1);
    if (!test->allows_same_array || !pair.carrier || !place_is_element(a) || !place_is_element(b) ||
        a->base.kind == BASE_ROWS || b->base.kind == BASE_ROWS || !a->index || !b->index ||
        !type_same(a->type, b->type) || is_relied_on(test, b->base))
        return false;
    if (!pair_align(&pair))
        return !type_has_variable_size(a->type);
    /* Rows of one size may still be cut up differently. */
    if (type_has_variable_size(a->type)) {
        pair.count = 1;
        return pair_is_plainly_apart(&pair);
    }
    /* With equal subscripts, this is the test of the write against itself, which is made anyway. */
    return pair_is_plainly_apart(&pair) ||
           (write->range == other->range && write->place->depth == other->place->depth &&
            !write->facts && have_equal_subscripts(&pair));
}

/* The same for out[k][i] = 2 * in[k][i] in a loop over i, where the two rows may be one. */
static bool may_be_one_row(const DependenceTest *test, const Pair *pair, Footprint a, Footprint b)
{
    const Place *first = pair->access[FIRST]->place, *second = pair->access[SECOND]->place;
    if (!test->allows_same_array || first->outer != a.place || second->outer != b.place ||
        !type_is_real(first->type) || !type_same(first->type, second->type) ||
        is_relied_on(test, second->base) || !poly_equal(first->index, second->index))
        return false;
    const Pair last = {.carrier = pair->carrier,
                       .order = pair->order,
                       .count = 1,
                       .subscripts = {{first->index, second->index}}};
    return pair_is_plainly_apart(&last);
}

static bool mentions_index(Footprint footprint, const Atom *index)
{
    const Poly *const ends[] = {footprint.first, footprint.last, footprint.first_row,
                                footprint.last_row};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        if (ends[i] && poly_mentions(ends[i], index))
            return true;
    return false;
}

/* Inside a loop over k, m[k] is as a rule one of the rows m[0 .. n - 1], and a check would only
 * waste time. It may well pass if either footprint moves out of the other's way as k goes on. */
static bool is_likely_among(const Loop *loop, Footprint row, Footprint rows)
{
    const Atom *pointer = row.place->base.kind == BASE_POINTER ? row.place->base.pointer : NULL;
    const Place *entry = pointer ? pointer->place : NULL;
    if (!rows.first_row || !entry || !entry->index ||
        entry->base.pointer != rows.place->base.pointer)
        return false;
    FOR_EACH_ATOM(atom, entry->index)
        if (is_enclosing_index(loop, atom))
            return !mentions_index(rows, atom) && !mentions_index(row, atom) &&
                   poly_equal(row.first, rows.first);
    return false;
}

static bool guard_by_footprints(DependenceTest *test, const Pair *pair, bool may_be_same)
{
    Guard *guard = test->guard;
    Footprint a = {0}, b = {0};
    if (++test->footprint_pairs > MAX_FOOTPRINT_PAIRS ||
        !find_footprint(guard, test->loop->body, pair->access[FIRST], &a) ||
        !find_footprint(guard, test->loop->body, pair->access[SECOND], &b))
        return false;
    if (is_likely_among(test->loop, a, b) || is_likely_among(test->loop, b, a))
        return false;
    if (a.first_row || b.first_row)
        return guard_footprints(guard, CHECK_ROWS_APART, a.first_row ? a : b, a.first_row ? b : a);
    may_be_same =
        a.first && b.first &&
        (a.place->outer || b.place->outer ? may_be_one_row(test, pair, a, b) : may_be_same);
    return guard_footprints(guard, may_be_same ? CHECK_APART_OR_SAME : CHECK_APART, a, b);
}

bool prove_bases_apart(DependenceTest *test, const Pair *pair)
{
    Guard *guard = test->guard;
    const Access *write = pair->access[FIRST], *other = pair->access[SECOND];
    const Base a = write->place->base, b = other->place->base;
    if (never_alias(test->analysis, write, other) || is_asserted_apart(test, a, b))
        return true;
    const bool may_be_same = may_be_one_array(test, pair);
    const bool are_starts =
        is_start_of_object(test->analysis, a) && is_start_of_object(test->analysis, b);
    if (are_starts && may_be_same && !type_has_variable_size(place_prefix(write->place, 1)->type))
        return guard_access(guard, write) && guard_access(guard, other);
    const size_t mark = guard->checks.count;
    if ((!are_starts ||
         (place_follows_indices(write->place) && place_follows_indices(other->place))) &&
        guard_by_footprints(test, pair, may_be_same))
        return true;
    guard->checks.count = mark;
    return are_starts &&
           guard_footprints(guard, CHECK_DIFFERENT,
                            (Footprint){.place = place_whole(guard->arena, write->place)},
                            (Footprint){.place = place_whole(guard->arena, other->place)});
}

bool prove_rows_apart(DependenceTest *test, const Pair *pair)
{
    const Base table = pair->access[FIRST]->place->base;
    return is_asserted_apart(test, table, table) || guard_by_footprints(test, pair, false);
}
