/* The memory that a skeleton touches, sorted by the variable or pointer that it is reached from. */
#include "analysis/expression.h"
#include "analysis/loops/scope.h"
#include "analysis/memory/alias.h"
#include "analysis/rehearsal/sketcher.h"
#include "analysis/scalars/usage.h"
#include "ast/print.h"

/* Made-up addresses lie this far apart, and far from any real one. */
enum { HIDDEN_SHIFT = 54 };

static Root *find_root(Sketcher *sketcher, const void *key, Root made)
{
    Skeleton *skeleton = sketcher->skeleton;
    Root *root = map_get(&sketcher->root_of, key);
    if (root)
        return root;
    if (skeleton->roots.count == MAX_ROOTS) {
        refuse_sketch(sketcher, "it touches more than %d arrays", MAX_ROOTS);
        return skeleton->roots.items[WILD_ROOT];
    }
    made.number = (int)skeleton->roots.count;
    FOR_EACH(const Base, settled, *sketcher->settled)
        made.is_settled |= base_equal(*settled, made.base);
    root = arena_copy(sketcher->arena, &made, sizeof made);
    VEC_PUSH(sketcher->arena, skeleton->roots, root);
    map_set(sketcher->arena, &sketcher->root_of, key, root);
    sketcher->has_learnt = true;
    return root;
}

static Sketch start_of(Sketcher *sketcher, int root, const Figure *address, const Layout *pointee)
{
    const Figure *number = figure_number(sketcher, root, type_basic(BASIC_INT));
    return (Sketch){figure_helper(sketcher, HELPER_START, number, address), root_bit(root),
                    .pointee = pointee};
}

Sketch own_memory(Sketcher *sketcher)
{
    return (Sketch){figure_track(sketcher, figure_number(sketcher, 0, type_basic(BASIC_INT))),
                    .still = root_bit(OWN_ROOT)};
}

Sketch unknown_value(const Type *type)
{
    const bool points = type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY;
    return (Sketch){.moving = points ? root_bit(WILD_ROOT) : 0};
}

static bool is_own(const Sketcher *sketcher, const Symbol *variable)
{
    return variable->storage <= STORAGE_PARAMETER &&
           (sketcher->routine->function || is_declared_in(variable, sketcher->loop->body->tokens));
}

/* The symbol by which the loop's account knows it. */
static const Symbol *home_of(const Sketcher *sketcher, const Symbol *variable)
{
    const Symbol *own = symbol_in(sketcher->analysis, variable);
    return own ? own : linked_symbol(sketcher->analysis->world, variable);
}

/* NULL unless it means the same just before the loop. */
static const char *name_before_loop(const Sketcher *sketcher, const Symbol *variable)
{
    const bool is_visible = sketcher->routine->function
                                ? is_visible_at(sketcher->analysis, sketcher->loop, variable)
                                : !is_declared_in(variable, sketcher->loop->body->tokens);
    return is_visible && !is_ever_macro(sketcher->analysis->unit->input, variable->name)
               ? variable->name->text
               : NULL;
}

static const Layout *layout_here(Sketcher *sketcher, const Symbol *variable)
{
    const Symbol *home = home_of(sketcher, variable);
    const char *name = is_own(sketcher, variable) ? NULL : name_before_loop(sketcher, home);
    return layout_of_variable(sketcher, name ? home : variable, name);
}

Slot *slot_of_variable(Sketcher *sketcher, const Node *name)
{
    const Symbol *variable = variable_of(name);
    Slot *slot = variable ? map_get(&sketcher->routine->slot_of, variable) : NULL;
    if (slot && slot->type->kind == TYPE_POINTER)
        slot->pointee = layout_here(sketcher, variable)->inner;
    return slot;
}

static bool is_shared_as_scalar(const Sketcher *sketcher, const Symbol *variable)
{
    FOR_EACH(const SharedScalar, scalar, sketcher->proof->scalars)
        if (scalar->variable == variable && scalar->sharing != SHARE_COPY)
            return true;
    return false;
}

static bool is_written_by_name(const Body *body, const Symbol *variable)
{
    const ScalarUse *use = scalar_use(body, variable);
    return writes_object(body, variable) || (use && use->first_write);
}

