#include "driver/match/testing/record.h"

#include "support/formats/json.h"

#include <stdlib.h>
#include <string.h>

static const char *quoted(Arena *arena, const char *string)
{
    Text text = text_new(arena);
    json_add_string(&text, string);
    return text.bytes;
}

static const char *kept(const TestRecord *record, const char *string)
{
    return format_string(record->arena, "%s", string ? string : "");
}

/* What one rule does on one line. */
typedef enum { LINE_EXPECTED = 1, LINE_REPORTED = 2, LINE_TODO = 4 } LineFlag;

/* A line with a `todo` is in neither list. */
static const char *list_lines(Arena *arena, const uint8_t *flags, size_t count, LineFlag wanted)
{
    Text list = text_new(arena);
    for (size_t line = 1; line < count; line++)
        if (flags[line] & wanted && !(flags[line] & LINE_TODO)) {
            text_separate(&list, ", ");
            text_format(&list, "%zu", line);
        }
    return list.bytes;
}

/* `error` is NULL, unless there is no such rule. */
static void record_check(TestRecord *record, const Inspection *file, const Marks *marks,
                         const char *rule_file, const char *rule, const char *error)
{
    Arena *scratch = file->context->arena;
    const size_t count = file->source->line_starts.count + 2; /* a mark may be on the last line */
    uint8_t *flags = ARENA_ARRAY(scratch, uint8_t, count);
    FOR_EACH(const Mark, mark, *marks)
        if (strcmp(mark->rule, rule) == 0 && mark->kind != MARK_OK && mark->line < count)
            flags[mark->line] |= mark->kind == MARK_RULEID ? LINE_EXPECTED : LINE_TODO;
    FOR_EACH(const Result, result, file->results)
        if (strcmp(result->finding.rule->id, rule) == 0)
            flags[source_line_number(file->source, result->finding.span.begin)] |= LINE_REPORTED;
    FOR_EACH(const Gap, gap, file->gaps)
        if (gap->kind != GAP_UNPARSED && gap->kind != GAP_MISSING_HEADER &&
            (!gap->rule || strcmp(gap->rule->id, rule) == 0))
            error = gap->message;
    const char *expected = list_lines(scratch, flags, count, LINE_EXPECTED),
               *reported = list_lines(scratch, flags, count, LINE_REPORTED);
    const RuleCheck check = {
        kept(record, rule_file),
        kept(record, rule),
        record->checks.count,
        !error && strcmp(expected, reported) == 0,
        format_string(record->arena, "%s: {\"expected_lines\": [%s], \"reported_lines\": [%s]}",
                      quoted(scratch, file->path), expected, reported),
        error ? quoted(record->arena, error) : NULL};
    VEC_PUSH(record->arena, record->checks, check);
}

void record_checks(TestRecord *record, const Inspection *file, const Catalogue *catalogue,
                   const Marks *marks)
{
    Arena *scratch = file->context->arena;
    StringVec rules = {0}; /* those that the target has to do with */
    FOR_EACH(const Mark, mark, *marks)
        strings_add_once(scratch, &rules, mark->rule);
    FOR_EACH(const Result, result, file->results)
        strings_add_once(scratch, &rules, result->finding.rule->id);
    FOR_EACH(const Gap, gap, file->gaps)
        if (gap->rule)
            strings_add_once(scratch, &rules, gap->rule->id);
    FOR_EACH(const char *const, id, rules) {
        const Rule *rule = NULL;
        FOR_EACH(const CompiledRule, entry, *catalogue)
            rule = strcmp(entry->rule->id, *id) == 0 ? entry->rule : rule;
        record_check(record, file, marks, (rule ? rule : catalogue->items[0].rule)->path, *id,
                     rule ? NULL : "it is not among the rules under test");
    }
}

void record_fixes(TestRecord *record, const char *target, bool do_agree)
{
    strings_add_once(record->arena, &record->fixes,
                     format_string(record->arena, "%s: {\"passed\": %s}",
                                   quoted(record->arena, target), json_truth(do_agree)));
}

void record_missing_fixes(TestRecord *record, const Catalogue *catalogue)
{
    FOR_EACH(const CompiledRule, entry, *catalogue)
        if (entry->rule->fix && strcmp(entry->rule->id, "-") != 0)
            strings_add_once(record->arena, &record->without_fixed_file,
                             kept(record, entry->rule->path));
}

void record_refusal(TestRecord *record, const StringVec *rule_files, const char *messages)
{
    Arena *arena = record->arena;
    strings_add_once(arena, &record->refusals,
                     format_string(arena, "{\"filename\": %s, \"error\": %s}",
                                   quoted(arena, join_strings(arena, rule_files, ", ")),
                                   quoted(arena, messages)));
}

static int compare_checks(const void *left, const void *right)
{
    const RuleCheck *a = left, *b = right;
    const int by_file = strcmp(a->rule_file, b->rule_file), by_rule = strcmp(a->rule, b->rule);
    return by_file ? by_file : by_rule ? by_rule : a->order < b->order ? -1 : 1;
}

/* Of the rule that `first` checks. Gives the first check of the next. */
static const RuleCheck *add_rule(Text *out, const RuleCheck *first, const RuleCheck *end)
{
    Arena *arena = out->arena;
    StringVec matches = {0}, errors = {0};
    bool has_passed = true;
    const RuleCheck *check = first;
    for (; check < end && strcmp(check->rule_file, first->rule_file) == 0 &&
           strcmp(check->rule, first->rule) == 0;
         check++) {
        has_passed &= check->has_passed;
        VEC_PUSH(arena, matches, check->matches);
        if (check->errors)
            strings_add_once(arena, &errors, check->errors);
    }
    text_format(out, "\n   %s: {\"passed\": %s, \"matches\": {%s}, \"errors\": [%s]}",
                quoted(arena, first->rule), json_truth(has_passed),
                join_strings(arena, &matches, ", "), join_strings(arena, &errors, ", "));
    return check;
}

static void add_results(Text *out, const RuleCheck *checks, size_t count)
{
    for (const RuleCheck *check = checks, *end = checks + count; check < end;) {
        const RuleCheck *first = check;
        text_format(out, "%s\n  %s: {\"checks\": {", first == checks ? "" : ",",
                    quoted(out->arena, first->rule_file));
        while (check < end && strcmp(check->rule_file, first->rule_file) == 0) {
            text_add(out, check == first ? "" : ",");
            check = add_rule(out, check, end);
        }
        text_add(out, "}}");
    }
}

static void add_paths(Text *out, const char *name, const StringVec *paths)
{
    text_format(out, " \"%s\": [", name);
    FOR_EACH(const char *const, path, *paths)
        text_format(out, "%s%s", path == paths->items ? "" : ", ", quoted(out->arena, *path));
    text_add(out, "],\n");
}

void record_print(Text *out, TestRecord *record, bool has_passed)
{
    text_format(out, "{\"passed\": %s,\n", json_truth(has_passed));
    add_paths(out, "config_missing_tests", &record->untested);
    add_paths(out, "config_missing_fixtests", &record->without_fixed_file);
    text_format(out, " \"config_with_errors\": [%s],\n \"results\": {",
                join_strings(out->arena, &record->refusals, ", "));
    if (record->checks.count) {
        qsort(record->checks.items, record->checks.count, sizeof(RuleCheck), compare_checks);
        add_results(out, record->checks.items, record->checks.count);
    }
    text_format(out, "},\n \"fixtest_results\": {%s}}\n",
                join_strings(out->arena, &record->fixes, ", "));
}
