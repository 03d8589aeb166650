/* record.h - The outcome of `match --test` as JSON, in the shape of Semgrep's.
 * That is sorted by rule file and rule, while tests run by target, so it is kept until the end. */
#ifndef DRIVER_MATCH_TESTING_RECORD_H
#define DRIVER_MATCH_TESTING_RECORD_H

#include "driver/match/comments.h"
#include "driver/match/inspection.h"

/* One rule on one target. The last two are JSON: a member of `matches`, and items of `errors`. */
typedef struct {
    const char *rule_file, *rule;
    size_t order;
    bool has_passed;
    const char *matches, *errors;
} RuleCheck;

/* It copies what it is given, as each target has an arena of its own. */
typedef struct {
    Arena *arena;
    VEC(RuleCheck) checks;
    StringVec untested, without_fixed_file; /* rule files */
    StringVec fixes, refusals;              /* JSON */
} TestRecord;

void record_checks(TestRecord *record, const Inspection *file, const Catalogue *catalogue,
                   const Marks *marks);
void record_fixes(TestRecord *record, const char *target, bool do_agree);
void record_missing_fixes(TestRecord *record, const Catalogue *catalogue);
void record_refusal(TestRecord *record, const StringVec *rule_files, const char *messages);

void record_print(Text *out, TestRecord *record, bool has_passed);

#endif
