#include "driver/match/testing/test.h"

#include "driver/diff/diff.h"
#include "driver/match/comments.h"
#include "driver/match/fix.h"
#include "driver/match/print/readable.h"
#include "driver/match/rules.h"
#include "driver/match/testing/pairing.h"
#include "driver/match/testing/record.h"
#include "support/algorithms/sorted.h"
#include "support/algorithms/spelling.h"
#include "support/system/file.h"

#include <string.h>

typedef struct {
    size_t agreed, all;
} Score;

typedef struct {
    Pen pen;
    ColorChoice color;
    TestRecord record; /* for --json */
    Score ruleids, oks, fixed_files;
    size_t unmarked; /* lines that match, with no mark of that rule */
    size_t todos;
    size_t faults;
    size_t tests, failed_tests;
} Tester;

/* One rule on one line. */
typedef struct {
    uint32_t line;
    const char *rule;
} Hit;

typedef VEC(Hit) Hits;

static bool has_hit(const Hits *hits, unsigned line, const char *rule)
{
    for (size_t i = COUNT_BELOW(*hits, Hit, line, line);
         i < hits->count && hits->items[i].line == line; i++)
        if (strcmp(hits->items[i].rule, rule) == 0)
            return true;
    return false;
}

static void add_hit(Arena *arena, Hits *hits, unsigned line, const char *rule)
{
    if (!has_hit(hits, line, rule))
        VEC_PUSH(arena, *hits, (Hit){line, rule});
}

static void say(const Tester *tester, const Inspection *file, Hit hit, Style style,
                const char *label, const char *text)
{
    pen_format(tester->pen, STYLE_BOLD, "%s:%u: ", file->path, hit.line);
    pen_format(tester->pen, style, "%s: ", label);
    pen_format(tester->pen, STYLE_PLAIN, "rule '%s' %s", hit.rule, text);
    text_add_char(tester->pen.out, '\n');
}

static void fault(Tester *tester, const Inspection *file, Hit hit, const char *label,
                  const char *text)
{
    say(tester, file, hit, STYLE_RED, label, text);
    tester->faults++;
}

static void score(Tester *tester, MarkKind kind, bool agrees)
{
    if (kind != MARK_RULEID && kind != MARK_OK) {
        tester->todos++;
        return;
    }
    Score *tally = kind == MARK_RULEID ? &tester->ruleids : &tester->oks;
    tally->all++;
    tally->agreed += agrees;
}

/* A misspelt id would make an `ok:` pass for ever. */
static bool check_rule_exists(Tester *tester, const Inspection *file, const Catalogue *catalogue,
                              const Mark *mark)
{
    Suggestion suggestion = {.typed = mark->rule};
    FOR_EACH(const CompiledRule, entry, *catalogue)
        if (strcmp(entry->rule->id, mark->rule) == 0)
            return true;
    FOR_EACH(const CompiledRule, entry, *catalogue)
        suggestion_offer(&suggestion, entry->rule->id);
    const char *hint = suggestion.best ? format_string(file->context->arena, "; did you mean '%s'?",
                                                       suggestion.best)
                                       : "";
    fault(tester, file, (Hit){source_line_number(file->source, mark->at), mark->rule}, "unknown",
          format_string(file->context->arena, "is not among the rules under test%s", hint));
    return false;
}

static void judge_mark(Tester *tester, const Inspection *file, const Mark *mark, bool is_found)
{
    const Hit hit = {mark->line, mark->rule};
    const bool agrees = is_found == (mark->kind == MARK_RULEID || mark->kind == MARK_TODO_RULEID);
    score(tester, mark->kind, agrees);
    if (mark->kind == MARK_RULEID && !agrees)
        fault(tester, file, hit, "missed", "does not match here");
    else if (mark->kind == MARK_OK && !agrees)
        fault(tester, file, hit, "unexpected", "matches here, on a line marked ok");
    else if (agrees && (mark->kind == MARK_TODO_RULEID || mark->kind == MARK_TODO_OK))
        say(tester, file, hit, STYLE_CYAN, "note", "is right here, so the 'todo' can go");
}

