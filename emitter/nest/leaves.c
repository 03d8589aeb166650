/* A statement is copied as the user wrote it, but for the touches that buffers stand in for. Before
 * it go the shorthands that it still needs, and those of its indices that are not plain ints. */
#include "ast/print.h"
#include "emitter/nest/writer.h"
#include "emitter/text/vector.h"

typedef struct {
    const NestWriter *writer;
    const Part *leaf;
    Map substitutes;
    Map is_scratch; /* by node; its subscript stays */
    Nodes substituted;
    Map is_needed; /* by shorthand, and by index */
    bool declares;
} LeafText;

/* That stands in for the node. */
static const char *write_element(const NestWriter *writer, const Part *leaf, const Buffer *buffer,
                                 const Node *node)
{
    Text text = text_new(writer->arena);
    text_add(&text, map_get(&writer->names, buffer));
    if (is_scratch(buffer->touch)) {
        text_add_char(&text, '[');
        print_as_written(&text, writer->prologue->unit, node->index.subscript, "");
        text_add_char(&text, ']');
    }
    FOR_EACH(const Axis, axis, buffer->axes)
        text_format(&text, "[%s - %s]", variable_name(writer, leaf, axis->loop->variable),
                    variable_name(writer, leaf, axis->tile));
    return text.bytes;
}

static void find_needs(LeafText *text, const Node *node)
{
    Arena *arena = text->writer->arena;
    if (map_get(&text->substitutes, node) && !map_get(&text->is_scratch, node))
        return;
    const Shorthand *shorthand = shorthand_at(text->writer->nest, node);
    if (shorthand) {
        map_set(arena, &text->is_needed, shorthand, shorthand);
        text->declares = true;
        find_needs(text, shorthand->value);
    }
    for (const Range *range = text->leaf->statement->range; range; range = range->parent) {
        const Symbol *index = index_variable(range);
        if (node->kind != NODE_IDENTIFIER || node->symbol != index)
            continue;
        map_set(arena, &text->is_needed, range, range);
        text->declares |= !name_is(index->name, variable_name(text->writer, text->leaf, range));
    }
    FOR_EACH_CHILD(child, node)
        find_needs(text, child);
}

static LeafText read_leaf(const NestWriter *writer, const Part *leaf)
{
    LeafText text = {.writer = writer, .leaf = leaf};
    /* A transfer sees only the buffers further out than its own. */
    const Part *viewpoint = leaf;
    while (leaf->transfer && viewpoint->kind != PART_GROUP)
        viewpoint = viewpoint->parent;
    FOR_EACH(const Touch, touch, leaf->statement->touches) {
        const Buffer *buffer = buffer_for(viewpoint, touch);
        bool has_axes = buffer != NULL;
        for (size_t i = 0; has_axes && i < buffer->axes.count; i++)
            has_axes = loop_of(leaf, buffer->axes.items[i].loop->variable);
        FOR_EACH(const Node *const, node, touch->nodes) {
            const char *element = has_axes ? write_element(writer, leaf, buffer, *node) : NULL;
            if (is_scratch(touch))
                map_set(writer->arena, &text.is_scratch, *node, touch);
            if (!element || ((*node)->kind == NODE_IDENTIFIER && name_is((*node)->name, element)))
                continue;
            map_set(writer->arena, &text.substitutes, *node, element);
            VEC_PUSH(writer->arena, text.substituted, *node);
        }
    }
    if (leaf->transfer)
        find_needs(&text, leaf->transfer->touch->nodes.items[0]);
    else if (leaf->statement->first->kind == NODE_INIT_DECLARATOR)
        find_needs(&text, leaf->statement->first->init_declarator.initializer);
    else
        FOR_EACH_PART_OF(item, leaf->statement)
            find_needs(&text, item);
    return text;
}

bool leaf_declares(const NestWriter *writer, const Part *leaf)
{
    return read_leaf(writer, leaf).declares ||
           (!leaf->transfer && leaf->statement->first->kind == NODE_DECLARATION);
}

bool leaf_names_index(const NestWriter *writer, const Part *leaf, const Range *range)
{
    const LeafText text = read_leaf(writer, leaf);
    return map_get(&text.is_needed, range) != NULL;
}

/* Braces also keep an `else` of ours from joining an `if` of the user's. */
bool leaf_needs_block(const NestWriter *writer, const Part *leaf)
{
    const Statement *statement = leaf->statement;
    return leaf_declares(writer, leaf) ||
           (!leaf->transfer && statement->first->kind != NODE_EXPRESSION_STATEMENT &&
            statement->first->kind != NODE_INIT_DECLARATOR);
}

