/* Comparing every match with every other would be quadratic. So one set is sorted by a hash of the
 * metavariables that all matches bind, and then by place; a match of the other set looks itself up
 * there, and walks back through just the ranges that are around it. */
#include "matcher/search/matches.h"

#include <stdlib.h>

/* What it costs to keep a match, or one of its bindings. So the work limit also bounds memory. */
enum { KEEPING_STEPS = 10 };

void matches_add(Searcher *searcher, Matches *matches, const Match *match, const Bindings *more)
{
    const size_t room = match->bindings.count + (more ? more->count : 0);
    Bindings all = {ARENA_ARRAY(searcher->arena, Binding, room), 0, room};
    FOR_EACH(const Binding, binding, match->bindings)
        all.items[all.count++] = *binding;
    for (size_t i = 0; more && i < more->count; i++)
        if (!binding_for(&match->bindings, more->items[i].variable))
            all.items[all.count++] = more->items[i];
    VEC_PUSH(searcher->arena, *matches, (Match){match->span, match->kind, all});
    spend(searcher, KEEPING_STEPS * (1 + room));
}

typedef struct Entry Entry;
struct Entry {
    uint32_t group, variant; /* hashes, which order the entries before and after their place does */
    const Match *match;
    const Entry *wider; /* the nearest before it in its group that ends later */
};

static int order(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

static int compare_places(const Entry *a, const Entry *b)
{
    const Span first = a->match->span, second = b->match->span;
    if (a->group != b->group)
        return order(a->group, b->group);
    return first.begin != second.begin ? order(first.begin, second.begin)
                                       : order(second.end, first.end);
}

/* Ties go by position in the set, since the first way that a pattern fits is the plainest. */
static int compare_entries(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    const int place = compare_places(a, b);
    if (place || a->variant != b->variant)
        return place ? place : order(a->variant, b->variant);
    return (a->match > b->match) - (a->match < b->match);
}

/* Tidying */

static uint32_t hash_places(const Match *match)
{
    uint32_t hash = match->kind;
    FOR_EACH(const Binding, binding, match->bindings)
        if (binding->is_shared)
            hash +=
                (binding->variable->hash | 1) * (binding->span.begin * 8191 + binding->span.end);
    return hash;
}

/* Does `b` bind, in the same place, all that matters of what `a` binds? */
static bool is_covered(const Match *a, const Match *b)
{
    FOR_EACH(const Binding, own, a->bindings) {
        const Binding *other = binding_for(&b->bindings, own->variable);
        if (own->is_shared &&
            (!other || other->span.begin != own->span.begin || other->span.end != own->span.end ||
             other->spelling != own->spelling))
            return false;
    }
    return a->kind == b->kind;
}

void matches_tidy(Searcher *searcher, Matches *matches)
{
    const size_t count = matches->count;
    if (count < 2)
        return;
    Entry *entries = ARENA_ARRAY(searcher->arena, Entry, count);
    for (size_t i = 0; i < count; i++)
        entries[i] =
            (Entry){.variant = hash_places(&matches->items[i]), .match = &matches->items[i]};
    qsort(entries, count, sizeof *entries, compare_entries);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const Entry *last = kept ? &entries[kept - 1] : NULL, *entry = &entries[i];
        if (!last || compare_places(last, entry) || !is_covered(entry->match, last->match) ||
            !is_covered(last->match, entry->match))
            entries[kept++] = *entry;
    }
    for (size_t i = 0; i < kept; i++)
        entries[i].variant = 0;
    qsort(entries, kept, sizeof *entries, compare_entries);
    Matches tidy = {ARENA_ARRAY(searcher->arena, Match, kept), kept, kept};
    for (size_t i = 0; i < kept; i++)
        tidy.items[i] = *entries[i].match;
    *matches = tidy;
    spend(searcher, KEEPING_STEPS * count);
}

/* Looking up the matches around a match */

typedef struct {
    Searcher *searcher;
    NameVec keys;
    Entry *entries;
    size_t count;
} Index;

/* Can its hash tell apart the matches that disagree on it? */
static bool is_key(const Name *variable, const Matches *const sets[2])
{
    bool has_name = false, has_literal = false;
    for (int i = 0; i < 2; i++)
        FOR_EACH(const Match, match, *sets[i]) {
            const Binding *binding = binding_for(&match->bindings, variable);
            if (!binding)
                return false;
            has_name |= binding->spelling != NULL;
            has_literal |= binding_node(binding) && is_literal(binding_node(binding));
        }
    return !has_name || !has_literal;
}

static Entry entry_for(const Index *index, const Match *match)
{
    Entry entry = {.match = match};
    FOR_EACH(const Name *, key, index->keys)
        entry.group =
            entry.group * 31 + binding_hash(index->searcher, binding_for(&match->bindings, *key));
    return entry;
}

static Index index_new(Searcher *searcher, const Matches *outer, const Matches *inner)
{
    Index index = {.searcher = searcher};
    if (!outer->count || !inner->count)
        return index;
    FOR_EACH(const Binding, binding, outer->items[0].bindings)
        if (is_key(binding->variable, (const Matches *[]){inner, outer}))
            VEC_PUSH(searcher->arena, index.keys, binding->variable);
    index.entries = ARENA_ARRAY(searcher->arena, Entry, outer->count);
    FOR_EACH(const Match, match, *outer)
        index.entries[index.count++] = entry_for(&index, match);
    qsort(index.entries, index.count, sizeof(Entry), compare_entries);
    for (Entry *entry = index.entries + 1; entry < index.entries + index.count; entry++) {
        entry->wider = entry[-1].group == entry->group ? entry - 1 : NULL;
        while (entry->wider && entry->wider->match->span.end <= entry->match->span.end)
            entry->wider = entry->wider->wider;
    }
    spend(searcher, KEEPING_STEPS * (outer->count + inner->count));
    return index;
}