static void judge_lines(Tester *tester, const Inspection *file, const Catalogue *catalogue)
{
    Arena *arena = file->context->arena;
    const Marks marks = test_marks(arena, file->source);
    Hits found = {0}, marked = {0};
    FOR_EACH(const Result, result, file->results)
        add_hit(arena, &found, source_line_number(file->source, result->finding.span.begin),
                result->finding.rule->id);
    FOR_EACH(const Mark, mark, marks) {
        add_hit(arena, &marked, mark->line, mark->rule);
        if (check_rule_exists(tester, file, catalogue, mark))
            judge_mark(tester, file, mark, has_hit(&found, mark->line, mark->rule));
        else
            score(tester, mark->kind, false);
    }
    record_checks(&tester->record, file, catalogue, &marks);
    FOR_EACH(const Hit, hit, found)
        if (!has_hit(&marked, hit->line, hit->rule)) {
            fault(tester, file, *hit, "unexpected", "matches here, on a line with no mark");
            tester->unmarked++;
        }
}

static void judge_fixes(Tester *tester, const Inspection *file, const char *fixed_file)
{
    Arena *arena = file->context->arena;
    const Source *wanted = context_read(file->context, fixed_file, (Span){0});
    tester->fixed_files.all++;
    if (!wanted) {
        tester->faults++;
        return;
    }
    const Edits fixes = fix_edits(file);
    const Text made = fixed_text(file, &fixes);
    Edit whole = {{wanted->base, wanted->base + wanted->size}, made.bytes, made.length};
    Text diff = text_new(arena);
    diff_print(&diff, wanted, &(Edits){&whole, 1, 1});
    if (!diff.length) {
        tester->fixed_files.agreed++;
        return;
    }
    size_t same = 0;
    while (same < made.length && same < wanted->size && made.bytes[same] == wanted->bytes[same])
        same++;
    pen_format(tester->pen, STYLE_BOLD, "%s:%u: ", fixed_file,
               source_line_number(wanted, wanted->base + (Position)same));
    pen_format(tester->pen, STYLE_RED, "differs: ");
    text_add(tester->pen.out, "the fixes give the lines with a +\n");
    readable_add_diff(tester->pen, &diff);
    tester->faults++;
}

/* The marks count towards the totals all the same. */
static void forfeit(Tester *tester, Context *context, const char *target)
{
    const Source *source = context_read(context, target, (Span){0});
    const Marks marks = source ? test_marks(context->arena, source) : (Marks){0};
    FOR_EACH(const Mark, mark, marks)
        score(tester, mark->kind, false);
    pen_format(tester->pen, STYLE_BOLD, "%s: ", source ? source->path : target);
    pen_format(tester->pen, STYLE_RED, "not tested: ");
    text_add(tester->pen.out, "its rules are refused\n");
    tester->faults++;
}

static void try_rules(Tester *tester, const Program *program, const char *target)
{
    Arena *arena = program->context->arena;
    const Inspection file = inspect_file(program, target, arena);
    FOR_EACH(const Gap, gap, file.gaps)
        tester->faults += gap->kind != GAP_UNPARSED && gap->kind != GAP_MISSING_HEADER;
    if (file.source)
        judge_lines(tester, &file, &program->catalogue);
    const char *fixed_file = fixed_file_of(arena, target);
    const size_t agreed = tester->fixed_files.agreed;
    if (file.source && fixed_file) {
        judge_fixes(tester, &file, fixed_file);
        record_fixes(&tester->record, file.path, tester->fixed_files.agreed > agreed);
    } else if (file.source) {
        record_missing_fixes(&tester->record, &program->catalogue);
    }
    print_messages(file.context, tester->color);
}