Sketch locate_sketched_variable(Sketcher *sketcher, const Node *name)
{
    const Symbol *variable = home_of(sketcher, name->symbol);
    const Layout *layout = layout_here(sketcher, name->symbol);
    if (is_own(sketcher, name->symbol) || is_shared_as_scalar(sketcher, variable)) {
        Sketch own = own_memory(sketcher);
        own.pointee = layout;
        return own;
    }
    const char *text = is_register(variable) ? NULL : name_before_loop(sketcher, variable);
    const Root *root =
        find_root(sketcher, variable,
                  (Root){.name = variable->name->text,
                         .base = {BASE_OBJECT, variable, .is_hidden = !text},
                         .targets = targets_of_variable(sketcher->analysis->world, variable),
                         .is_hidden = !text});
    const Given given = {format_string(sketcher->arena, "&%s", root->name), .is_address = true};
    const Figure *address =
        text ? figure_given(sketcher, given, widest_integer())
             : figure_number(sketcher, (int64_t)(MAX_ROOTS + root->number) << HIDDEN_SHIFT,
                             widest_integer());
    const Sketch start = start_of(sketcher, root->number, address, layout);
    if (root->use == ROOT_SCRATCH && text && !(sketcher->traffic.claimed & start.still)) {
        sketcher->traffic.claimed |= start.still;
        const Cue claim = {CUE_TOUCH, .figure = start.figure, .size = layout->size,
                           .touch = TOUCH_CLAIM};
        if (!layout->size)
            refuse_sketch_of(sketcher, name, "has no known size");
        VEC_PUSH(sketcher->arena, sketcher->skeleton->claims,
                 arena_copy(sketcher->arena, &claim, sizeof claim));
    }
    return start;
}

/* What the loop's account calls the memory that a pointer in the loop's own text leads to. */
static Base base_of_pointer(const Sketcher *sketcher, const Node *node)
{
    const Symbol *variable = variable_of(node) ? home_of(sketcher, variable_of(node)) : NULL;
    FOR_EACH(const BaseUse, use, sketcher->loop->body->base_uses)
        if (use->base.kind == BASE_POINTER && !use->is_leak &&
            (variable && !is_own(sketcher, variable_of(node))
                 ? place_scalar(use->base.pointer->place) == variable
                 : use->mention.node == node && !use->mention.callee))
            return use->base;
    return (Base){.kind = BASE_UNKNOWN};
}

static Root *root_of_pointer(Sketcher *sketcher, const Node *node, const void *key)
{
    const Base base = base_of_pointer(sketcher, node);
    return find_root(sketcher, base.pointer ? base.pointer : key,
                     (Root){.name = print_excerpt(sketcher->file->unit, node),
                            .base = base,
                            .targets = targets_of_pointer(sketcher->analysis->world, node)});
}

Sketch first_pointer_value(Sketcher *sketcher, const Node *name)
{
    const Symbol *variable = home_of(sketcher, name->symbol);
    const Given given = {name_before_loop(sketcher, variable), .is_address = true};
    /* The symbol itself is the key of the variable's own bytes. */
    return start_of(sketcher, root_of_pointer(sketcher, name, &variable->type)->number,
                    given.text ? figure_given(sketcher, given, widest_integer()) : NULL,
                    layout_here(sketcher, name->symbol)->inner);
}

Sketch read_sketched_variable(Sketcher *sketcher, const Node *name)
{
    Slot *slot = slot_of_variable(sketcher, name);
    if (slot)
        return slot_value(sketcher, slot);
    const Symbol *variable = home_of(sketcher, name->symbol);
    const bool is_outer = !is_own(sketcher, name->symbol) && is_scalar_type(variable->type) &&
                          !is_written_by_name(sketcher->loop->body, variable);
    if (!is_outer)
        return load_sketch(sketcher, name, locate_sketched_variable(sketcher, name));
    if (is_exposed(sketcher->analysis, variable)) {
        const Sketch address = locate_sketched_variable(sketcher, name);
        touch_bytes(sketcher, name, address, address.pointee->size, false);
    }
    if (variable->type->kind == TYPE_POINTER)
        return first_pointer_value(sketcher, name);
    const Given given = {.text = name_before_loop(sketcher, variable)};
    return (Sketch){.figure = given.text && fits_slot(variable->type)
                                  ? figure_given(sketcher, given, variable->type)
                                  : NULL};
}

static void note_traffic(Sketcher *sketcher, Sketch address, bool writes, bool fills)
{
    Traffic *traffic = &sketcher->traffic;
    const RootSet roots = roots_of(address);
    const bool is_ambiguous = roots & (roots - 1);
    if (writes && (fills || is_ambiguous))
        traffic->filled_first |= roots & ~traffic->touched;
    if (writes || !is_ambiguous)
        traffic->touched |= roots;
    if (!writes)
        traffic->read |= roots;
    else
        traffic->written_in_place |= address.figure ? address.still & ~address.moving : 0;
}

void touch_bytes(Sketcher *sketcher, const Node *node, Sketch address, const Figure *size,
                 bool writes)
{
    /* Setting one element of an array, as a boundary value, does not make it look like scratch. */
    const bool fills = sketcher->depth_in_loops || variable_of(node) ||
                       (node_strip(node)->kind == NODE_MEMBER && node->op == TOKEN_DOT) ||
                       consumer_of(node)->kind == NODE_CALL;
    bool is_watched = false;
    note_traffic(sketcher, address, writes, fills);
    FOR_EACH(Root *const, root, sketcher->skeleton->roots)
        if (roots_of(address) & root_bit((*root)->number) && (*root)->number != OWN_ROOT) {
            learn(sketcher, &(*root)->is_written, writes);
            is_watched |= (*root)->use != ROOT_IGNORED;
        }
    if (roots_of(address) & root_bit(WILD_ROOT))
        refuse_sketch_of(sketcher, node, "is reached through a pointer that cannot be followed");
    else if (is_watched && (!address.figure || !size || is_track(size)))
        refuse_sketch_of(sketcher, node,
                         "may lie where the data say, or not move evenly with the iterations");
    else if (is_watched)
        add_cue(sketcher, (Cue){CUE_TOUCH, .figure = address.figure, .size = size,
                                .touch = !writes           ? TOUCH_READ
                                         : sketcher->doubt ? TOUCH_MAY_WRITE
                                                           : TOUCH_WRITE});
}

