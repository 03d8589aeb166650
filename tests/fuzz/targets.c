#include "tests/fuzz/targets.h"

#include "ast/print.h"
#include "driver/calibrate/model_file.h"
#include "driver/match/fix.h"
#include "driver/match/print/readable.h"
#include "driver/match/print/semgrep_json.h"
#include "driver/match/rules.h"
#include "driver/openacc.h"
#include "driver/passes.h"
#include "driver/plan/replay.h"
#include "driver/report/report.h"
#include "driver/translate.h"
#include "parser/written/written.h"
#include "tests/fuzz/disk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Arena *arena;
    StringVec flags; /* for each translation */
    Text messages;
} Run;

struct Target {
    const char *name;
    const char *first_file;
    void (*run)(Run *run);
    const char *focus;
};

/* An input gets those that it mentions, as a test does in its `// options:` line. */
static const char *const optional_flags[] = {
    "--min-work=0",
    "--target=gpu",
    "--fp=exact",
    "--fp=reproducible",
    "--force-restructure=1",
    "-std=c89",
    "-std=c23",
    "-fwrapv",
    "-DN=7",
    "--acc-gangs=numa",
};

static void require(bool holds, const char *promise, const Context *context)
{
    if (holds)
        return;
    fprintf(stderr, "%sERROR: broken promise: %s\n", context->diags.text.bytes, promise);
    abort();
}

/* `option` may be NULL. */
static Program *new_program(const Run *run, CommandId command, const char *option)
{
    StringVec words = {0};
    if (command == COMMAND_TRANSLATE)
        FOR_EACH(const char *const, flag, run->flags)
            VEC_PUSH(run->arena, words, *flag);
    VEC_PUSH(run->arena, words, "in.c");
    VEC_PUSH(run->arena, words, option);
    VEC_PUSH(run->arena, words, NULL);
    Program *program = ARENA_NEW(run->arena, Program);
    *program = (Program){.context = context_new(run->arena), .name = "c2omp"};
    require(options_parse(program->context, command, words.items, &program->options),
            "the target's options are good", program->context);
    return program;
}

/* Most inputs end here, so this does without the catalogue, which takes longer to load. */
static const Program *parse(const Run *run)
{
    Program *program = new_program(run, COMMAND_TRANSLATE, NULL);
    const Source *source = context_read(program->context, "in.c", (Span){0});
    VEC_PUSH(run->arena, program->translations,
             (Translation){
                 .program = program, .original = source, .source = source, .is_translated = true});
    passes_run(program, pass_named(&program->context->diags, "types"));
    return program;
}

/* Keeps the messages, if it is. */
static bool is_refused(Run *run, const Context *context)
{
    if (context->diags.failed)
        text_add(&run->messages, context->diags.text.bytes);
    return context->diags.failed;
}

/* Translates in.c, and keeps the messages and the explanation. NULL if it is refused. */
static const Program *try_translation(Run *run, const char *option)
{
    Program *program = new_program(run, COMMAND_TRANSLATE, option);
    const bool is_done = translate_in_memory(program) == STATUS_SUCCESS;
    const Diagnostics *diags = &program->context->diags;
    require(is_done || strstr(diags->text.bytes, "error: "), "a refusal says why",
            program->context);
    require(!is_done || !diags->failed, "an error stops the run", program->context);
    text_add(&run->messages, diags->text.bytes);
    if (!is_done)
        return NULL;
    Text report = text_new(run->arena);
    report_write(&report, REPORT_JSON, program);
    report_write(&run->messages, REPORT_TEXT, program);
    return program;
}

static Text edited(Arena *arena, const Source *source, const Edits *edits)
{
    Text text = text_new(arena);
    edits_apply(&text, source, (Span){source->base, source->base + source->size}, edits);
    return text;
}

/* Replaces in.c by its translation. */
static void read_output(const Run *run, const Program *program)
{
    const Translation *file = program->translations.items;
    const Edits changes = file_edits(file);
    const Text output = edited(run->arena, file->source, &file->edits),
               patched = edited(run->arena, file->original, &changes);
    require(strcmp(output.bytes, patched.bytes) == 0, "the patch gives the output",
            program->context);
    if (!changes.count)
        return;
    disk_add("in.c", output.bytes, output.length);
    const Program *again = parse(run);
    require(!again->context->diags.failed, "the output is C", again->context);
}

static void run_translation(Run *run)
{
    const Program *program = try_translation(run, NULL);
    if (program)
        read_output(run, program);
}