/* A kernel often has its rule's name and its rule's loop, but is no test unless it has marks. */
static bool is_mere_kernel(const Program *program, const char *target)
{
    Context *context = program->context;
    const char *identity = target ? file_identity(context->arena, target) : NULL;
    FOR_EACH(const CompiledRule, entry, program->catalogue) {
        const KernelFile *kernel = entry->kernel_file;
        const char *other =
            kernel && !kernel->is_builtin ? file_identity(context->arena, kernel->path) : NULL;
        if (identity && other && strcmp(identity, other) == 0) {
            const Source *source = context_read(context, target, (Span){0});
            return source && !test_marks(context->arena, source).count;
        }
    }
    return false;
}

static void run_test(Tester *tester, const Options *options, const Pairing *pairing)
{
    const size_t earlier_faults = tester->faults;
    Arena arena = {0};
    Program program = {.context = context_new(&arena), .options = *options};
    program.options.rule_files = pairing->rule_files;
    const bool is_loaded = load_rules(&program);
    const bool is_test = !is_loaded || !is_mere_kernel(&program, pairing->target);
    if (!is_test)
        diag_warning(&program.context->diags, (Span){0},
                     "'%s' is a kernel, not a test; x.yaml is also tried on x" TEST_ENDING,
                     pairing->target);
    if (!is_loaded)
        record_refusal(&tester->record, &pairing->rule_files, program.context->diags.text.bytes);
    print_messages(program.context, tester->color);
    if (!is_loaded)
        forfeit(tester, program.context, pairing->target);
    else if (is_test)
        try_rules(tester, &program, pairing->target);
    tester->tests += is_test;
    tester->failed_tests += tester->faults > earlier_faults;
    arena_free(&arena);
}

static void add_totals(const Tester *tester)
{
    Text *out = tester->pen.out;
    const Score ruleids = tester->ruleids, oks = tester->oks, fixed = tester->fixed_files;
    text_format(out, "%zu of %zu marks agree (ruleid: %zu of %zu, ok: %zu of %zu)",
                ruleids.agreed + oks.agreed, ruleids.all + oks.all, ruleids.agreed, ruleids.all,
                oks.agreed, oks.all);
    if (tester->unmarked)
        text_format(out, "; %s with no mark",
                    counted(out->arena, tester->unmarked, "match", "matches"));
    if (tester->todos)
        text_format(out, "; %zu todo", tester->todos);
    if (fixed.all)
        text_format(out, "; %zu of %zu fixed files agree", fixed.agreed, fixed.all);
    text_add_char(out, '\n');
    pen_format(tester->pen, tester->failed_tests ? STYLE_RED : STYLE_GREEN,
               "%zu of %zu test files passed", tester->tests - tester->failed_tests, tester->tests);
    text_add_char(out, '\n');
}

ExitStatus test_rules(const Program *program)
{
    Context *context = program->context;
    const Options *options = &program->options;
    Console console = console_new(context->arena, options);
    Text unread = text_new(context->arena);
    Tester tester = {.pen = {options->prints_json ? &unread : &console.out, console.has_color},
                     .color = options->color,
                     .record.arena = context->arena};
    const Pairings pairings = pair_tests(context, options, &tester.record.untested);
    FOR_EACH(const char *const, path, tester.record.untested)
        diag_warning(&context->diags, (Span){0}, "'%s' is not tested: no C file has its name",
                     *path);
    FOR_EACH(const Pairing, pairing, pairings) {
        if (!console_print(context, &console))
            return STATUS_FAILURE;
        run_test(&tester, options, pairing);
    }
    if (tester.ruleids.all + tester.oks.all + tester.fixed_files.all + tester.faults == 0) {
        diag_error(&context->diags, (Span){0},
                   "there is nothing to test: x.yaml needs an x.c with comments such as "
                   "'// ruleid: ID' and '// ok: ID'");
        return STATUS_FAILURE;
    }
    const bool passes = !tester.faults && !context->diags.failed;
    if (options->prints_json)
        record_print(&console.out, &tester.record, passes);
    else
        add_totals(&tester);
    return console_close(context, &console) && passes ? STATUS_SUCCESS : STATUS_FAILURE;
}
