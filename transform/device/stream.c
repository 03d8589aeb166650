#include "transform/device/stream.h"

#include "analysis/expression.h"
#include "transform/device/placement.h"
#include "transform/editable.h"

typedef struct {
    Arena *arena;
    const Sites *sites;
    const Loop *loop;
    const Offload *whole;
    DeviceStream stream;
    Holdings packed, kept;
} Cutter;

static bool is_repeated(const Function *function, const Node *node)
{
    for (node = node->parent; node; node = node->parent)
        if (node_is_loop(node))
            return true;
    if (function->is_recursive || function->callers.count > 1)
        return true;
    const Call *call = function->callers.count ? function->callers.items[0] : NULL;
    return call && call->caller && is_repeated(call->caller, call->node);
}

static const char *why_data_stays(const DeviceProgram *program, const Site *site)
{
    if (!site->offloaded.offload->leaves_data)
        return NULL;
    if (is_repeated(function_at(program->world, site->loop->function), site->loop->node))
        return "it may run again, and find its data there";
    FOR_EACH(Site *const, other, program->regions)
        if (*other != site && offloads_share_data(program->world, site->offloaded.offload,
                                                  (*other)->offloaded.offload))
            return "another region shares its data";
    return NULL;
}

static const char *why_not_cut(Cutter *cutter)
{
    static const char *const words[] = {"sections", "section", "num_threads", "is_device_ptr"};
    const Unit *unit = cutter->sites->analysis->unit;
    const Range *range = cutter->loop->body->range;
    Guard *guard = &cutter->stream.option.guard;
    int64_t step = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (is_macro_word(unit, words[i]))
            return format_string(cutter->arena, "'%s' is a macro", words[i]);
    if (pointer_walk_of(cutter->sites->analysis, cutter->loop))
        return "it has pointers to nodes";
    if (cutter->whole->is_small)
        return "it does too little work";
    if (!range_fixed_step(cutter->arena, range, &step) || step != 1 || !range->is_exact ||
        range->cap || !range->low || !range->high ||
        !guard_assumptions(guard, range->assumptions) || !guard_admit(guard, range->low) ||
        !guard_admit(guard, range->high))
        return "it does not count up by one between known bounds";
    if (!locate_header(unit, cutter->loop, &cutter->stream.header) ||
        !respell_header(unit, cutter->loop, "", TOKEN_LESS_EQUAL, ""))
        return "its header is a macro's";
    FOR_EACH(Holding *const, holding, cutter->whole->holdings)
        if ((*holding)->base.kind == BASE_ROWS)
            return "it follows a table of rows";
    return NULL;
}

/* Would a pointer of the same name do for each use of the array? */
static bool only_decays(const Node *node, const Symbol *variable)
{
    FOR_EACH_CHILD(child, node)
        if (!only_decays(child, variable))
            return false;
    if (node->kind != NODE_IDENTIFIER || node->symbol != variable)
        return true;
    const NodeKind user = consumer_of(node)->kind;
    return user != NODE_SIZEOF && user != NODE_ADDRESS && user != NODE_TYPE_OPERATOR;
}

static bool atoms_use(const Poly *poly, const Holding *holding)
{
    if (poly)
        FOR_EACH_ATOM(atom, poly)
            if ((atom->node && count_mentions(atom->node, holding->variable)) ||
                (atom->place && base_equal(atom->place->base, holding->base)))
                return true;
    return false;
}

/* The kernel gets another pointer under the same name, which its map clauses would see too. */
static bool is_in_maps(const Holdings *mapped, const Holding *holding)
{
    FOR_EACH(Holding *const, other, *mapped) {
        if (symbols_have(&(*other)->candidates, holding->variable))
            return true;
        FOR_EACH(const Section, part, (*other)->hull)
            if (atoms_use(part->elements.first, holding) || atoms_use(part->elements.last, holding))
                return true;
    }
    return false;
}

static bool can_be_renamed(const Cutter *cutter, const Holding *holding)
{
    const Symbol *variable = holding->variable;
    return variable && !holding->slot && variable->type->base &&
           symbols_have(&cutter->whole->code.variables, variable) &&
           !symbols_have(&cutter->sites->device->globals, variable) &&
           only_decays(loop_statement(cutter->loop), variable);
}

static bool holds_slot(const Holdings *holdings, const Holding *holding)
{
    FOR_EACH(Holding *const, other, *holdings)
        if ((*other)->slot && base_equal((*other)->slot->base, holding->base))
            return true;
    return false;
}

/* Of an array of structs, only the fields that are used need cross, and side by side. */
static void sort_holding(Cutter *cutter, Holding *holding)
{
    const Loop *loop = cutter->loop;
    const Holdings *all = &cutter->whole->holdings;
    DeviceStream *stream = &cutter->stream;
    Guard *guard = &stream->option.guard;
    const bool may_slide = can_be_renamed(cutter, holding) && !holds_slot(all, holding);
    const bool may_pack = (may_slide || !holding->variable) &&
                          !holds_namesake(loop_statement(loop), loop->header.index);
    const bool has_fields = may_slide && element_of_base(holding->base)->kind == TYPE_RECORD;
    if (may_slide && !has_fields && find_window(loop, holding, guard, &stream->windows))
        return;
    if (may_pack && find_packets(loop, all, holding, guard, &stream->packets))
        VEC_PUSH(cutter->arena, cutter->packed, holding);
    else if (!has_fields || !find_window(loop, holding, guard, &stream->windows))
        VEC_PUSH(cutter->arena, cutter->kept, holding);
}

