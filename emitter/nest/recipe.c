#include "emitter/nest/recipe.h"

#include "emitter/nest/writer.h"
#include "emitter/text/formula.h"
#include "transform/restructure/finish/finish.h"

#include <inttypes.h>
#include <string.h>

static void write_part(NestWriter *writer, Lines *lines, const Part *part, bool is_alone);

static Running running_of(const NestWriter *writer, const Part *part)
{
    return part->facts.running >= RUN_ON_THREADS && !writer->uses_threads ? RUN_IN_TURN
                                                                          : part->facts.running;
}

/* The second of two fused loops over indices of one name. */
static bool is_silent(const NestWriter *writer, const Part *part)
{
    return part->value && !tile_size(part->variable) &&
           strcmp(write_single_value(writer, part), map_get(&writer->names, part)) == 0;
}

/* Of its children. A choice whose tests always hold has no `else`. */
static size_t count_written(const Part *part)
{
    return part->kind == PART_CHOICE && !part->tests.count ? 1 : part->children.count;
}

/* In C89, each thread and each lane declares the variables of the loops inside it. */
static void gather_counters(const NestWriter *writer, const Part *part, StringVec *names)
{
    for (size_t i = 0; i < count_written(part); i++) {
        const Part *child = part->children.items[i];
        if (child->kind == PART_LOOP && !child->value)
            strings_add_once(writer->arena, names, map_get(&writer->names, child));
        const bool collapses =
            child->children.count && running_of(writer, child->children.items[0]) == RUN_COLLAPSED;
        if (running_of(writer, child) == RUN_IN_TURN || collapses)
            gather_counters(writer, child, names);
    }
}

static StringVec counters_of(const NestWriter *writer, const Part *part)
{
    StringVec names = {0};
    if (!writer->declares_in_headers &&
        (!part->parent || running_of(writer, part) != RUN_IN_TURN) &&
        running_of(writer, part->children.items[0]) != RUN_COLLAPSED)
        gather_counters(writer, part, &names);
    return names;
}

static void declare_buffer(const NestWriter *writer, Lines *lines, const Buffer *buffer)
{
    Text sizes = text_new(writer->arena);
    if (is_scratch(buffer->touch))
        text_format(&sizes, "[%" PRId64 "]", buffer->touch->temporary->variable->type->length);
    FOR_EACH(const Axis, axis, buffer->axes)
        text_format(&sizes, "[%" PRId64 "]", tile_size(axis->tile));
    lines_add(lines, "%s %s%s%s;", buffer->touch->access.place->type->name,
              (const char *)map_get(&writer->names, buffer), sizes.bytes,
              buffer->is_temporary && !buffer->touch->temporary->is_read
                  ? " __attribute__((__unused__))"
                  : "");
}

static void write_contents(NestWriter *writer, Lines *lines, const Part *part)
{
    const StringVec counters = counters_of(writer, part);
    if (counters.count)
        lines_list(lines, "int ", &counters, ",", ";");
    FOR_EACH(const Buffer *const, buffer, part->facts.buffers)
        declare_buffer(writer, lines, *buffer);
    /* A child may use the block as its own, if it cannot declare a name there a second time. */
    const bool is_alone = part->children.count == 1 && !counters.count;
    FOR_EACH(Part *const, child, part->children)
        write_part(writer, lines, *child, is_alone);
}

/* Inside a block that has just been opened, or that holds only declarations. */
static void write_body(NestWriter *writer, Lines *lines, const Part *part)
{
    Widening widening = {0};
    if (!widens_body(writer, part, &widening)) {
        write_contents(writer, lines, part);
        return;
    }
    open_widest(lines, writer->prologue, &widening);
    write_contents(writer, lines, part);
    close_widest(lines, writer->prologue, &widening);
}

static bool declares(const NestWriter *writer, const Part *part)
{
    if (part->kind == PART_LEAF)
        return leaf_declares(writer, part);
    if (part->kind == PART_CHOICE || (part->kind == PART_LOOP && !part->value))
        return false;
    return part->facts.buffers.count || (part->value && !is_silent(writer, part)) ||
           (part->children.count == 1 && declares(writer, part->children.items[0]));
}

/* Is it, conditions aside, one statement that can follow a header and precede an `else`? */
static bool is_plain_statement(const NestWriter *writer, const Part *part)
{
    if (part->kind == PART_LEAF)
        return !leaf_needs_block(writer, part);
    return part->kind == PART_LOOP && !part->value && running_of(writer, part) != RUN_ON_THREADS;
}

