/* Names the new loops and buffers after the user's own, as in `ii` and `sum_tile`. */
#include "emitter/nest/writer.h"

#include <inttypes.h>
#include <string.h>

const char *variable_name(const NestWriter *writer, const Part *at, const Range *variable)
{
    return map_get(&writer->names, at->variable == variable ? at : loop_of(at, variable));
}

/* Only the nest's own tokens, and its invariants, can stand where the new name is visible. */
static bool is_the_users(const NestWriter *writer, const char *word)
{
    const Unit *unit = writer->prologue->unit;
    const Loop *loop = writer->nest->loop;
    const Name *name = names_find(&unit->context->names, word);
    FOR_EACH(Atom *const, atom, loop->body->invariants)
        if ((*atom)->text && !(*atom)->range && strstr((*atom)->text, word))
            return true;
    for (TokenIndex at = loop->node->tokens.begin; name && at < loop->node->tokens.end; at++)
        if (unit->input->tokens.items[at].text == name)
            return true;
    return name && (is_ever_macro(unit->input, name) || is_in_skipped_text(unit->input, name));
}

static bool is_called(const NestWriter *writer, const void *named, const char *word)
{
    const char *name = map_get(&writer->names, named);
    return name && strcmp(name, word) == 0;
}

static bool is_taken_at(const NestWriter *writer, const Part *part, const char *word)
{
    for (; part; part = part->parent) {
        FOR_EACH(const Buffer *const, buffer, part->facts.buffers)
            if (is_called(writer, *buffer, word))
                return true;
        if (is_called(writer, part, word))
            return true;
    }
    return false;
}

static const char *fresh_name(const NestWriter *writer, const Part *at, const char *wanted)
{
    const char *name = wanted;
    for (int attempt = 2; is_the_users(writer, name) || is_taken_at(writer, at, name); attempt++)
        name = format_string(writer->arena, "%s_%d", wanted, attempt);
    return name;
}

static const char *name_loop(const NestWriter *writer, const Part *loop)
{
    enum { LARGEST_SHORT_TILE = 8 };
    const char *word = variable_word(loop->variable);
    const int64_t size = tile_size(loop->variable);
    if (loop->variable->loop)
        return type_same(index_variable(loop->variable)->type, type_basic(BASIC_INT))
                   ? word
                   : fresh_name(writer, loop, format_string(writer->arena, "%s_", word));
    if (size > LARGEST_SHORT_TILE)
        word = format_string(writer->arena, word[1] ? "%s_tile" : "%s%s", word, word);
    else if (size)
        word = format_string(writer->arena, "%s%" PRId64, word, size);
    return fresh_name(writer, loop, word);
}

static bool counts_with(const Part *part, const char *word)
{
    FOR_EACH(Part *const, child, part->children)
        if (counts_with(*child, word))
            return true;
    return part->kind == PART_LOOP && strcmp(variable_word(part->variable), word) == 0;
}

/* The last name in it: `mass` for bodies[i].mass, and `a` for a[i][j]. */
static const char *word_for(const Touch *touch)
{
    const Place *place = touch->access.place;
    for (const Place *step = place; step->outer; step = step->outer)
        if (step->field && step->field->name)
            return step->field->name->text;
    const char *text = base_text(place->base), *word = text + strlen(text);
    while (word > text && is_word_byte(word[-1]))
        word--;
    return *word && !strchr("0123456789", *word) ? word : "element";
}

static bool is_a_shorthand(const RegularNest *nest, const char *word)
{
    FOR_EACH(const Shorthand *const, shorthand, nest->shorthands)
        if (name_is((*shorthand)->variable->name, word))
            return true;
    return false;
}

static const char *name_buffer(const NestWriter *writer, const Part *part, const Buffer *buffer)
{
    const char *word = word_for(buffer->touch);
    if (buffer->is_temporary && !buffer->axes.count && !is_taken_at(writer, part, word) &&
        !counts_with(part, word) && !is_a_shorthand(writer->nest, word))
        return word;
    return fresh_name(writer, part,
                      format_string(writer->arena, "%s_%s", word,
                                    buffer->axes.count ? "tile"
                                    : buffer->stores   ? "sum"
                                                       : "value"));
}

void choose_names(NestWriter *writer)
{
    const Parts parts = list_parts(writer->arena, (Part *)writer->recipe->root);
    FOR_EACH(Part *const, part, parts) {
        if ((*part)->kind == PART_LOOP)
            map_set(writer->arena, &writer->names, *part, name_loop(writer, *part));
        FOR_EACH(const Buffer *const, buffer, (*part)->facts.buffers)
            map_set(writer->arena, &writer->names, *buffer, name_buffer(writer, *part, *buffer));
    }
}