static bool is_still_named(const Packets *packets, const Node *node, const Symbol *variable)
{
    if (is_packed(packets, node))
        return false;
    FOR_EACH_CHILD(child, node)
        if (is_still_named(packets, child, variable))
            return true;
    return node->kind == NODE_IDENTIFIER && node->symbol == variable;
}

/* Once the host packs `x[column[i]]`, the device has no use for `column`. */
static void drop_unused(Cutter *cutter)
{
    DeviceStream *stream = &cutter->stream;
    const Packets all = stream->packets;
    const Node *statement = loop_statement(cutter->loop);
    size_t kept = 0;
    FOR_EACH(const Window, window, stream->windows)
        if (is_still_named(&all, statement, window->holding->variable))
            stream->windows.items[kept++] = *window;
    stream->windows.count = kept;
    FOR_EACH(Holding *const, holding, cutter->packed)
        if ((*holding)->variable && is_still_named(&all, statement, (*holding)->variable))
            VEC_PUSH(cutter->arena, stream->unfollowed, (*holding)->variable);
    stream->packets = (Packets){0};
    FOR_EACH(const Packet, packet, all) {
        Packet outermost = *packet;
        outermost.uses = (NodeVec){0};
        FOR_EACH(const Node *const, use, packet->uses)
            if (!is_packed(&all, (*use)->parent) &&
                !(outermost.uses.count && VEC_LAST(outermost.uses) == *use))
                VEC_PUSH(cutter->arena, outermost.uses, *use);
        if (outermost.uses.count)
            VEC_PUSH(cutter->arena, stream->packets, outermost);
    }
}

static const char *why_not_sorted(const Cutter *cutter)
{
    const DeviceStream *stream = &cutter->stream;
    const size_t channels = stream->windows.count + stream->packets.count;
    if (!channels)
        return "no array is used at a*i + b, or at one known place in each iteration";
    if (channels + cutter->whole->holdings.count > MAX_STREAM_PARTS)
        return "it uses too many arrays";
    FOR_EACH(Holding *const, holding, cutter->whole->holdings) {
        bool is_kept = false;
        FOR_EACH(Holding *const, kept, cutter->kept)
            is_kept |= *kept == *holding;
        if (!is_kept && (*holding)->variable && is_in_maps(&cutter->kept, *holding))
            return format_string(cutter->arena, "the size of another array depends on '%s'",
                                 (*holding)->variable->name->text);
    }
    return NULL;
}

static void measure(Cutter *cutter)
{
    DeviceStream *stream = &cutter->stream;
    const Range *range = cutter->loop->body->range;
    stream->work = estimate_work(range, false, &stream->option.guard);
    stream->inner_trips = (Trips){.scale = 1};
    if (cutter->whole->variant == VARIANT_COMBINED)
        return;
    Guard trial = guard_copy(&stream->option.guard);
    const Trips trips = count_trips(cutter->arena, range->children.items[0]);
    if (!trips.symbolic || guard_admit(&trial, trips.symbolic)) {
        stream->inner_trips = trips;
        stream->option.guard = trial;
    }
}

static const char *offer_stream(const Sites *sites, const Site *site, int64_t blocks)
{
    Offload *whole = site->offloaded.offload;
    Arena *arena = sites->analysis->arena;
    Cutter cutter = {arena, sites, site->loop, whole,
                     .stream = {blocks, .option = site->offloaded}};
    Option *option = &cutter.stream.option;
    option->guard = guard_copy(&site->offloaded.guard);
    const char *refusal = why_not_cut(&cutter);
    if (refusal)
        return refusal;
    FOR_EACH(Holding *const, holding, whole->holdings)
        sort_holding(&cutter, *holding);
    drop_unused(&cutter);
    refusal = why_not_sorted(&cutter);
    if (refusal)
        return refusal;
    measure(&cutter);
    guard_simplify(&option->guard);
    option->offload = arena_copy(arena, whole, sizeof *whole);
    option->offload->holdings = cutter.kept;
    whole->stream = arena_copy(arena, &cutter.stream, sizeof cutter.stream);
    return NULL;
}

void choose_streams(const DeviceProgram *program, int64_t blocks)
{
    if (blocks == STREAM_OFF)
        return;
    FOR_EACH(Site *const, site, program->regions) {
        const Function *function = function_at(program->world, (*site)->loop->function);
        const char *refusal = blocks == STREAM_AUTO ? why_data_stays(program, *site) : NULL;
        (*site)->offloaded.offload->why_not_streamed =
            refusal ? refusal
                    : offer_stream(map_get(&program->sites_of_file, function->file), *site, blocks);
    }
}
