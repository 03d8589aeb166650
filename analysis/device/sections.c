#include "analysis/device/sections.h"

#include "analysis/expression.h"
#include "analysis/linked/marks.h"
#include "analysis/memory/alias.h"
#include "analysis/memory/footprint.h"
#include "ast/print.h"

enum { MAX_HULL_PARTS = 4, MAX_SECTIONS = 16 };

typedef struct {
    Analysis *analysis;
    Arena *arena;
    const Loop *loop;
    Guard *guard;
    Holdings *holdings;
    const char *refusal;
} Finder;

static void refuse(Finder *finder, const Access *access, const char *fault)
{
    if (!finder->refusal)
        finder->refusal = format_string(
            finder->arena, "'%s' %s",
            print_excerpt(unit_of(finder->analysis, access->callee), access->node), fault);
}

static Holding *holding_for(Finder *finder, const Access *access)
{
    const Base base = access->place->base;
    FOR_EACH(Holding *const, old, *finder->holdings)
        if (base_equal((*old)->base, base)) {
            if (base.kind == BASE_ROWS &&
                (*old)->targets != targets_of_access(finder->analysis, access))
                (*old)->targets = targets_joined(finder->arena, (*old)->targets,
                                                 targets_of_access(finder->analysis, access));
            return *old;
        }
    Holding *holding = ARENA_NEW(finder->arena, Holding);
    *holding = (Holding){base, base.object, .targets = targets_of_access(finder->analysis, access)};
    if (base.kind == BASE_ROWS)
        holding->slot = table_of_rows(finder->arena, base);
    else if (base.pointer && base.pointer->place && !place_scalar(base.pointer->place))
        holding->slot = base.pointer->place;
    else if (base.pointer)
        holding->variable = base.pointer->node ? variable_of(base.pointer->node) : NULL;
    holding->is_start = base.kind != BASE_ROWS && is_start_of_object(finder->analysis, base);
    find_extent(finder->analysis, finder->loop, holding);
    VEC_PUSH(finder->arena, *finder->holdings, holding);
    return holding;
}

/* Does the subscript stay between these, under the conditions round the access? */
static bool stays_within(const Finder *finder, const Access *access, const Poly *subscript,
                         const Poly *first, const Poly *last)
{
    System known = {.arena = finder->arena, .trusted = CONSTANT_NAMED};
    if (!subscript || !first)
        return false;
    system_add_checks(&known, finder->guard);
    if (access->range)
        system_add_bounds(&known, access->range, FIRST);
    system_add_value_bounds(&known, subscript, FIRST);
    for (const Assumption *fact = access->facts; fact; fact = fact->next)
        system_add_not_negative(&known, fact->poly);
    return system_implies(&known, poly_subtract(finder->arena, subscript, first)) &&
           system_implies(&known, poly_subtract(finder->arena, last, subscript));
}

/* Elements that surely exist, and among which `step` of the access lies: those that the access is
 * sure to reach, or that another is, as with a[i] beside `if (i > 0) ... a[i - 1]`. */
static bool find_existing(const Finder *finder, const Access *access, const Place *step,
                          Footprint *elements, bool *is_own)
{
    Guard *guard = finder->guard;
    const size_t mark = guard->checks.count;
    *is_own = find_reached(guard, access, step, elements);
    FOR_EACH(const Access, other, finder->loop->body->accesses) {
        if (*is_own)
            return true;
        guard->checks.count = mark;
        if (other == access || other->place->depth < step->depth ||
            !base_equal(other->place->base, step->base))
            continue;
        const Place *like = place_prefix(other->place, step->depth);
        if (!like->field && find_reached(guard, other, like, elements) &&
            (place_equal(like, step) ||
             (stays_within(finder, access, step->index, elements->first, elements->last) &&
              guard_access(guard, access))))
            return true;
    }
    if (!*is_own)
        guard->checks.count = mark;
    return *is_own;
}

static bool has_fixed_bounds(Arena *arena, const Range *range)
{
    return !range || (poly_is_invariant(range_extent(arena, range)) &&
                      poly_is_invariant(range->low) && has_fixed_bounds(arena, range->parent));
}

/* Rows may differ in length, so each must be reached all the way. */
static bool find_row_section(const Finder *finder, const Access *access, Section *section,
                             bool *is_own)
{
    const Place *element = place_prefix(access->place, 2), *row = element->outer;
    Footprint rows = {0}, columns = {0};
    FOR_EACH(const Access, other, finder->loop->body->accesses) {
        const size_t mark = finder->guard->checks.count;
        if (other->place->depth < 2 || !base_equal(other->place->base, row->base) ||
            (access->is_certain && other != access))
            continue;
        const Place *like = place_prefix(other->place, 2);
        *is_own = other == access;
        if (has_fixed_bounds(finder->arena, other->range) &&
            find_reached(finder->guard, other, like->outer, &rows) &&
            find_reached(finder->guard, other, like, &columns) &&
            !poly_shares_index(like->outer->index, like->index) &&
            guard_access(finder->guard, access) &&
            (*is_own ||
             (stays_within(finder, access, row->index, rows.first, rows.last) &&
              stays_within(finder, access, element->index, columns.first, columns.last)))) {
            section->elements =
                (Footprint){row->outer, columns.first, columns.last, rows.first, rows.last};
            return true;
        }
        finder->guard->checks.count = mark;
    }
    return false;
}

