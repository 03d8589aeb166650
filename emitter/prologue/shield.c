#include "emitter/prologue/shield.h"

#include "lexer/macros/macro.h"

#include <string.h>

/* Reserved names, and ours, are settings that the code means to see. */
static bool is_in_the_way(const Unit *unit, const char *word)
{
    const Name *name = names_find(&unit->context->names, word);
    const MacroSlot *slot = name ? macro_find(unit->input->macros, name) : NULL;
    if (!slot || *word == '_' || starts_with(word, "C2OMP_"))
        return false;
    if (slot->is_tested)
        return true;
    FOR_EACH(const Macro *const, macro, slot->definitions)
        if ((*macro)->origin == ORIGIN_COMMAND_LINE)
            return true;
    return false;
}

static StringVec find_clashes(const Unit *unit, const char *code)
{
    Arena *arena = unit->context->arena;
    StringVec clashes = {0};
    while (*code) {
        const char *comment_end = starts_with(code, "/*") ? strstr(code, "*/") : NULL;
        size_t length = 0;
        while (is_word_byte(code[length]))
            length++;
        if (!length) {
            code = comment_end ? comment_end + 2 : code + 1;
            continue;
        }
        const char *word = arena_string(arena, code, length);
        bool is_new = is_in_the_way(unit, word);
        FOR_EACH(const char *const, old, clashes)
            is_new &= strcmp(*old, word) != 0;
        if (is_new)
            VEC_PUSH(arena, clashes, word);
        code += length;
    }
    return clashes;
}

void add_shielded(Text *out, const Unit *unit, const char *code, const char *lines)
{
    const StringVec clashes = find_clashes(unit, code);
    FOR_EACH(const char *const, name, clashes)
        text_format(out, "#pragma push_macro(\"%s\")\n#undef %s\n", *name, *name);
    text_add(out, lines);
    FOR_EACH(const char *const, name, clashes)
        text_format(out, "#pragma pop_macro(\"%s\")\n", *name);
}
