#include "transform/device/declared.h"

#include "analysis/expression.h"
#include "transform/device/placement.h"

void declare_for_device(const Sites *sites, const Site *site)
{
    Arena *arena = sites->analysis->world->arena;
    const DeviceCode *code = &site->offloaded.offload->code;
    DeviceFile *own = sites->device;
    FOR_EACH(const Symbol *const, global, code->globals)
        if (!symbols_have(&own->globals, *global))
            VEC_PUSH(arena, own->globals, *global);
}

static void send_declared(const Analysis *file, Offload *offload, const Symbol *variable)
{
    if (is_fixed_global(variable) || !is_scalar_type(variable->type))
        return;
    Holding *held = hold_variable(file, variable);
    FOR_EACH(Holding *const, holding, offload->holdings) {
        if ((*holding)->base.object == variable)
            return;
        if ((*holding)->variable == variable) {
            (*holding)->slot = held->hull.items[0].elements.place;
            held->sections.count = 0;
        }
    }
    VEC_PUSH(file->arena, offload->holdings, held);
}

/* The device's copy of a constant cannot be written, and need not be. Gives one that the region may
 * reach through a pointer, or NULL. */
static const Symbol *leave_out_constants(const DeviceProgram *program, Holdings *holdings)
{
    const World *world = program->world;
    FOR_EACH(Site *const, region, program->regions)
        FOR_EACH(const Symbol *const, global, (*region)->offloaded.offload->code.globals) {
            size_t kept = 0;
            for (size_t i = 0; i < holdings->count && is_fixed_global(*global); i++) {
                Holding *holding = holdings->items[i];
                if (holding->base.object == *global)
                    continue;
                if (targets_may_meet(world, holding->targets, targets_of_variable(world, *global)))
                    return *global;
                holdings->items[kept++] = holding;
            }
            holdings->count = is_fixed_global(*global) ? kept : holdings->count;
        }
    return NULL;
}

const char *settle_declared(const DeviceProgram *program, const Sites *sites, Site *site)
{
    Arena *arena = sites->analysis->arena;
    Offload *offload = site->offloaded.offload;
    const Symbol *constant = leave_out_constants(program, &offload->holdings);
    if (constant)
        return format_string(arena, "it may point to '%s', which is declared for the device",
                             constant->name->text);
    FOR_EACH(const Symbol *const, global, sites->device->globals) {
        if (has_clause(&site->offloaded, *global))
            return format_string(arena, "it changes '%s', which is declared for the device",
                                 (*global)->name->text);
        if (symbols_have(&offload->code.variables, *global) ||
            symbols_have(&offload->code.globals, *global))
            send_declared(sites->analysis, offload, *global);
        FOR_EACH(Holding *const, holding, offload->holdings)
            (*holding)->is_declared |= (*holding)->base.object == *global;
    }
    return NULL;
}
