#include "ast/dump.h"

#include "support/formats/dot.h"

#include <inttypes.h>

enum { DEEPEST_INDENTATION = 60 };

static const char *const roles[][MAX_KIDS] = {
#define NO_KIDS NULL
#define KID(name) #name,
#define LIST(name) #name,
#define NODE(kind, member, form, children) {children},
#include "ast/nodes.def"
#undef NODE
#undef LIST
#undef KID
#undef NO_KIDS
};

static Location locate(const Unit *unit, const Node *node)
{
    return source_locate(&unit->context->sources, unit_span(unit, node).begin);
}

static void describe_node(Text *out, const Node *node)
{
    text_add(out, node_kind_name(node->kind));
    if (node->op != TOKEN_NONE)
        text_format(out, " %s", token_spelling(node->op));
    if (node->name)
        text_format(out, " %s", node->name->text);
}

static void dump_node(Text *out, const Unit *unit, const Node *node, const char *role, int depth)
{
    text_format(out, "%*s", 2 * (depth < DEEPEST_INDENTATION ? depth : DEEPEST_INDENTATION), "");
    if (role)
        text_format(out, "%s: ", role);
    describe_node(out, node);
    const Location where = locate(unit, node);
    text_format(out, " <%u:%u>\n", where.line, where.column);
    for (int slot = 0; slot < MAX_KIDS; slot++)
        FOR_EACH_ITEM(child, node->kids[slot])
            dump_node(out, unit, child, roles[node->kind][slot], depth + 1);
}

void dump_ast(Text *out, const Unit *unit)
{
    FOR_EACH_CHILD(item, unit->root)
        if (is_own_text(unit, item))
            dump_node(out, unit, item, NULL, 0);
}

/* Nodes are numbered in the order of the text. Gives the number after those of the subtree. */
static size_t draw_node(Text *out, const Node *node, size_t number)
{
    Text label = text_new(out->arena);
    describe_node(&label, node);
    text_format(out, "    n%zu [%s];\n", number, dot_label(out->arena, label.bytes));
    size_t next = number + 1;
    for (int slot = 0; slot < MAX_KIDS; slot++)
        FOR_EACH_ITEM(child, node->kids[slot]) {
            text_format(out, "    n%zu -> n%zu [label=\"%s\"];\n", number, next,
                        roles[node->kind][slot]);
            next = draw_node(out, child, next);
        }
    return next;
}

void draw_ast(Text *out, const Unit *unit)
{
    dot_open(out, unit->input->source->path);
    text_add(out, "    ordering=out;\n");
    size_t next = 0;
    FOR_EACH_CHILD(item, unit->root)
        if (is_own_text(unit, item))
            next = draw_node(out, item, next);
    text_add(out, "}\n");
}

static void dump_bytes(Text *out, const char *what, int64_t bytes)
{
    if (bytes == UNKNOWN_SIZE)
        text_format(out, "%s unknown", what);
    else
        text_format(out, "%s %" PRId64, what, bytes);
}

static void dump_layout(Text *out, const Type *type)
{
    type_describe(out, type);
    dump_bytes(out, ": size", type_size(type));
    dump_bytes(out, ", alignment", type_alignment(type));
    text_add_char(out, '\n');
    FOR_EACH(Field *const, entry, type->record->fields) {
        const Field *field = *entry;
        text_format(out, "    %s: ", field->name ? field->name->text : "(unnamed)");
        type_describe(out, field->type);
        dump_bytes(out, ", offset", field->offset);
        if (field->is_bit_field)
            text_format(out, ", bit %d, width %d", field->bit_offset, field->bit_width);
        text_add_char(out, '\n');
    }
}

static const char *symbol_class(const Symbol *symbol)
{
    static const char *const storages[] = {"automatic", "parameter", "static", "external"};
    if (symbol->kind == SYMBOL_TYPEDEF)
        return "typedef";
    if (symbol->kind == SYMBOL_MACRO)
        return "macro";
    return symbol->kind == SYMBOL_ENUMERATOR ? "enumerator" : storages[symbol->storage];
}

static void dump_symbol(Text *out, const Symbol *symbol)
{
    text_format(out, "%s %s: ", symbol_class(symbol), symbol->name->text);
    type_describe(out, symbol->type);
    if (symbol->has_value)
        text_format(out, " = %" PRId64, symbol->value);
    text_add_char(out, '\n');
}

static bool declares_symbol(const Node *node)
{
    if (node->kind == NODE_NAME_DECLARATOR) /* an old-style parameter, perhaps declared below */
        return node->symbol && node->symbol->declarations.items[0] == node;
    return node->symbol && node->kind != NODE_IDENTIFIER && node->kind != NODE_TYPEDEF_NAME &&
           node->kind != NODE_ENUM;
}

static void dump_declarations(Text *out, const Unit *unit, const Node *node)
{
    if (node_defines_type(node)) {
        text_format(out, "%u: ", locate(unit, node).line);
        dump_layout(out, node->type);
    } else if (declares_symbol(node)) {
        text_format(out, "%u: ", locate(unit, node).line);
        dump_symbol(out, node->symbol);
    }
    FOR_EACH_CHILD(child, node)
        dump_declarations(out, unit, child);
}

void dump_types(Text *out, const Unit *unit)
{
    FOR_EACH_CHILD(item, unit->root)
        if (is_own_text(unit, item))
            dump_declarations(out, unit, item);
}
