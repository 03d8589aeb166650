#include "emitter/region/rehearsal.h"

#include "analysis/rehearsal/rehearsal.h"
#include "emitter/text/formula.h"

#include <assert.h>
#include <inttypes.h>

typedef struct {
    Arena *arena;
    Text *out;
    const Skeleton *skeleton;
    const char *support; /* the prefix of the helpers */
    const char *prefix;  /* of this loop's functions */
    const Routine *routine;
    int depth;
    VEC(const Cue *) continued; /* the loops that have a label, by its number */
} Writer;

static void add_line(Writer *writer, const char *format, ...) PRINTF_LIKE(2, 3);

static void add_line(Writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_format(writer->out, "%*s", 4 * writer->depth, "");
    text_vformat(writer->out, format, arguments);
    text_add_char(writer->out, '\n');
    va_end(arguments);
}

/* The number keeps it apart from its namesakes, and from the compiler's macros. */
static const char *slot_name(const Writer *writer, const Slot *slot)
{
    return format_string(writer->arena, "%s_%d", slot->name, slot->number);
}

static const char *slot_type(const Writer *writer, const Slot *slot)
{
    return slot->is_track ? format_string(writer->arena, "%s_track", writer->support)
                          : slot->type->name;
}

static const char *zero_for(const Writer *writer, const Slot *slot)
{
    return slot->is_track ? format_string(writer->arena, "%s_make(0, 0)", writer->support) : "0";
}

static const char *routine_name(const Writer *writer, const Routine *routine)
{
    return format_string(writer->arena, "%s_%d_%s", writer->prefix, routine->number,
                         routine->function ? routine->function->symbol->name->text : "iteration");
}

/* The number of trips comes first. */
static int place_among_givens(const Skeleton *skeleton, const Given *given)
{
    int position = 1;
    for (Given *const *each = skeleton->givens.items; *each != given; each++)
        position += (*each)->is_needed;
    return position;
}

static const char *write_figure(const Writer *writer, const Figure *figure);

static const char *write_operand(const Writer *writer, const Figure *figure)
{
    const char *text = write_figure(writer, figure);
    return figure->kind == FIGURE_OPERATOR ? format_string(writer->arena, "(%s)", text) : text;
}

static const char *write_number(Arena *arena, const Figure *figure)
{
    const int64_t number = figure->number;
    const char *digits = format_string(arena, number < 0 ? "(%" PRId64 ")" : "%" PRId64, number);
    return type_same(figure->type, type_basic(BASIC_INT)) && number != INT32_MIN
               ? digits
               : format_string(arena, "(%s)%s", figure->type->name, digits);
}

static const char *write_helper(const Writer *writer, const Figure *figure)
{
    static const char *const names[] = {"make", "add",   "subtract", "scale", "start", "fit",
                                        "less", "least", "divisor",  "log2",  "exp2",  "follow"};
    Text arguments = text_new(writer->arena);
    if (figure->helper >= HELPER_START)
        text_add(&arguments, "r");
    for (size_t i = 0; i < COUNT_OF(figure->operands) && figure->operands[i]; i++) {
        text_separate(&arguments, ", ");
        text_add(&arguments, write_figure(writer, figure->operands[i]));
    }
    return format_string(writer->arena, "%s_%s(%s)", writer->support, names[figure->helper],
                         arguments.bytes);
}

static const char *write_figure(const Writer *writer, const Figure *figure)
{
    Arena *arena = writer->arena;
    assert(figure);
    const Figure *a = figure->operands[0], *b = figure->operands[1];
    switch (figure->kind) {
    case FIGURE_NUMBER:
        return write_number(arena, figure);
    case FIGURE_SLOT:
        return slot_name(writer, figure->slot);
    case FIGURE_GIVEN:
        return format_string(arena, "(%s)r->given[%d]", figure->type->name,
                             place_among_givens(writer->skeleton, figure->given));
    case FIGURE_CAST:
        return format_string(arena, "(%s)%s", figure->type->name, write_operand(writer, a));
    case FIGURE_OPERATOR:
        return b ? format_string(arena, "%s %s %s", write_operand(writer, a),
                                 token_spelling(figure->op), write_operand(writer, b))
                 : format_string(arena, "%s%s", token_spelling(figure->op),
                                 write_operand(writer, a));
    case FIGURE_BUILTIN:
        return format_string(arena, "__builtin_%s(%s)", figure->builtin, write_figure(writer, a));
    case FIGURE_HELPER:
        break;
    }
    return write_helper(writer, figure);
}

static bool has_result(const Routine *routine)
{
    return routine->result && routine->result->is_needed;
}

static bool is_parameter(const Routine *routine, const Slot *slot)
{
    FOR_EACH(Slot *const, parameter, routine->parameters)
        if (*parameter == slot)
            return true;
    return false;
}

