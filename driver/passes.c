#include "driver/passes.h"

#include "analysis/assertions/placement.h"
#include "analysis/dump.h"
#include "analysis/openacc/claim.h"
#include "analysis/program/calls.h"
#include "analysis/program/points_to.h"
#include "ast/dump.h"
#include "driver/consent.h"
#include "driver/diff/diff.h"
#include "driver/openacc.h"
#include "driver/plan/replay.h"
#include "emitter/emit.h"
#include "emitter/kernel/blas.h"
#include "emitter/model/features.h"
#include "emitter/placement.h"
#include "parser/parse.h"
#include "parser/written/unread.h"
#include "parser/written/written.h"
#include "support/algorithms/spelling.h"
#include "transform/device/placement.h"

#include <string.h>

/* Each pass takes only what it needs. These functions fetch that from the Translation. */

static void run_from_start(const Program *program, const char *last);

static void run_tokens(Translation *file)
{
    file->input = preprocess_file(file);
}

static void show_tokens(Text *out, const Translation *file)
{
    dump_tokens(out, file->program->context, file->input);
}

/* The passes will say again what they have said of the old text. */
static void forget_messages(const Translation *first)
{
    text_truncate(&first->program->context->diags.text, first->earlier_messages);
}

static bool is_lowered(const Program *program)
{
    FOR_EACH(const Translation, each, program->translations)
        if (each->lowered)
            return true;
    return false;
}

static void run_unfold(Translation *file)
{
    if (is_lowered(file->program) || !unfold_program(file->program))
        return;
    forget_messages(file);
    run_from_start(file->program, "tokens");
}

static void show_changes(Text *out, const Translation *file)
{
    const Edits edits = file_edits(file);
    diff_print(out, file->original, &edits);
}

static void run_ast(Translation *file)
{
    file->unit = parse_unit(file->program->context, file->input);
}

static void show_ast(Text *out, const Translation *file)
{
    dump_ast(out, file->unit);
}

static void run_types(Translation *file)
{
    file->unit->reads_openacc = file->has_openacc && !file->lowered;
    resolve(file->unit);
}

static void show_types(Text *out, const Translation *file)
{
    dump_types(out, file->unit);
}

static void run_loops(Translation *file)
{
    const Options *given = &file->program->options;
    const AnalysisOptions options = {.may_reorder_floats = given->floating_point == FP_FAST,
                                     .may_regroup_floats = given->floating_point != FP_EXACT,
                                     .trusts_types = given->trusts_types,
                                     .signed_wraps = given->signed_wraps,
                                     .has_unseen_files = file->program->has_unseen_files,
                                     .translates_openacc = file->has_openacc};
    file->analysis = find_loops(file->unit, &options);
    file->analysis->is_translated = file->is_translated;
}

static void show_loops(Text *out, const Translation *file)
{
    dump_loops(out, file->analysis);
}

static void run_assertions(Translation *file)
{
    const Program *program = file->program;
    SideFiles side;
    if (!side_files_read(program->context, &program->options.assertion_files, &side))
        return;
    FOR_EACH(const Translation, each, program->translations)
        place_assertions(each->analysis, &side);
    if (program->options.command != COMMAND_CC) /* which sees only a part of the program */
        side_files_check(&side);
}

static void show_assertions(Text *out, const Translation *file)
{
    dump_assertions(out, file->analysis);
}

static void run_calls(Translation *file)
{
    Arena *arena = file->program->context->arena;
    VEC(Analysis *) files = {0};
    FOR_EACH(const Translation, each, file->program->translations)
        VEC_PUSH(arena, files, each->analysis);
    find_calls(arena, files.items, files.count);
}

static void show_calls(Text *out, const Translation *file)
{
    dump_calls(out, file->analysis);
    dump_points_to(out, file->analysis);
}

static void run_directives(Translation *file)
{
    if (file->lowered) {
        hand_over_claims(file->lowered, file->analysis);
    } else if (file->has_openacc) {
        file->constructs = find_constructs(file->analysis, file->program->options.targets_device);
        if (file->constructs)
            state_claims(file->constructs);
    }
}

static void show_directives(Text *out, const Translation *file)
{
    if (file->constructs)
        dump_constructs(out, file->constructs);
}

static void run_access(Translation *file)
{
    collect_accesses(file->analysis);
}

static void show_access(Text *out, const Translation *file)
{
    dump_accesses(out, file->analysis);
}

static void run_deps(Translation *file)
{
    find_dependences(file->analysis);
}

static void show_deps(Text *out, const Translation *file)
{
    dump_dependences(out, file->analysis);
}

