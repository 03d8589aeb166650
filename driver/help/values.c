#include "driver/help/values.h"

#include "driver/calibrate/family.h"
#include "driver/drawing.h"
#include "driver/passes.h"
#include "transform/restructure/moves/move.h"

#include <string.h>

const char *dump_names(Arena *arena)
{
    return format_string(arena, "%s %s", pass_names(arena), drawing_names(arena));
}

const char *variant_names(Arena *arena)
{
    StringVec names = {0};
    for (DeviceVariant variant = VARIANT_COMBINED; variant < VARIANT_HOST; variant++)
        VEC_PUSH(arena, names, variant_name(variant));
    return join_strings(arena, &names, " ");
}

const char *move_names(Arena *arena)
{
    Text names = text_new(arena);
    for (int which = 0; which < MOVE_COUNT; which++)
        text_format(&names, "%s ", MOVES[which].name);
    text_add(&names, "none");
    return names.bytes;
}

const char *family_names(Arena *arena)
{
    StringVec names = {0};
    for (Family family = 0; family < FAMILY_COUNT; family++)
        VEC_PUSH(arena, names, family_name(family));
    return join_strings(arena, &names, " ");
}

const char *kernel_tags(Arena *arena)
{
    Catalogue catalogue = {0};
    catalogue_add_builtin(context_new(arena), &catalogue);
    StringVec tags = {0};
    FOR_EACH(const CompiledRule, entry, catalogue) {
        if (!entry->rule->kernel.file)
            continue;
        strings_add_once(arena, &tags, entry->rule->id);
        for (const char *tag = entry->rule->tags; *(tag += strspn(tag, " "));
             tag += strcspn(tag, " "))
            strings_add_once(arena, &tags, arena_string(arena, tag, strcspn(tag, " ")));
    }
    VEC_PUSH(arena, tags, "none");
    return join_strings(arena, &tags, " ");
}