static void write_call(Writer *writer, const Cue *cue)
{
    const Routine *routine = cue->routine;
    Text call = text_new(writer->arena);
    if (cue->slot && cue->slot->is_needed)
        text_format(&call, "%s = ", slot_name(writer, cue->slot));
    text_format(&call, "%s(r", routine_name(writer, routine));
    for (size_t i = 0; i < cue->arguments.count; i++) {
        const Slot *parameter = routine->parameters.items[i];
        const Figure *argument = cue->arguments.items[i];
        if (parameter && parameter->is_needed)
            text_format(&call, ", %s",
                        argument ? write_figure(writer, argument) : zero_for(writer, parameter));
    }
    if (!routine->is_recursive) {
        add_line(writer, "%s);", call.bytes);
        return;
    }
    add_line(writer, "r->depth++;");
    add_line(writer, "if (%s_goes_on(r))", writer->support);
    add_line(writer, "    %s);", call.bytes);
    add_line(writer, "r->depth--;");
}

static void write_return(Writer *writer)
{
    if (has_result(writer->routine))
        add_line(writer, "return %s;", slot_name(writer, writer->routine->result));
    else
        add_line(writer, "return;");
}

static void write_cues(Writer *writer, const Cues *cues);

static void write_nested(Writer *writer, const Cues *cues)
{
    writer->depth++;
    write_cues(writer, cues);
    writer->depth--;
}

static void write_branch(Writer *writer, const Cue *cue)
{
    bool has_else = false;
    FOR_EACH(Cue *const, each, cue->second)
        has_else |= (*each)->is_needed;
    add_line(writer, "if (%s) {", write_figure(writer, cue->figure));
    write_nested(writer, &cue->first);
    if (has_else)
        add_line(writer, "} else {");
    write_nested(writer, &cue->second);
    add_line(writer, "}");
}

static void write_loop(Writer *writer, const Cue *cue)
{
    add_line(writer, "while (%s_goes_on(r)) {", writer->support);
    write_nested(writer, &cue->first);
    for (size_t i = 0; i < writer->continued.count; i++)
        if (writer->continued.items[i] == cue)
            add_line(writer, "next_%zu:;", i);
    write_nested(writer, &cue->second);
    add_line(writer, "}");
}

static void write_cue(Writer *writer, const Cue *cue)
{
    static const char *const touches[] = {"read", "write", "may_write", "claim"};
    const char *figure = cue->figure ? write_figure(writer, cue->figure) : NULL,
               *slot = cue->slot ? slot_name(writer, cue->slot) : NULL, *support = writer->support;
    switch (cue->kind) {
    case CUE_ASSIGN:
        add_line(writer, "%s = %s;", slot, figure);
        break;
    case CUE_LOAD:
        add_line(writer, "%s_load(r, %s, &%s, sizeof %s);", support, figure, slot, slot);
        break;
    case CUE_TOUCH:
        add_line(writer, "%s_touch(r, %s, %s, %s_%s);", support, figure,
                 write_figure(writer, cue->size), support, touches[cue->touch]);
        break;
    case CUE_IF:
        write_branch(writer, cue);
        break;
    case CUE_LOOP:
        write_loop(writer, cue);
        break;
    case CUE_CALL:
        write_call(writer, cue);
        break;
    case CUE_BREAK:
        add_line(writer, "break;");
        break;
    case CUE_CONTINUE:
        add_line(writer, "goto next_%zu;", writer->continued.count);
        VEC_PUSH(writer->arena, writer->continued, cue->loop);
        break;
    case CUE_RETURN:
        write_return(writer);
        break;
    case CUE_FAIL:
        add_line(writer, "r->has_failed = 1;");
    }
}

static void write_cues(Writer *writer, const Cues *cues)
{
    FOR_EACH(Cue *const, cue, *cues)
        if ((*cue)->is_needed)
            write_cue(writer, *cue);
}

static const char *write_signature(const Writer *writer, const Routine *routine)
{
    Text text = text_new(writer->arena);
    text_format(&text, "static %s %s(%s *r",
                has_result(routine) ? slot_type(writer, routine->result) : "void",
                routine_name(writer, routine), writer->support);
    FOR_EACH(Slot *const, slot, routine->parameters)
        if (*slot && (*slot)->is_needed)
            text_format(&text, ", %s %s", slot_type(writer, *slot), slot_name(writer, *slot));
    text_add_char(&text, ')');
    return text.bytes;
}

