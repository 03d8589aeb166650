#include "driver/report/report.h"

#include "driver/report/html/page.h"
#include "driver/report/json.h"
#include "driver/report/sarif.h"
#include "driver/report/text.h"
#include "support/algorithms/spelling.h"

#include <string.h>
#include <strings.h>

static const struct {
    const char *ending;
    ReportFormat format;
} endings[] = {{".html", REPORT_HTML},
               {".htm", REPORT_HTML},
               {".sarif", REPORT_SARIF},
               {".json", REPORT_JSON}};

ReportFormat report_format_of(Context *context, const char *path)
{
    const char *ending = strrchr(path, '.');
    Suggestion suggestion = {.typed = ending};
    for (size_t i = 0; ending && i < COUNT_OF(endings); i++) {
        if (strcasecmp(ending, endings[i].ending) == 0)
            return endings[i].format;
        suggestion_offer(&suggestion, endings[i].ending);
    }
    if (suggestion.best)
        diag_warning(&context->diags, (Span){0}, "a report that ends in '%s' is plain text%s",
                     ending, suggestion_hint(context->arena, &suggestion));
    return REPORT_TEXT;
}

void report_write(Text *out, ReportFormat format, const Program *program)
{
    static void (*const writers[])(Text *, const Report *) = {[REPORT_TEXT] = report_as_text,
                                                              [REPORT_JSON] = report_as_json,
                                                              [REPORT_SARIF] = report_as_sarif,
                                                              [REPORT_HTML] = report_as_html};
    const Report report = report_gather(out->arena, program);
    writers[format](out, &report);
}