static void run_lower(Translation *file)
{
    const Program *program = file->program;
    if (!program_has_openacc(program) || is_lowered(program))
        return;
    forget_messages(file);
    lower_program(program);
    if (!program->context->diags.failed)
        run_from_start(program, "deps");
}

static void show_normal(Text *out, const Translation *file)
{
    dump_normal_forms(out, file->analysis);
}

static bool has_search_rule(const Catalogue *catalogue)
{
    FOR_EACH(const CompiledRule, entry, *catalogue)
        if (rule_searches(entry))
            return true;
    return false;
}

/* Search rules see the file as its author does, with no macro expanded. */
static void run_search_rules(Translation *file)
{
    Context *context = file->program->context;
    file->written = parse_as_written(context, file->source);
    if (!file->written)
        return;
    report_unread(file->written);
    StoppedRules stopped = {0};
    file->findings = search_unit(file->written, &file->program->catalogue, &stopped);
    FOR_EACH(const Rule *, rule, stopped)
        diag_warning(&context->diags, (Span){0},
                     "rule '%s' reached the work limit in '%s', so matches may be missing",
                     (*rule)->id, file->source->path);
}

static void run_match(Translation *file)
{
    file->nest_matches = match_nests(file->analysis, &file->program->catalogue);
    if (has_search_rule(&file->program->catalogue))
        run_search_rules(file);
}

static void show_match(Text *out, const Translation *file)
{
    dump_nest_matches(out, file->nest_matches);
    if (file->written)
        dump_findings(out, file->written, &file->findings);
}

static void run_options(Translation *file)
{
    const Options *given = &file->program->options;
    if (file == file->program->translations.items)
        place_pins(file->program);
    file->sites = offer_options(file->analysis, file->nest_matches,
                                given->has_min_work ? given->min_work : DEFAULT_MIN_WORK,
                                &file->program->restructuring, file->program->adviser);
}

static void show_options(Text *out, const Translation *file)
{
    dump_options(out, file->sites);
}

static void run_proposals(Translation *file)
{
    const Program *program = file->program;
    VEC(Proposals *) all = {0};
    FOR_EACH(Translation, each, program->translations) {
        if (!each->is_translated)
            continue;
        each->proposals =
            find_proposals(each->sites, &program->catalogue, each->written, &each->findings);
        VEC_PUSH(program->context->arena, all, each->proposals);
    }
    seek_consent(program);
    make_way(file->analysis->world, all.items, all.count);
}

static void show_proposals(Text *out, const Translation *file)
{
    dump_proposals(out, file->proposals);
}

static void choose_regions(const Program *program, const World *world)
{
    DeviceOptions options = {.variant = program->options.variant,
                             .stream_blocks = program->options.stream_blocks,
                             .moves_each_time = program->options.moves_each_time};
    VEC(Sites *) files = {0};
    FOR_EACH(const Translation, each, program->translations) {
        if (!each->is_translated)
            continue;
        VEC_PUSH(program->context->arena, files, each->sites);
        FOR_EACH(const Proposal, proposal, each->proposals->all)
            options.has_unproved_changes |= proposal->state == PROPOSAL_ACCEPTED;
    }
    place_regions(world, files.items, files.count, &options);
}

static void run_search(Translation *file)
{
    Arena *arena = file->program->context->arena;
    const bool is_dumped = file->program->options.product == PRODUCT_DUMP;
    settle_pins(file->program);
    /* Our transfers would collide with those that the directives ask for, in any file. */
    const Options *options = &file->program->options;
    if (options->targets_device && !options->forces_openacc && !program_has_openacc(file->program))
        choose_regions(file->program, file->analysis->world);
    Plans plans = {0};
    FOR_EACH(Translation, each, file->program->translations) {
        if (!each->is_translated)
            continue;
        each->search_trace = text_new(arena);
        each->plan = plan_new(each->sites, is_dumped ? &each->search_trace : NULL);
        VEC_PUSH(arena, plans, each->plan);
    }
    choose_plans(file->analysis->world, &plans, &default_search_options);
}

static void show_search(Text *out, const Translation *file)
{
    text_add(out, file->search_trace.bytes);
}

static void show_plan(Text *out, const Translation *file)
{
    dump_plan(out, file->plan);
}

static void show_features(Text *out, const Translation *file)
{
    dump_features(out, file->sites);
}

