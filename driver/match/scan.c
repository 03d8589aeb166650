#include "driver/match/scan.h"

#include "config.h"

#include "driver/diff/diff.h"
#include "driver/files/output.h"
#include "driver/match/fix.h"
#include "driver/match/print/readable.h"
#include "driver/match/print/semgrep_json.h"
#include "driver/match/targets.h"
#include "support/formats/json.h"

#include <string.h>

enum { BUFFERED_BYTES = 64 << 10 };

typedef struct {
    const Options *options;
    Console console;
    Pen pen; /* writes to that */
    bool has_failed;
    bool is_cut_off; /* standard output takes no more */

    size_t results, silenced, fixes;
    size_t files, files_with_results, files_with_gaps;
    Text errors, scanned; /* the items of those two lists of --json */
} Scan;

static void print(Scan *scan, Context *context)
{
    scan->is_cut_off = scan->is_cut_off || !console_print(context, &scan->console);
}

static void show_results(Scan *scan, const Inspection *file)
{
    for (size_t i = 0; i < file->results.count && !scan->is_cut_off; i++) {
        const Result *result = &file->results.items[i];
        if (scan->options->prints_json) {
            text_add(&scan->console.out, scan->results + i ? ",\n  " : "\n  ");
            json_add_result(&scan->console.out, file, result);
        } else {
            readable_add_result(scan->pen, file, result);
        }
        if (scan->console.out.length > BUFFERED_BYTES)
            print(scan, file->context);
    }
}

static void show_diff(Scan *scan, const Inspection *file)
{
    const Edits edits = fix_edits(file);
    Text diff = text_new(file->context->arena);
    diff_print(&diff, file->source, &edits);
    if (scan->pen.has_color || scan->console.is_terminal)
        readable_add_diff(scan->pen, &diff);
    else
        text_add_bytes(&scan->console.out, diff.bytes, diff.length);
}

/* `path` is NULL for standard input. */
static void make_fixes(Scan *scan, const Inspection *file, const char *path)
{
    const Edits edits = fix_edits(file);
    const Text text = fixed_text(file, &edits);
    const bool is_unchanged = text.length == file->source->size &&
                              memcmp(text.bytes, file->source->bytes, text.length) == 0;
    if (path && is_unchanged)
        return;
    if (!path)
        text_add_bytes(&scan->console.out, text.bytes, text.length);
    if (!path || outputs_deliver(file->context, &(Outputs){&(Output){path, &text, false}, 1, 1}))
        scan->fixes += edits.count;
    else
        scan->has_failed = true;
}

static void note_for_json(Scan *scan, const Inspection *file)
{
    FOR_EACH(const Gap, gap, file->gaps) {
        text_add(&scan->errors, scan->errors.length ? ",\n  " : "\n  ");
        json_add_gap(&scan->errors, file, gap);
    }
    if (file->source) {
        text_separate(&scan->scanned, ", ");
        json_add_string(&scan->scanned, file->path);
    }
}

static void count(Scan *scan, const Inspection *file)
{
    scan->results += file->results.count;
    scan->silenced += file->silenced;
    scan->files++;
    scan->files_with_results += file->results.count > 0;
    scan->files_with_gaps += file->gaps.count > 0;
    FOR_EACH(const Gap, gap, file->gaps)
        scan->has_failed |= gap->is_error;
}

static void scan_file(Scan *scan, const Program *program, const char *path)
{
    const Product product = scan->options->product;
    Arena arena = {0};
    const Inspection file = inspect_file(program, path, &arena);
    if (file.source && product == PRODUCT_DIFF)
        show_diff(scan, &file);
    else if (path || product != PRODUCT_FIXES)
        show_results(scan, &file);
    if (file.source && product == PRODUCT_FIXES)
        make_fixes(scan, &file, path);
    if (scan->options->prints_json)
        note_for_json(scan, &file);
    count(scan, &file);
    print(scan, file.context);
    arena_free(&arena);
}

static void add_summary(Text *out, const Scan *scan)
{
    Arena *arena = out->arena;
    text_format(out, "%s in %zu of %s", counted(arena, scan->results, "finding", "findings"),
                scan->files_with_results, counted(arena, scan->files, "file", "files"));
    if (scan->silenced)
        text_format(out, "; %zu more under nosemgrep", scan->silenced);
    if (scan->options->product == PRODUCT_FIXES)
        text_format(out, "; %s made", counted(arena, scan->fixes, "fix", "fixes"));
    if (scan->files_with_gaps)
        text_format(out, "; %s not searched in full",
                    counted(arena, scan->files_with_gaps, "file", "files"));
    text_add_char(out, '\n');
}

static void warn_unless_some_fix(const Program *program)
{
    FOR_EACH(const CompiledRule, entry, program->catalogue)
        if (entry->rule->fix)
            return;
    diag_warning(&program->context->diags, (Span){0},
                 "no rule has a fix; give one by --replacement, or by 'fix' in a rule file");
}

/* A folder that cannot be read is an error of no single file. */
static StringVec list_files(Scan *scan, Context *context)
{
    const char *standard_input = NULL;
    const StringVec *operands =
        scan->options->inputs.count ? &scan->options->inputs : &(StringVec){&standard_input, 1, 1};
    const size_t said = context->diags.text.length;
    StringVec paths = targets_list(context, operands, C_EXTENSIONS);
    targets_filter(context->arena, scan->options, &paths);
    scan->has_failed = context->diags.failed;
    if (scan->has_failed) {
        const Gap gap = {
            .kind = GAP_UNREADABLE, .message = context->diags.text.bytes + said, .is_error = true};
        json_add_gap(&scan->errors, &(Inspection){.path = ""}, &gap);
    }
    return paths;
}

ExitStatus scan_files(const Program *program)
{
    Context *context = program->context;
    const Options *options = &program->options;
    Scan scan = {.options = options,
                 .console = console_new(context->arena, options),
                 .errors = text_new(context->arena),
                 .scanned = text_new(context->arena)};
    scan.pen = (Pen){&scan.console.out, scan.console.has_color};
    if (options->product == PRODUCT_DIFF || options->product == PRODUCT_FIXES)
        warn_unless_some_fix(program);
    const StringVec paths = list_files(&scan, context);
    print_messages(context, options->color);

    if (options->prints_json)
        text_add(&scan.console.out, "{\"version\": \"" PACKAGE_VERSION "\",\n \"results\": [");
    for (size_t i = 0; i < paths.count && !scan.is_cut_off; i++)
        scan_file(&scan, program, paths.items[i]);
    if (options->prints_json)
        text_format(&scan.console.out, "],\n \"errors\": [%s],\n \"paths\": {\"scanned\": [%s]}}\n",
                    scan.errors.bytes, scan.scanned.bytes);
    else if (scan.console.is_terminal)
        add_summary(&context->diags.text, &scan);
    /* What could not be read must not leave an empty file in place of the last findings. */
    if (scan.console.out.length || !scan.has_failed)
        scan.is_cut_off = scan.is_cut_off || !console_close(context, &scan.console);

    const bool fails =
        scan.has_failed || scan.is_cut_off || (options->fails_on_findings && scan.results);
    return fails ? STATUS_FAILURE : STATUS_SUCCESS;
}
