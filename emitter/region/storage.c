#include "emitter/region/storage.h"

#include "emitter/prologue/helpers.h"
#include "emitter/region/redirect.h"
#include "emitter/text/checks.h"
#include "emitter/text/formula.h"

#include <inttypes.h>

static int heap_copies_before(const Region *region, const HousedCopy *end)
{
    int count = 0;
    FOR_EACH(const HousedCopy, storage, region->storage)
        count += storage->home == HOME_HEAP && (!end || storage < end);
    return count;
}

int count_heap_copies(const Region *region)
{
    return heap_copies_before(region, NULL);
}

static const char *write_record(Arena *arena, const Region *region, const HousedCopy *storage)
{
    return format_string(arena, "&c2omp_copies[%d]", heap_copies_before(region, storage));
}

static const char *write_number(Arena *arena, const HousedCopy *storage)
{
    return place_text(arena, storage->copy->place, write_poly);
}

/* The variable that is copied, or the pointer to what is. */
static const char *write_original(Arena *arena, const HousedCopy *storage)
{
    return storage->variable ? storage->variable->name->text
                             : place_text(arena, place_prefix(storage->copy->place, 0), write_poly);
}

void declare_heap_copies(Lines *lines, Prologue *prologue, const Region *region)
{
    if (count_heap_copies(region))
        lines_add(lines, "%s c2omp_copies[%d];", helper_copy(prologue), count_heap_copies(region));
}

static Footprint copied_footprint(const Copy *copy)
{
    return is_variable_copy(copy) ? (Footprint){.place = copy->place} : copy->extent;
}

/* The origin, and the bytes to copy. A variable that cannot be named here lies nowhere. */
static const char *write_extent(Prologue *prologue, const HousedCopy *storage)
{
    Arena *arena = prologue->arena;
    const Copy *copy = storage->copy;
    if (is_variable_copy(copy) && !storage->variable)
        return format_string(arena, "0, %s_flat((char *)0, 0, %" PRId64 ")", helper_rows(prologue),
                             type_size(storage->redirects.items[0].variable->type) - 1);
    return format_string(arena, "%s%s, %s", is_variable_copy(copy) ? "&" : "",
                         write_original(arena, storage),
                         write_rows(prologue, copied_footprint(copy)));
}

void add_allocation_checks(StringVec *checks, Prologue *prologue, const Region *region)
{
    Arena *arena = prologue->arena;
    /* Under a loop that has made a copy already, callees must go on using that one. */
    FOR_EACH(const HousedCopy, storage, region->storage)
        if (storage->redirects.count)
            VEC_PUSH(
                arena, *checks,
                format_string(arena, "!%s", redirect_pointer(prologue, storage->redirects.items)));
    FOR_EACH(const HousedCopy, storage, region->storage) {
        const Copy *copy = storage->copy;
        if (storage->home != HOME_HEAP)
            continue;
        if (copy->reduction)
            add_size_check(checks, prologue->unit, copied_footprint(copy), copy->number);
        const char *helper = helper_copy(prologue);
        VEC_PUSH(arena, *checks,
                 format_string(arena, "%s_of(%s, %s)", helper, write_record(arena, region, storage),
                               write_extent(prologue, storage)));
    }
    if (count_heap_copies(region))
        VEC_PUSH(arena, *checks,
                 format_string(arena, "%s_allocate(c2omp_copies, %d)", helper_copy(prologue),
                               count_heap_copies(region)));
}

void declare_stand_ins(Lines *lines, const Region *region)
{
    FOR_EACH(const HousedCopy, storage, region->storage)
        if (storage->home == HOME_LOCAL) {
            const char *original = write_number(lines->text.arena, storage);
            lines_add(lines, "__typeof__(%s) %s = %s;", original, storage->alias, original);
        }
}

void fill_copies(Lines *lines, Prologue *prologue, const Region *region)
{
    FOR_EACH(const HousedCopy, storage, region->storage) {
        const Copy *copy = storage->copy;
        const char *record = write_record(prologue->arena, region, storage);
        if (storage->home == HOME_HEAP && copy->reduction)
            lines_add(lines, "%s_start(%s);",
                      helper_accumulate(prologue, copy->reduction, copy->number), record);
        else if (storage->home == HOME_HEAP && copy->needs_old_values)
            lines_add(lines, "%s_fill(%s);", helper_copy(prologue), record);
    }
}

static bool is_fresh(const Copy *copy)
{
    return !copy->reduction && !copy->needs_old_values && !copy->extent.first_row;
}

