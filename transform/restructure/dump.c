/* Shows a recipe's tree, one part to a line. */
#include "ast/print.h"
#include "transform/restructure/recipe.h"

#include <inttypes.h>

static void dump_loop(Text *out, const Part *loop)
{
    static const char *const runnings[] = {"", ", in lanes", ", in lanes", ", on threads",
                                           ", on the same threads"};
    const int64_t size = tile_size(loop->variable);
    text_format(out, "%s %s", loop->value ? "at one" : "for", variable_word(loop->variable));
    if (size)
        text_format(out, " by %" PRId64, size);
    text_format(out, "%s%s", loop->is_unrolled ? ", unrolled" : "", runnings[loop->facts.running]);
}

static void dump_part(Text *out, const Unit *unit, const Part *part, int depth)
{
    if (part->kind != PART_GROUP) {
        text_format(out, "%*s", 2 * depth++, "");
        if (part->kind == PART_LOOP)
            dump_loop(out, part);
        else if (part->kind == PART_CHOICE)
            text_add(out, "a whole tile, or else a ragged one");
        else if (part->transfer)
            text_format(out, "%s %s", part->stores ? "store" : "load",
                        print_excerpt(unit, part->transfer->touch->nodes.items[0]));
        else
            text_add(out, print_excerpt(unit, part->statement->first));
        text_add_char(out, '\n');
    }
    FOR_EACH(Part *const, child, part->children)
        dump_part(out, unit, *child, depth);
}

void dump_recipe(Text *out, const Recipe *recipe)
{
    text_format(out, "    restructured: %s\n", recipe->summary);
    dump_part(out, recipe->nest->analysis->unit, recipe->root, 4);
}