static const char *write_node(const LeafText *text, const Node *node, const char *step)
{
    Text out = text_new(text->writer->arena);
    print_substituted(&out, text->writer->prologue->unit, node, step, &text->substitutes);
    return out.bytes;
}

/* NULL unless the nest itself declares the variable. */
static const Node *declarator_in_nest(const RegularNest *nest, const Symbol *variable)
{
    const Node *declaration = variable->declarations.items[0];
    const TokenRange tokens = nest->loop->node->tokens;
    if (declaration->tokens.begin >= tokens.begin && declaration->tokens.begin < tokens.end)
        FOR_EACH_ITEM(declarator, declaration->declaration.declarators)
            if (declarator->symbol == variable)
                return declarator;
    return NULL;
}

static void write_shorthand(const LeafText *text, Lines *lines, const Shorthand *shorthand)
{
    const Node *declarator = declarator_in_nest(text->writer->nest, shorthand->variable);
    const char *name = shorthand->variable->name->text;
    Text declaration = text_new(text->writer->arena);
    if (declarator) {
        FOR_EACH_ITEM(specifier, declarator->parent->declaration.specifiers)
            text_format(&declaration, "%s ", write_node(text, specifier, ""));
        text_add(&declaration, write_node(text, declarator->init_declarator.declarator, ""));
    } else {
        text_format(&declaration, "__typeof__(%s) %s", name, name);
    }
    lines_add(lines, "%s = %s;", declaration.bytes, write_node(text, shorthand->value, ""));
}

static void write_comments(Lines *lines, const Spans *comments)
{
    FOR_EACH(const Span, comment, *comments)
        lines_move(lines, *comment, &(Edits){0});
}

/* False if the statement, or a touch that is to be replaced, has no bytes of its own. */
static bool find_edits(const LeafText *text, Edits *edits)
{
    const Statement *statement = text->leaf->statement;
    FOR_EACH(const Node *const, node, text->substituted) {
        Span bytes;
        if ((*node)->tokens.begin < statement->first->tokens.begin)
            continue;
        if (!unit_editable(text->writer->prologue->unit, (*node)->tokens, &bytes))
            return false;
        replace_keeping_lines(edits, text->writer->prologue->unit, bytes,
                              map_get(&text->substitutes, *node));
    }
    edits_sort(edits);
    return statement->bytes.end != 0;
}

static bool runs_in_lanes(const Part *part)
{
    while (part && part->facts.running != RUN_IN_LANES_IF_ABLE)
        part = part->parent;
    return part != NULL;
}

static void write_statement(const LeafText *text, Lines *lines)
{
    const Statement *statement = text->leaf->statement;
    const Node *first = statement->first;
    Edits edits = {0};
    write_comments(lines, &statement->comments);
    const bool keeps_bytes = find_edits(text, &edits);
    if (runs_in_lanes(text->leaf))
        edit_for_vectors(&edits, text->writer->prologue,
                         &text->writer->recipe->profile->statements[statement->number].math,
                         &(VectorCallees){0});
    if (keeps_bytes) {
        lines_move(lines, statement->bytes, &edits);
        return;
    }
    write_comments(lines, &statement->inner_comments);
    if (first->kind == NODE_INIT_DECLARATOR)
        lines_add(lines, "%s = %s;", write_node(text, first, ""),
                  write_node(text, first->init_declarator.initializer, ""));
    else
        FOR_EACH_PART_OF(item, statement)
            lines_add(lines, "%s", write_node(text, item, lines->step));
}

void write_leaf(NestWriter *writer, Lines *lines, const Part *leaf)
{
    const LeafText text = read_leaf(writer, leaf);
    FOR_EACH(const Range *const, range, writer->nest->ranges) {
        const Symbol *index = index_variable(*range);
        if (map_get(&text.is_needed, *range) &&
            !name_is(index->name, variable_name(writer, leaf, *range)))
            lines_add(lines, "%s %s = (%s)%s;", index->type->name, index->name->text,
                      index->type->name, variable_name(writer, leaf, *range));
    }
    FOR_EACH(const Shorthand *const, shorthand, writer->nest->shorthands)
        if (map_get(&text.is_needed, *shorthand))
            write_shorthand(&text, lines, *shorthand);
    if (!leaf->transfer) {
        write_statement(&text, lines);
        return;
    }
    const char *copy = write_element(writer, leaf, leaf->transfer, NULL);
    const char *original = write_node(&text, leaf->transfer->touch->nodes.items[0], "");
    lines_add(lines, "%s = %s;", leaf->stores ? original : copy, leaf->stores ? copy : original);
}