static void write_bare(NestWriter *writer, Lines *lines, const Part *part);

static void write_nested(NestWriter *writer, Lines *lines, const Part *part, bool has_braces,
                         void (*write)(NestWriter *, Lines *, const Part *))
{
    lines->depth++;
    write(writer, lines, part);
    lines->depth--;
    if (has_braces)
        lines_add(lines, "}");
}

static void add_clause(Arena *arena, StringVec *words, const char *opening, const StringVec *names)
{
    for (size_t i = 0; i < names->count; i++)
        VEC_PUSH(arena, *words,
                 format_string(arena, "%s%s%s", i ? "" : opening, names->items[i],
                               i + 1 < names->count ? "," : ")"));
}

static void write_threads(NestWriter *writer, Lines *lines, const Part *loop)
{
    Arena *arena = writer->arena;
    StringVec words = {0}, copied = {0}, summed = {0};
    VEC_PUSH(arena, words, "parallel for");
    if (loop->children.items[0]->facts.running == RUN_COLLAPSED)
        VEC_PUSH(arena, words, "collapse(2)");
    VEC_PUSH(arena, words, loop->facts.is_uneven ? "schedule(dynamic)" : "schedule(static)");
    FOR_EACH(const Symbol *const, variable, writer->recipe->read_only)
        VEC_PUSH(arena, copied, (*variable)->name->text);
    add_clause(arena, &words, "firstprivate(", &copied);
    FOR_EACH(const Ordering *const, ordering, loop->facts.carried)
        strings_add_once(arena, &summed,
                         (*ordering)->touch[FIRST]->temporary->variable->name->text);
    add_clause(arena, &words, "reduction(+:", &summed);
    const Threshold *threshold = &writer->recipe->thread_threshold;
    Text test = text_new(arena);
    if (threshold->factors.count)
        text_add(&test, write_threshold(arena, threshold));
    if (writer->team_test)
        text_format(&test, "%s%s", test.length ? " && " : "", writer->team_test);
    if (test.length)
        VEC_PUSH(arena, words, format_string(arena, "if(%s)", test.bytes));
    lines_list(lines, "#pragma omp ", &words, "", "");
}

static void write_lanes(NestWriter *writer, Lines *lines, const Part *loop)
{
    Arena *arena = writer->arena;
    StringVec words = {0}, names = {0};
    const Sums sums = find_sums(arena, writer->recipe->profile, loop);
    FOR_EACH(const Touch *const, sum, sums) {
        const Buffer *buffer = buffer_for(loop, *sum);
        VEC_PUSH(arena, names,
                 buffer ? map_get(&writer->names, buffer) : base_text((*sum)->access.place->base));
    }
    VEC_PUSH(arena, words, "simd");
    add_clause(arena, &words, "reduction(+:", &names);
    if (loop->facts.running == RUN_IN_LANES) {
        lines_list(lines, "#pragma omp ", &words, "", "");
        return;
    }
    const char *macro =
        prologue_template(writer->prologue, "lanes", "C2OMP_IF_ABLE", (Hole[]){{0}});
    lines_list(lines, format_string(arena, "%s(omp ", macro), &words, "", ")");
}

static void write_hint(NestWriter *writer, Lines *lines, const Part *loop)
{
    const Running running = running_of(writer, loop);
    const Part *leaf = loop;
    while (leaf->kind != PART_LEAF)
        leaf = leaf->children.items[0];
    if (running == RUN_ON_THREADS)
        write_threads(writer, lines, loop);
    else if (running == RUN_IN_LANES || running == RUN_IN_LANES_IF_ABLE)
        write_lanes(writer, lines, loop);
    else if (loop->is_unrolled && loop->facts.lows.count + loop->facts.highs.count == 2)
        lines_add(lines, "#pragma GCC unroll %" PRId64,
                  tile_size(tiling_of(leaf, loop->variable, loop)->tile));
}