static bool agree(Searcher *searcher, const Match *a, const Match *b)
{
    FOR_EACH(const Binding, own, a->bindings) {
        const Binding *other = own->is_shared ? binding_for(&b->bindings, own->variable) : NULL;
        if (other && !bindings_agree(searcher, own, other))
            return false;
    }
    return true;
}

typedef struct {
    const Index *index;
    Entry inner;
    const Entry *next;
    bool wants_equal; /* only those with the very same range */
} Lookup;

static Lookup look_up(const Index *index, const Match *inner)
{
    Lookup lookup = {index, entry_for(index, inner), NULL, false};
    size_t low = 0, high = index->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (compare_places(&index->entries[middle], &lookup.inner) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    lookup.next = low ? &index->entries[low - 1] : NULL;
    return lookup;
}

/* From the nearest outwards; NULL after the last. */
static const Match *next_around(Lookup *lookup)
{
    const Index *index = lookup->index;
    while (lookup->next && lookup->next->group == lookup->inner.group &&
           spend(index->searcher, 1)) {
        const Entry *entry = lookup->next;
        if (lookup->wants_equal && compare_places(entry, &lookup->inner))
            break;
        if (entry->match->span.end < lookup->inner.match->span.end) {
            lookup->next = entry->wider;
            continue;
        }
        lookup->next = entry > index->entries ? entry - 1 : NULL;
        if (agree(index->searcher, lookup->inner.match, entry->match))
            return entry->match;
    }
    return NULL;
}

/* Set operations */

/* One binding for each shared metavariable that any of the matches binds. */
static Bindings shared_bindings(Searcher *searcher, const Matches *matches)
{
    Bindings shared = {0};
    FOR_EACH(const Match, match, *matches)
        FOR_EACH(const Binding, binding, match->bindings)
            if (binding->is_shared && !binding_for(&shared, binding->variable))
                VEC_PUSH(searcher->arena, shared, *binding);
    return shared;
}

static bool binds_all(const Match *match, const Bindings *bindings)
{
    FOR_EACH(const Binding, binding, *bindings)
        if (!binding_for(&match->bindings, binding->variable))
            return false;
    return true;
}

static bool has_kind(const Matches *matches, MatchKind kind)
{
    FOR_EACH(const Match, match, *matches)
        if (match->kind == kind)
            return true;
    return false;
}

static void add_enclosed(Searcher *searcher, Matches *result, const Matches *inner,
                         const Matches *outer)
{
    const Index index = index_new(searcher, outer, inner);
    const Bindings offered = shared_bindings(searcher, outer);
    const bool has_context = has_kind(outer, MATCH_INSIDE);
    FOR_EACH(const Match, match, *inner) {
        if (match->kind == MATCH_INSIDE && !has_context)
            continue;
        Lookup lookup = look_up(&index, match);
        for (const Match *around; (around = next_around(&lookup));) {
            if (match->kind == MATCH_INSIDE && around->kind != MATCH_INSIDE)
                continue;
            matches_add(searcher, result, match, &around->bindings);
            if (binds_all(match, &offered))
                break; /* the others would add nothing */
        }
    }
}

Matches matches_intersect(Searcher *searcher, const Matches *a, const Matches *b)
{
    Matches result = {0};
    add_enclosed(searcher, &result, a, b);
    add_enclosed(searcher, &result, b, a);
    matches_tidy(searcher, &result);
    return result;
}

static void mark_removed(Searcher *searcher, const Matches *matches, const Matches *negatives,
                         MatchKind kind, bool *is_removed)
{
    const Index index = index_new(searcher, negatives, matches);
    for (size_t i = 0; i < matches->count; i++) {
        Lookup lookup = look_up(&index, &matches->items[i]);
        lookup.wants_equal = kind == MATCH_PLAIN;
        is_removed[i] |= next_around(&lookup) != NULL;
    }
    if (kind != MATCH_REGEX)
        return;
    const Index positives = index_new(searcher, matches, negatives);
    FOR_EACH(const Match, negative, *negatives) {
        Lookup lookup = look_up(&positives, negative);
        for (const Match *around; (around = next_around(&lookup));)
            is_removed[around - matches->items] = true;
    }
}

void matches_subtract(Searcher *searcher, Matches *matches, const Matches *negatives)
{
    bool *is_removed = ARENA_ARRAY(searcher->arena, bool, matches->count);
    for (MatchKind kind = MATCH_PLAIN; kind <= MATCH_REGEX; kind++) {
        Matches of_kind = {0};
        FOR_EACH(const Match, negative, *negatives)
            if (negative->kind == kind)
                VEC_PUSH(searcher->arena, of_kind, *negative);
        if (of_kind.count)
            mark_removed(searcher, matches, &of_kind, kind, is_removed);
    }
    size_t kept = 0;
    for (size_t i = 0; i < matches->count; i++)
        if (!is_removed[i])
            matches->items[kept++] = matches->items[i];
    matches->count = kept;
}