/* With bounds if it has any that can be written, and cut to its place's size. */
static Section cut_section(const Finder *finder, const Access *access, const Place *step)
{
    Guard *guard = finder->guard;
    const size_t mark = guard->checks.count;
    Section section = {.elements = {.place = step->outer}, .is_cut = true};
    if (find_subscript_bounds(guard, access, step->index, &section.elements) &&
        guard_admit(guard, section.elements.first) && guard_admit(guard, section.elements.last))
        return section;
    guard->checks.count = mark;
    return (Section){.elements = {.place = step->outer}};
}

static bool has_flexible_member(const Place *place)
{
    for (; place; place = place->outer)
        if (place->field && place->type->kind == TYPE_ARRAY && place->type->length <= 1)
            return true;
    return false;
}

/* In terms of the base's own elements. */
static bool find_hull_part(const Finder *finder, const Holding *holding, const Access *access,
                           Section *part, bool *is_own)
{
    const Place *place = access->place;
    const Place *step = place->is_vague || !place->outer ? NULL : place_prefix(place, 1);
    *part = (Section){.elements = {.place = place_whole(finder->arena, place)}};
    *is_own = false;
    if (place->base.kind == BASE_ROWS)
        return step && place->depth >= 2 && find_row_section(finder, access, part, is_own);
    if (step && step->field)
        return *is_own = true;
    if (step && find_existing(finder, access, step, &part->elements, is_own))
        return true;
    *part = step ? cut_section(finder, access, step) : *part;
    return holding->extent != EXTENT_UNKNOWN;
}

/* Within one element of the base, as in `grid->cell[i]`, the first subscript that varies counts. */
static Section narrow(const Finder *finder, const Access *access, Section part, bool *is_own)
{
    const Place *place = access->place, *varying = NULL;
    if (place->field && place->field->is_bit_field)
        place = place->outer;
    for (const Place *step = place; step->outer; step = step->outer)
        if (!step->field && !poly_is_invariant(step->index))
            varying = step;
    const Place *step = varying ? varying : place;
    Section section = {.elements = {.place = step}};
    if (!*is_own || place->base.kind == BASE_ROWS || (varying && varying->depth == 1) ||
        (step->depth == 1 && !step->field))
        return part;
    for (const Place *outer = step->outer; outer && outer->depth > 1; outer = outer->outer)
        if (!outer->field && !access->is_certain)
            return *is_own = false, part;
    if (step->field || !step->outer)
        return section;
    const size_t mark = finder->guard->checks.count;
    *is_own = find_reached(finder->guard, access, step, &section.elements);
    if (*is_own)
        return section;
    finder->guard->checks.count = mark;
    return cut_section(finder, access, step);
}

/* As `c[i]` is in `c[i] = 0; for (...) c[i] += ...`. Accesses are listed in the order in which they
 * first happen. */
static bool is_written_before(const Body *body, const Access *access)
{
    for (const Access *write = body->accesses.items; write < access; write++)
        if (write->writes && write->is_certain && write->range && access->range &&
            place_equal(write->place, access->place) && place_follows_indices(write->place) &&
            range_encloses(write->range, access->range))
            return true;
    return false;
}

static bool is_slot(const Finder *finder, const Place *place)
{
    FOR_EACH(const Access, access, finder->loop->body->accesses) {
        const Base base = access->place->base;
        if (base.kind == BASE_ROWS
                ? place_is_element(place) &&
                      place_equal(place->outer, table_of_rows(finder->arena, base))
                : base.pointer && base.pointer->place && place_equal(place, base.pointer->place))
            return true;
    }
    return false;
}

/* `m->entry` can be read ahead if `m->count` is sure to be, although the loop itself may not. */
static bool is_in_reached_struct(const Finder *finder, const Place *slot)
{
    const Place *whole = slot;
    while (whole->field)
        whole = whole->outer;
    if (whole == slot || whole->depth != 1 || !place_is_invariant(slot))
        return false;
    FOR_EACH(const Access, other, finder->loop->body->accesses) {
        const size_t mark = finder->guard->checks.count;
        if (other->place->depth && place_equal(place_prefix(other->place, 1), whole) &&
            find_reached(finder->guard, other, whole, &(Footprint){0}))
            return true;
        finder->guard->checks.count = mark;
    }
    return false;
}