static bool may_overlap(const Sketcher *sketcher, const Root *a, const Root *b)
{
    if (a == b || a->number <= WILD_ROOT || b->number <= WILD_ROOT)
        return a == b;
    if (a->base.object && !is_exposed(sketcher->analysis, a->base.object))
        return false;
    if (b->base.object && !is_exposed(sketcher->analysis, b->base.object))
        return false;
    return a->base.kind && b->base.kind
               ? !bases_never_alias(sketcher->analysis, a->base, b->base)
               : targets_may_meet(sketcher->analysis->world, a->targets, b->targets);
}

/* Is what lies there before the loop what the iteration will find? If another root that is watched
 * turns out to overwrite it, the rehearsal fails. */
static bool can_be_read_early(const Sketcher *sketcher, RootSet roots)
{
    FOR_EACH(Root *const, each, sketcher->skeleton->roots) {
        const Root *root = *each;
        if (!(roots & root_bit(root->number)))
            continue;
        if (root->number <= WILD_ROOT || root->is_written || root->is_hidden || root->has_rows)
            return false;
        FOR_EACH(Root *const, other, sketcher->skeleton->roots)
            if ((*other)->is_settled && (*other)->is_written && may_overlap(sketcher, root, *other))
                return false;
    }
    return roots;
}

static Sketch load_pointer(Sketcher *sketcher, const Node *node, Sketch address, bool is_readable)
{
    Slot *slot = slot_for(sketcher, sketcher->routine, node, "held", node->type);
    Root *root = root_of_pointer(sketcher, node, slot);
    learn(sketcher, &root->has_rows, address.moving);
    const Figure *number = figure_number(sketcher, root->number, type_basic(BASIC_INT));
    Sketch pointer = {is_readable ? figure_helper(sketcher, HELPER_FOLLOW, address.figure, number)
                                  : NULL,
                      .pointee = address.pointee ? address.pointee->inner : NULL};
    *(root->has_rows ? &pointer.moving : &pointer.still) = root_bit(root->number);
    return hold_value(sketcher, node, pointer, node->type);
}

Sketch load_sketch(Sketcher *sketcher, const Node *node, Sketch address)
{
    touch_bytes(sketcher, node, address, address.pointee ? address.pointee->size : NULL, false);
    /* In a doubtful arm the program may never make the load, so its address may be a bad one. */
    const bool is_readable =
        address.figure && !sketcher->doubt && can_be_read_early(sketcher, roots_of(address));
    if (node->type->kind == TYPE_POINTER)
        return roots_of(address) & root_bit(OWN_ROOT)
                   ? unknown_value(node->type)
                   : load_pointer(sketcher, node, address, is_readable);
    if (!is_readable || address.moving || !fits_slot(node->type))
        return (Sketch){0};
    Slot *slot = slot_for(sketcher, sketcher->routine, node, "entry", node->type);
    add_cue(sketcher, (Cue){CUE_LOAD, slot, .figure = address.figure});
    return (Sketch){.figure = figure_slot(sketcher, slot)};
}

static RootUse use_of(Sketcher *sketcher, const Root *root)
{
    bool is_watched = root->is_written;
    if (root->number <= WILD_ROOT || root->is_settled)
        return ROOT_IGNORED;
    FOR_EACH(Root *const, other, sketcher->skeleton->roots) {
        if (*other == root || (*other)->is_settled || !(root->is_written || (*other)->is_written) ||
            !may_overlap(sketcher, root, *other))
            continue;
        if (root->is_hidden)
            refuse_sketch(sketcher, "'%s' may overlap '%s', which cannot be named before the loop",
                          (*other)->name, root->name);
        is_watched = true;
    }
    return !is_watched                                                   ? ROOT_IGNORED
           : root->has_rows                                              ? ROOT_ROWS
           : sketcher->traffic.written_in_place & root_bit(root->number) ? ROOT_SCRATCH
                                                                         : ROOT_SHARED;
}

void choose_root_uses(Sketcher *sketcher)
{
    FOR_EACH(Root *const, root, sketcher->skeleton->roots) {
        const RootUse use = use_of(sketcher, *root);
        sketcher->has_learnt |= use != (*root)->use;
        (*root)->use = use;
    }
}