static void write_loop(NestWriter *writer, Lines *lines, const Part *loop)
{
    const char *name = map_get(&writer->names, loop);
    const int64_t size = tile_size(loop->variable);
    const char sign = loop->variable->counts_up ? '+' : '-';
    const Part *first = loop->children.items[0];
    const bool has_braces = loop->children.count > 1 || loop->facts.buffers.count ||
                            counters_of(writer, loop).count || first->facts.conditions.count ||
                            !is_plain_statement(writer, first) ||
                            widens_body(writer, loop, &(Widening){0});
    write_hint(writer, lines, loop);
    StringVec clauses = {0};
    VEC_PUSH(writer->arena, clauses,
             format_string(writer->arena, "%s%s = %s", writer->declares_in_headers ? "int " : "",
                           name, write_start(writer, loop)));
    VEC_PUSH(writer->arena, clauses, write_loop_test(writer, loop));
    VEC_PUSH(writer->arena, clauses,
             size ? format_string(writer->arena, "%s %c= %" PRId64, name, sign, size)
                  : format_string(writer->arena, "%s%c%c", name, sign, sign));
    lines_list(lines, "for (", &clauses, ";", has_braces ? ") {" : ")");
    write_nested(writer, lines, loop, has_braces, write_body);
}

static void write_choice(NestWriter *writer, Lines *lines, const Part *choice)
{
    StringVec tests = write_conditions(writer, choice, &choice->tests);
    if (!tests.count)
        VEC_PUSH(writer->arena, tests, "1");
    lines_list(lines, "if (", &tests, " &&", ") {");
    for (size_t i = 0; i < count_written(choice); i++) {
        if (i)
            lines_add(lines, "} else {");
        lines->depth++;
        write_part(writer, lines, choice->children.items[i], true);
        lines->depth--;
    }
    lines_add(lines, "}");
}

/* The bounds inside a tile always name it, and a statement as a rule names its index. */
static bool is_surely_named(const NestWriter *writer, const Part *loop)
{
    const Parts leaves = list_leaves(writer->arena, (Part *)loop);
    FOR_EACH(Part *const, leaf, leaves)
        if (tile_size(loop->variable) ||
            (!(*leaf)->transfer && leaf_names_index(writer, *leaf, loop->variable)))
            return true;
    return false;
}

static void write_single(NestWriter *writer, Lines *lines, const Part *loop)
{
    lines_add(lines, "const int %s%s = %s;", (const char *)map_get(&writer->names, loop),
              is_surely_named(writer, loop) ? "" : " __attribute__((__unused__))",
              write_single_value(writer, loop));
    write_body(writer, lines, loop);
}

/* Without its conditions, and where it may declare things. */
static void write_bare(NestWriter *writer, Lines *lines, const Part *part)
{
    if (part->kind == PART_LEAF) {
        write_leaf(writer, lines, part);
    } else if (part->kind == PART_CHOICE) {
        write_choice(writer, lines, part);
    } else if (part->kind == PART_LOOP && !part->value) {
        write_loop(writer, lines, part);
    } else if (part->value && !is_silent(writer, part)) {
        write_single(writer, lines, part);
    } else {
        write_body(writer, lines, part);
    }
}

static void write_part(NestWriter *writer, Lines *lines, const Part *part, bool is_alone)
{
    if (part->facts.conditions.count) {
        const StringVec tests = write_conditions(writer, part->parent, &part->facts.conditions);
        const bool has_braces = part->kind != PART_LEAF || !is_plain_statement(writer, part);
        lines_list(lines, "if (", &tests, " &&", has_braces ? ") {" : ")");
        write_nested(writer, lines, part, has_braces, write_bare);
    } else if (!is_alone && declares(writer, part)) {
        lines_add(lines, "{");
        write_nested(writer, lines, part, true, write_bare);
    } else {
        write_bare(writer, lines, part);
    }
}

static bool declares_in_a_header(const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (declares_in_a_header(child))
            return true;
    return node->kind == NODE_FOR && node->for_loop.init->kind == NODE_DECLARATION;
}

void write_recipe(Lines *lines, Prologue *prologue, const Recipe *recipe, bool uses_threads,
                  bool is_covered, const char *team_test)
{
    NestWriter writer = {.arena = prologue->arena,
                         .prologue = prologue,
                         .recipe = recipe,
                         .nest = recipe->nest,
                         .uses_threads = uses_threads,
                         .is_covered = is_covered,
                         .declares_in_headers = declares_in_a_header(recipe->nest->loop->node),
                         .team_test = team_test};
    choose_names(&writer);
    if (!recipe->nest->exit_values.count) {
        write_body(&writer, lines, recipe->root);
        return;
    }
    /* The user's indices are hidden in this block. */
    lines_add(lines, "{");
    write_nested(&writer, lines, recipe->root, true, write_body);
    FOR_EACH(const ExitValue, exit, recipe->nest->exit_values)
        lines_add(lines, "%s = %s;", exit->index->name->text,
                  write_invariant(&writer, exit->value));
}