static const char *write_room(Prologue *prologue, const Region *region, const HousedCopy *storage)
{
    const Copy *copy = storage->copy;
    return format_string(
        prologue->arena, "%s_%s(%s, %s)", helper_copy(prologue), is_fresh(copy) ? "fresh" : "mine",
        write_record(prologue->arena, region, storage),
        copy->is_wanted_afterwards && !copy->reduction ? "c2omp_after == c2omp_trips" : "0");
}

static const char *own_name(const HousedCopy *storage)
{
    return storage->naming == NAMING_SHADOW ? storage->variable->name->text : storage->alias;
}

void declare_own_copies(Lines *lines, Prologue *prologue, const Region *region)
{
    FOR_EACH(const HousedCopy, storage, region->storage) {
        if (storage->home != HOME_HEAP)
            continue;
        const char *room = write_room(prologue, region, storage),
                   *original = write_original(prologue->arena, storage);
        if (!is_variable_copy(storage->copy) || storage->naming == NAMING_SHADOW)
            lines_add(lines, "__typeof__(&%s[0]) %s = %s;", original, own_name(storage), room);
        else if (storage->variable)
            lines_add(lines, "__typeof__(&%s) %s = %s;", original, storage->alias, room);
        else
            lines_add(lines, "void *%s = %s;", storage->alias, room);
    }
}

/* A callee is given the address of what stands in for the variable that it names. */
static const char *write_target(Arena *arena, const HousedCopy *storage)
{
    if (storage->home == HOME_CLAUSE)
        return format_string(arena, "&%s", storage->variable->name->text);
    const bool names_pointer = !is_variable_copy(storage->copy) &&
                               storage->redirects.items[0].variable->type->kind == TYPE_POINTER;
    return format_string(arena, "%s%s", names_pointer ? "&" : "", own_name(storage));
}

void enter_own_copies(Lines *lines, Prologue *prologue, const Region *region)
{
    FOR_EACH(const HousedCopy, storage, region->storage)
        if (storage->redirects.count)
            lines_add(lines, "%s = %s;", redirect_pointer(prologue, storage->redirects.items),
                      write_target(prologue->arena, storage));
    FOR_EACH(const HousedCopy, storage, region->storage)
        if (storage->naming == NAMING_MACRO)
            lines_directive(lines, "#define %s (*%s)", storage->variable->name->text,
                            storage->alias);
}

void replace_mentions_of_copies(Edits *edits, const Unit *unit, const Region *region)
{
    FOR_EACH(const HousedCopy, storage, region->storage) {
        const bool is_pointed_to = storage->home == HOME_HEAP && is_variable_copy(storage->copy);
        const char *text =
            format_string(unit->context->arena, is_pointed_to ? "(*%s)" : "%s", storage->alias);
        FOR_EACH(const Span, span, storage->replaced) {
            /* As in `else*sum += x`. */
            const bool would_join =
                is_word_byte(*source_bytes(unit->input->source, span->begin - 1));
            replace_keeping_lines(edits, unit, *span,
                                  would_join ? format_string(unit->context->arena, " %s", text)
                                             : text);
        }
    }
}

void leave_own_copies(Lines *lines, Prologue *prologue, const Region *region)
{
    FOR_EACH(const HousedCopy, storage, region->storage)
        if (storage->naming == NAMING_MACRO)
            lines_directive(lines, "#undef %s", storage->variable->name->text);
    FOR_EACH(const HousedCopy, storage, region->storage)
        if (storage->redirects.count)
            lines_add(lines, "%s = 0;", redirect_pointer(prologue, storage->redirects.items));
    FOR_EACH(const HousedCopy, storage, region->storage)
        if (storage->home == HOME_HEAP && storage->copy->is_wanted_afterwards &&
            is_fresh(storage->copy))
            lines_add(lines, "%s_keep(%s);", helper_copy(prologue), own_name(storage));
}

void finish_copies(Lines *lines, Prologue *prologue, const Region *region)
{
    FOR_EACH(const HousedCopy, storage, region->storage) {
        const Copy *copy = storage->copy;
        if (storage->home == HOME_LOCAL)
            lines_add(lines, "%s = %s;", write_number(prologue->arena, storage), storage->alias);
        else if (storage->home == HOME_HEAP && copy->reduction)
            lines_add(lines, "%s_finish(%s);",
                      helper_accumulate(prologue, copy->reduction, copy->number),
                      write_record(prologue->arena, region, storage));
    }
    if (count_heap_copies(region))
        lines_add(lines, "%s_free(c2omp_copies);", helper_copy(prologue));
}
