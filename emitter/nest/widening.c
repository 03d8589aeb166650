/* Which bodies of a recipe run in the widest vectors, and what they must be given. */
#include "analysis/scalars/flow.h"
#include "analysis/scalars/usage.h"
#include "emitter/nest/writer.h"

static bool uses_lanes(const Part *part)
{
    FOR_EACH(Part *const, child, part->children)
        if (uses_lanes(*child))
            return true;
    return part->facts.running == RUN_IN_LANES || part->facts.running == RUN_IN_LANES_IF_ABLE;
}

static bool has_one_role(const RegularNest *nest, const Temporary *temporary)
{
    FOR_EACH(const Touch, touch, nest->targets)
        if (touch->temporary && touch->temporary != temporary &&
            touch->temporary->variable->name == temporary->variable->name)
            return false;
    return true;
}

/* An argument is a copy, so a sum must be handed back. False if more than sums would be lost. */
static bool find_results(const NestWriter *writer, const Part *part, StringVec *results)
{
    const RegularNest *nest = writer->nest;
    const Parts leaves = list_leaves(writer->arena, (Part *)part);
    FOR_EACH(Part *const, leaf, leaves)
        FOR_EACH(const Touch, touch, (*leaf)->statement->touches) {
            if (!touch->temporary || touch->temporary->home)
                continue;
            const Symbol *variable = touch->temporary->variable;
            if (!touch->reduction || is_register(variable) ||
                !has_one_role(nest, touch->temporary) ||
                !is_set_before(nest->analysis, touch->nodes.items[0], nest->loop))
                return false;
            strings_add_once(writer->arena, results, variable->name->text);
        }
    for (const Part *outer = part->parent; outer; outer = outer->parent)
        FOR_EACH(const Buffer *const, buffer, outer->facts.buffers)
            if (!(*buffer)->axes.count && ((*buffer)->is_temporary || (*buffer)->stores))
                return false;
    return true;
}

static void add_outer_names(const NestWriter *writer, const Part *part, StringVec *names)
{
    if (part->parent) {
        add_outer_names(writer, part->parent, names);
        FOR_EACH(const Buffer *const, buffer, part->parent->facts.buffers)
            strings_add_once(writer->arena, names, map_get(&writer->names, *buffer));
    }
    if (part->kind == PART_LOOP)
        strings_add_once(writer->arena, names, map_get(&writer->names, part));
}

bool widens_body(const NestWriter *writer, const Part *part, Widening *widening)
{
    const Part *first = part->children.count ? part->children.items[0] : part;
    const bool is_whole_task = writer->uses_threads ? part->facts.running >= RUN_ON_THREADS &&
                                                          first->facts.running != RUN_COLLAPSED
                                                    : !part->parent;
    /* Neighbours are fused because they wait for memory, and wide vectors can make that worse. */
    if (!is_whole_task || writer->nest->loop->is_stretch || !uses_lanes(part) ||
        !find_results(writer, part, &widening->results))
        return false;
    add_outer_names(writer, part, &widening->arguments);
    return find_widest_arguments(writer->nest->analysis, writer->nest->loop, writer->is_covered,
                                 &widening->arguments) &&
           widening->arguments.count;
}