static void write_routine(Writer *writer, const Routine *routine)
{
    writer->routine = routine;
    add_line(writer, "\n%s\n{", write_signature(writer, routine));
    writer->depth = 1;
    FOR_EACH(Slot *const, slot, routine->slots)
        if ((*slot)->is_needed && !is_parameter(routine, *slot))
            add_line(writer, "%s %s = %s;", slot_type(writer, *slot), slot_name(writer, *slot),
                     zero_for(writer, *slot));
    add_line(writer, "(void)r;");
    if (!routine->function)
        write_cues(writer, &writer->skeleton->claims);
    write_cues(writer, &routine->cues);
    if (has_result(routine) &&
        (!routine->cues.count || VEC_LAST(routine->cues)->kind != CUE_RETURN))
        write_return(writer);
    writer->depth = 0;
    add_line(writer, "}");
}

static void write_routines(Writer *writer)
{
    static const char *const warnings[] = {"-Wtype-limits", "-Wtautological-compare",
                                           "-Wunused-but-set-variable",
                                           "-Wunused-but-set-parameter"};
    const Skeleton *skeleton = writer->skeleton;
    add_line(writer,
             "/* An iteration of a loop, with only what decides which bytes it touches. */");
    add_line(writer, "#pragma GCC diagnostic push");
    for (size_t i = 0; i < COUNT_OF(warnings); i++)
        add_line(writer, "#pragma GCC diagnostic ignored \"%s\"", warnings[i]);
    FOR_EACH(Routine *const, routine, skeleton->routines)
        if ((*routine)->is_needed && (*routine)->is_recursive)
            add_line(writer, "%s;", write_signature(writer, *routine));
    for (size_t i = skeleton->routines.count; i-- > 0;)
        if (!i || skeleton->routines.items[i]->is_needed)
            write_routine(writer, skeleton->routines.items[i]);
    add_line(writer, "#pragma GCC diagnostic pop");
}

static bool has_scratch_pointer(const Skeleton *skeleton)
{
    FOR_EACH(Root *const, root, skeleton->roots)
        if ((*root)->use == ROOT_SCRATCH && (*root)->base.pointer)
            return true;
    return false;
}

void declare_reach(Lines *lines, const Rehearsal *rehearsal)
{
    if (has_scratch_pointer(rehearsal->skeleton))
        lines_add(lines, "long " REACH_NAME "[%zu];", rehearsal->skeleton->roots.count);
}

static const char *write_entry(Prologue *prologue, const Writer *writer, const Rehearsal *rehearsal,
                               size_t given_count)
{
    Arena *arena = writer->arena;
    const Skeleton *skeleton = rehearsal->skeleton;
    Text parameters = text_new(arena), stores = text_new(arena), uses = text_new(arena);
    for (size_t i = 0; i < given_count; i++) {
        text_separate(&parameters, ",\n    ");
        text_format(&parameters, "%s_word given_%zu", writer->support, i);
        text_separate(&stores, ";\n    ");
        text_format(&stores, "given[%zu] = given_%zu", i, i);
    }
    FOR_EACH(Root *const, root, skeleton->roots)
        text_add_char(&uses, "-=sr"[(*root)->use]);
    return prologue_template(
        prologue, "rehearse", format_string(arena, "c2omp_rehearse_%zu", rehearsal->number),
        (Hole[]){{"HOLE_REHEARSAL", writer->support},
                 {"HOLE_PARAMETERS", parameters.bytes},
                 {"HOLE_STORES", stores.bytes},
                 {"HOLE_GIVEN_COUNT", format_string(arena, "%zu", given_count)},
                 {"HOLE_ROOT_COUNT", format_string(arena, "%zu", skeleton->roots.count)},
                 {"HOLE_ITERATION", routine_name(writer, skeleton->routines.items[0])},
                 {"HOLE_USES", format_string(arena, "\"%s\"", uses.bytes)},
                 {"HOLE_LEAST_TOUCHES", format_string(arena, "%.0f.0", rehearsal->least_touches)},
                 {0}});
}

const char *write_rehearsal(Prologue *prologue, const Rehearsal *rehearsal, const char *trips)
{
    Arena *arena = prologue->arena;
    const Skeleton *skeleton = rehearsal->skeleton;
    Writer writer = {
        arena, &prologue->text, skeleton,
        .support = prologue_template(prologue, "rehearsal", "c2omp_rehearsal", (Hole[]){{0}})};
    if (prologue_reserve(prologue, format_string(arena, "c2omp_skeleton_%zu", rehearsal->number),
                         &writer.prefix))
        write_routines(&writer);
    StringVec givens = {0};
    VEC_PUSH(arena, givens, trips);
    FOR_EACH(Given *const, each, skeleton->givens) {
        const Given *given = *each;
        if (given->is_needed)
            VEC_PUSH(arena, givens,
                     given->is_address ? format_string(arena, "(__UINTPTR_TYPE__)%s", given->text)
                     : given->text     ? given->text
                                       : write_poly(arena, given->poly));
    }
    return format_string(
        arena, "%s(%s, %s)", write_entry(prologue, &writer, rehearsal, givens.count),
        has_scratch_pointer(skeleton) ? REACH_NAME : "0", join_strings(arena, &givens, ", "));
}