/* Both parsers and their printers, and then all passes on what they made. */
static void run_source(Run *run)
{
    Context *context = context_new(run->arena);
    parse_as_written(context, context_read(context, "in.c", (Span){0}));

    const Program *program = parse(run);
    if (is_refused(run, program->context))
        return;
    const Translation *file = program->translations.items;
    Text printed = text_new(run->arena);
    preprocessed_print(&printed, program->context, file->input);
    print_pretty(&printed, file->unit, file->unit->root);
    run_translation(run);
}

static void run_openacc(Run *run)
{
    if (!is_refused(run, parse(run)->context))
        run_translation(run);
}

/* False if the rules are refused, or none of them has a kernel. */
static bool search_by_rules(Run *run)
{
    Program *program = new_program(run, COMMAND_MATCH, "--rules=rules.yaml");
    const bool is_loaded = load_rules(program);
    const char *said = program->context->diags.text.bytes;
    require(is_loaded || strstr(said, "error: "), "a refusal says why", program->context);
    text_add(&run->messages, said);
    if (!is_loaded)
        return false;

    const Inspection file = inspect_file(program, "in.c", run->arena);
    Text json = text_new(run->arena);
    FOR_EACH(const Result, result, file.results) {
        readable_add_result((Pen){&run->messages, false}, &file, result);
        json_add_result(&json, &file, result);
    }
    FOR_EACH(const Gap, gap, file.gaps)
        json_add_gap(&json, &file, gap);
    if (file.source) {
        const Edits edits = fix_edits(&file);
        fixed_text(&file, &edits);
    }
    text_add(&run->messages, file.context->diags.text.bytes);

    FOR_EACH(const CompiledRule, entry, program->catalogue)
        if (entry->kernel_file)
            return true;
    return false;
}

static void run_rules(Run *run)
{
    if (search_by_rules(run))
        try_translation(run, "--rules=rules.yaml");
}

static void run_plan(Run *run)
{
    Context *context = context_new(run->arena);
    plan_file_read(context, "in.plan", &(PlanFile){0});
    if (is_refused(run, context))
        return;
    const Program *program = try_translation(run, "--plan=in.plan");
    if (!program)
        return;
    Text saved = text_new(run->arena);
    plan_file_write(&saved, &(PlanFile){.pins = pins_of_program(program)});
    disk_add("saved.plan", saved.bytes, saved.length);
    require(plan_file_read(program->context, "saved.plan", &(PlanFile){0}),
            "a saved plan can be read", program->context);
    read_output(run, program);
}

/* A change would hardly ever get past the checksum, so a model with no `end` is given the right
 * one. */
static void seal_model(Arena *arena)
{
    const Source *source = context_read(context_new(arena), "in.model", (Span){0});
    if (strstr(source->bytes, "\nend "))
        return;
    Text sealed = text_new(arena);
    text_add_bytes(&sealed, source->bytes, source->size);
    text_add_char(&sealed, '\n');
    model_file_seal(&sealed);
    disk_add("in.model", sealed.bytes, sealed.length);
}

static void run_model(Run *run)
{
    seal_model(run->arena);
    Context *context = context_new(run->arena);
    const Model *model = model_file_read(context, "in.model");
    require(model || context->diags.failed, "a refusal says why", context);
    if (is_refused(run, context))
        return;
    Text saved = text_new(run->arena);
    model_file_write(&saved, model, "");
    disk_add("saved.model", saved.bytes, saved.length);
    require(model_file_read(context, "saved.model"), "a saved model can be read", context);
    const Program *program = try_translation(run, "--model=in.model");
    if (program)
        read_output(run, program);
}

static const Target targets[] = {
    {"source", "in.c", run_source, NULL},      {"openacc", "in.c", run_openacc, "acc "},
    {"rules", "rules.yaml", run_rules, NULL},  {"plan", "in.plan", run_plan, NULL},
    {"model", "in.model", run_model, "unit "},
};

const Target *target_named(const char *name)
{
    for (const Target *target = targets; target < targets + COUNT_OF(targets); target++)
        if (strcmp(target->name, name) == 0)
            return target;
    fprintf(stderr, "there is no target '%s'\n", name);
    exit(2);
}

const char *target_focus(const Target *target)
{
    return target->focus;
}

Text target_run(const Target *target, Arena *arena, const char *input, size_t size)
{
    Run run = {.arena = arena, .messages = text_new(arena)};
    const char *text = arena_string(arena, input, size);
    for (size_t i = 0; i < COUNT_OF(optional_flags); i++)
        if (strstr(text, optional_flags[i]))
            VEC_PUSH(arena, run.flags, optional_flags[i]);
    disk_load(arena, target->first_file, text, size);
    target->run(&run);
    return run.messages;
}
