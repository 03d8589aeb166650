/* semgrep_json.h - The items of Semgrep's JSON output. docs/match.md describes the fields. */
#ifndef DRIVER_MATCH_PRINT_SEMGREP_JSON_H
#define DRIVER_MATCH_PRINT_SEMGREP_JSON_H

#include "driver/match/inspection.h"

/* An item of `results`. */
void json_add_result(Text *out, const Inspection *file, const Result *result);

/* An item of `errors`. */
void json_add_gap(Text *out, const Inspection *file, const Gap *gap);

#endif