static bool may_call_blas(const Translation *file)
{
    const Program *program = file->program;
    if (!program->options.calls_blas)
        return false;
    FOR_EACH(const Translation, each, program->translations) {
        const char *own = find_own_blas(each->unit);
        if (own && file == program->translations.items)
            diag_warning(&program->context->diags, (Span){0},
                         "--blas is ignored, since '%s' itself defines '%s'", each->source->path,
                         own);
        if (own)
            return false;
    }
    return true;
}

static void run_emit(Translation *file)
{
    VEC(const Plan *) plans = {0};
    FOR_EACH(const Translation, each, file->program->translations)
        if (each->is_translated)
            VEC_PUSH(file->program->context->arena, plans, each->plan);
    const KernelStyle style = {file->program->kernel_header, file->kernel_header_name,
                               may_call_blas(file)};
    file->edits = emit_plan(file->plan, file->proposals, plans.items, plans.count, style);
}

static const Pass passes[] = {
    {"tokens", EVERY_FILE, run_tokens, show_tokens, "read headers and expand macros"},
    {"unfold", THE_PROGRAM, run_unfold, show_changes, "bring OpenACC out of macros and headers"},
    {"ast", EVERY_FILE, run_ast, show_ast, "parse the tokens into a tree"},
    {"types", EVERY_FILE, run_types, show_types, "find the symbols and the types"},
    {"loops", EVERY_FILE, run_loops, show_loops, "recognise counted loops"},
    {"assertions", THE_PROGRAM, run_assertions, show_assertions, "read what the user vouches for"},
    {"calls", THE_PROGRAM, run_calls, show_calls, "link the files; follow calls and pointers"},
    {"directives", TRANSLATED, run_directives, show_directives, "tie OpenACC to its loops"},
    {"access", TRANSLATED, run_access, show_access, "list what each loop reads and writes"},
    {"deps", TRANSLATED, run_deps, show_deps, "find what orders the iterations"},
    {"lower", THE_PROGRAM, run_lower, show_changes, "rewrite OpenACC as C, and start again"},
    {"normal", TRANSLATED, NULL, show_normal, "each nest as the kernel rules see it"},
    {"match", TRANSLATED, run_match, show_match, "find the code that the rules describe"},
    {"options", TRANSLATED, run_options, show_options, "offer the legal ways to run each loop"},
    {"proposals", THE_PROGRAM, run_proposals, show_proposals, "settle the unproved changes"},
    {"search", THE_PROGRAM, run_search, show_search, "find the fastest combination of options"},
    {"plan", TRANSLATED, NULL, show_plan, "the combination that the search chose"},
    {"features", TRANSLATED, NULL, show_features, "each option as a learned model sees it"},
    {"emit", TRANSLATED, run_emit, show_changes, "turn the plan into edits of the file"},
};

const Pass *pass_named(Diagnostics *diags, const char *name)
{
    Suggestion suggestion = {.typed = name};
    for (const Pass *pass = passes; pass < passes + COUNT_OF(passes); pass++) {
        if (strcmp(pass->name, name) == 0)
            return pass;
        suggestion_offer(&suggestion, pass->name);
    }
    if (suggestion.best)
        diag_error(diags, (Span){0}, "unknown pass '%s'; did you mean '%s'?", name,
                   suggestion.best);
    else
        diag_error(diags, (Span){0}, "unknown pass '%s'; --list-passes lists them", name);
    return NULL;
}

static bool is_reached(const Pass *pass, const Translation *file)
{
    if (pass->reach == THE_PROGRAM)
        return file == file->program->translations.items;
    return pass->reach == EVERY_FILE || file->is_translated;
}

static bool run_until(const Program *program, const Pass *last)
{
    for (const Pass *pass = passes; pass <= last; pass++)
        FOR_EACH(Translation, file, program->translations) {
            if (pass->run && is_reached(pass, file))
                pass->run(file);
            if (program->context->diags.failed)
                return false;
        }
    return true;
}

static void run_from_start(const Program *program, const char *last)
{
    run_until(program, pass_named(&program->context->diags, last));
}

bool passes_run(Program *program, const Pass *last)
{
    FOR_EACH(Translation, file, program->translations)
        file->earlier_messages = program->context->diags.text.length;
    return run_until(program, last);
}

void passes_list(Text *out)
{
    for (const Pass *pass = passes; pass < passes + COUNT_OF(passes); pass++)
        text_format(out, "%-12s%s\n", pass->name, pass->summary);
}

const char *pass_names(Arena *arena)
{
    Text names = text_new(arena);
    for (const Pass *pass = passes; pass < passes + COUNT_OF(passes); pass++) {
        text_separate(&names, " ");
        text_add(&names, pass->name);
    }
    return names.bytes;
}
