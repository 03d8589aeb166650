#include "emitter/linked/changes.h"

#include "analysis/linked/anchor.h"
#include "ast/print.h"
#include "emitter/text/lines.h"

#include <string.h>

static void add_change(NodeChanges *changes, Map *kind, const Node *node, const char *text)
{
    Arena *arena = changes->unit->context->arena;
    const Node *anchor = anchor_of(changes->unit, node);
    map_set(arena, kind, node, text);
    if (anchor != node)
        map_set(arena, &changes->is_printed, anchor, anchor);
}

void change_name(NodeChanges *changes, const Node *name, const char *new_name)
{
    add_change(changes, &changes->new_name, name, new_name);
}

void change_to_argument(NodeChanges *changes, const Node *expression, const char *macro)
{
    add_change(changes, &changes->wrapper, expression, macro);
}

static char *print_on_one_line(const Unit *unit, const Node *node, const Map *substitutes)
{
    Text text = text_new(unit->context->arena);
    print_substituted(&text, unit, node, "", substitutes);
    for (char *end = strchr(text.bytes, '\n'); end; end = strchr(end, '\n'))
        *end = ' ';
    return text.bytes;
}

/* From the inside out, since the text of one change holds those below it. */
static void find_substitutes(const NodeChanges *changes, const Node *node, Map *substitutes)
{
    Arena *arena = changes->unit->context->arena;
    FOR_EACH_CHILD(child, node)
        find_substitutes(changes, child, substitutes);
    const char *name = map_get(&changes->new_name, node), *macro = map_get(&changes->wrapper, node);
    if (name || macro)
        map_set(arena, substitutes, node,
                name ? name
                     : format_string(arena, "%s(%s)", macro,
                                     print_on_one_line(changes->unit, node, substitutes)));
}

void edit_changes(Edits *edits, const NodeChanges *changes, const Node *root)
{
    const Unit *unit = changes->unit;
    Arena *arena = unit->context->arena;
    const char *macro = map_get(&changes->wrapper, root);
    Span bytes = {0};
    unit_editable(unit, root->tokens, &bytes);
    if (map_get(&changes->is_printed, root) || map_get(&changes->new_name, root)) {
        Map substitutes = {0};
        find_substitutes(changes, root, &substitutes);
        replace_keeping_lines(edits, unit, bytes, print_on_one_line(unit, root, &substitutes));
        return;
    }
    if (macro)
        edits_add(arena, edits, (Span){bytes.begin, bytes.begin},
                  format_string(arena, "%s(", macro));
    FOR_EACH_CHILD(child, root)
        edit_changes(edits, changes, child);
    if (macro)
        edits_add(arena, edits, (Span){bytes.end, bytes.end}, ")");
}