static bool admit(const Finder *finder, const Holding *holding, Footprint elements)
{
    if (holding->base.kind == BASE_POINTER && holding->slot && holding->base.pointer->text &&
        !elements.place->outer && is_in_reached_struct(finder, holding->slot))
        elements.place = NULL;
    return guard_admit_footprint(finder->guard, elements);
}

static void add_access(Finder *finder, const Access *access)
{
    const Place *place = access->place;
    const bool is_link = !access->writes && !is_node_pointer(place->type) && is_slot(finder, place);
    if (place->base.kind == BASE_UNKNOWN)
        refuse(finder, access, "goes through a pointer that differs between iterations");
    else if (!is_link && (!place->type || holds_pointer(place->type)))
        refuse(finder, access, "may copy or test a pointer, which has another value on a device");
    else if (has_flexible_member(place))
        refuse(finder, access, "lies in an array of unknown length");
    if (finder->refusal || is_written_before(finder->loop->body, access))
        return;

    Holding *holding = holding_for(finder, access);
    Section part;
    bool is_own = false;
    if (!holding->variable && !holding->slot)
        refuse(finder, access, "goes through a pointer that has no name");
    else if (!find_hull_part(finder, holding, access, &part, &is_own) ||
             (holding->base.object && !part.is_cut && part.elements.first &&
              is_surely_negative(finder->arena, part.elements.first)))
        refuse(finder, access, "has an extent that cannot be bounded");
    if (finder->refusal)
        return;
    Section section = narrow(finder, access, part, &is_own);
    section.is_written = access->writes;
    holding->writes_node_pointers |= access->writes && holds_node_pointer(place->type);
    section.written = access->is_untyped ? NULL : place->type;
    if (access->writes && is_own)
        count_filled(finder->arena, access, &section);
    if (section.filled && section.depth > 1 && !guard_admit(finder->guard, section.filled))
        section.filled = NULL;
    holding_add_hull_part(finder->arena, finder->guard, holding, part);
    if (!is_link)
        holding_add_section(finder->arena, finder->guard, holding, section);
    if (!admit(finder, holding, part.elements) || !admit(finder, holding, section.elements) ||
        (holding->slot && !guard_admit_place(finder->guard, holding->slot)))
        refuse(finder, access, "has an extent that cannot be worked out before the loop");
    else if (holding->hull.count > MAX_HULL_PARTS || holding->sections.count > MAX_SECTIONS)
        refuse(finder, access, "is one of too many parts of one array");
}

static bool has_holding(const Holdings *holdings, Base base)
{
    FOR_EACH(Holding *const, holding, *holdings)
        if (base_equal((*holding)->base, base))
            return true;
    return false;
}

/* The copy of a pointer has another value than the host's, so no section may bring it back. */
static const char *check_links(const Finder *finder)
{
    bool has_links = false, returns_pointers = false;
    FOR_EACH(Holding *const, each, *finder->holdings) {
        const Holding *holding = *each;
        if (holding->slot && !has_holding(finder->holdings, holding->slot->base))
            return format_string(finder->arena, "it is not known where '%s' lies",
                                 base_text(holding->base));
        has_links |= holding->slot != NULL;
        FOR_EACH(const Section, section, holding->sections) {
            const Type *type = section->elements.place->type;
            returns_pointers |=
                section->is_written && holds_pointer(type ? type : element_of_base(holding->base));
        }
    }
    return has_links && returns_pointers ? "it writes to structs whose pointers it follows" : NULL;
}

static bool is_own(const Symbols *own, const Access *access)
{
    const Symbol *object = access->place->base.object;
    return access->place->base.kind == BASE_PRIVATE || access->names_scalar ||
           (object && (symbols_have(own, object) || (access->callee && is_fixed_global(object) &&
                                                     access->place->base.is_hidden)));
}

const char *find_holdings(Analysis *analysis, const Loop *loop, const Symbols *own, Guard *guard,
                          Holdings *holdings)
{
    Finder finder = {analysis, analysis->arena, loop, guard, holdings, NULL};
    const PointerWalk *walk = pointer_walk_of(analysis, loop);
    if (walk && walk->refusal)
        return walk->refusal;
    FOR_EACH(const BaseUse, use, loop->body->base_uses)
        if (use->is_leak && use->base.kind != BASE_PRIVATE &&
            !walk_keeps_address(walk, use->mention.node))
            return format_string(analysis->arena,
                                 "it stores or compares an address in '%s', which has another "
                                 "on a device",
                                 base_text(use->base));
    FOR_EACH(const Access, access, loop->body->accesses)
        if (!finder.refusal && !is_own(own, access) && !walk_makes_access(walk, access))
            add_access(&finder, access);
    return finder.refusal ? finder.refusal : check_links(&finder);
}
