/* How far an object goes, for a loop whose own subscripts do not tell. */
#include "analysis/device/sections.h"
#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/loops/scope.h"
#include "analysis/scalars/usage.h"

enum { MAX_CANDIDATES = 6 };

static bool is_freed_before(const Analysis *analysis, const Symbol *pointer, TokenIndex end)
{
    FOR_EACH(const Node *const, use, *uses_of(analysis, pointer)) {
        const Node *user = consumer_of(*use);
        while (user->kind == NODE_CAST)
            user = consumer_of(user);
        if ((*use)->tokens.begin < end && user->kind == NODE_CALL && calls_family(user, "free"))
            return true;
    }
    return false;
}

/* The allocator must not be asked about a pointer that the loop never follows, as it may be stale.
 */
static bool is_in_use(const Analysis *analysis, const Loop *loop, const Holding *holding)
{
    const Symbol *pointer = holding->variable;
    FOR_EACH(const Access, access, loop->body->accesses)
        if (access->is_certain && base_equal(access->place->base, holding->base))
            return true;
    while (loop->parent)
        loop = loop->parent;
    return pointer &&
           (pointer->storage == STORAGE_PARAMETER ||
            (pointer->storage == STORAGE_AUTOMATIC && pointer->initializer)) &&
           !is_freed_before(analysis, pointer, loop->node->tokens.end);
}

static bool name_candidates(Analysis *analysis, const Loop *loop, Holding *holding)
{
    const Symbol *objects[MAX_CANDIDATES];
    const size_t count = variables_among(holding->targets, objects, MAX_CANDIDATES);
    for (size_t i = 0; i < count; i++) {
        const Symbol *object = objects[i]->function ? objects[i] : symbol_in(analysis, objects[i]);
        if (object && object->type->kind == TYPE_ARRAY && type_size(object->type) > 0 &&
            (!object->function || object->function == loop->function) &&
            is_visible_at(analysis, loop, object) &&
            !is_ever_macro(analysis->unit->input, object->name))
            VEC_PUSH(analysis->arena, holding->candidates, object);
    }
    return holding->candidates.count;
}

void find_extent(Analysis *analysis, const Loop *loop, Holding *holding)
{
    const Symbol *object = holding->base.object;
    if (object)
        holding->extent = type_size(object->type) > 0 || type_has_variable_size(object->type)
                              ? EXTENT_DECLARED
                              : EXTENT_UNKNOWN;
    else if (holding->base.kind != BASE_POINTER || !holding->is_start)
        holding->extent = EXTENT_UNKNOWN;
    else if (targets_are_allocated(holding->targets))
        holding->extent =
            is_in_use(analysis, loop, holding) && !may_be_pooled(analysis->world, holding->targets)
                ? EXTENT_ALLOCATED
                : EXTENT_UNKNOWN;
    else
        holding->extent = name_candidates(analysis, loop, holding) ? EXTENT_NAMED : EXTENT_UNKNOWN;
}

const Type *element_of_base(Base base)
{
    const Type *type = base.object ? base.object->type : base.pointer->type;
    if (base.kind == BASE_ROWS)
        type = type->base;
    return type->base ? type->base : type;
}
