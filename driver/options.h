/* options.h - The command line.
 * One table drives both the parser and --help. */
#ifndef DRIVER_OPTIONS_H
#define DRIVER_OPTIONS_H

#include "lexer/preprocess.h"

/* What a run prints. */
typedef enum {
    PRODUCT_TRANSLATION,
    PRODUCT_DIFF,
    PRODUCT_PREPROCESSED,
    PRODUCT_PRETTY,
    PRODUCT_DUMP,
    PRODUCT_PASS_LIST,
    PRODUCT_HELP,
    PRODUCT_VERSION,
} Product;

typedef enum { FP_FAST, FP_REPRODUCIBLE, FP_EXACT } FloatingPointMode;

typedef enum { REPORT_NONE, REPORT_TEXT, REPORT_JSON } ReportFormat;

typedef struct {
    Product product;
    const char *dumped_pass;

    /* NULL stands for standard input or output. */
    StringVec inputs; /* at least one */
    const char *output, *report;

    const char *out_dir; /* NULL unless it is given and the product is the translation */
    StringVec with_files;
    ReportFormat report_format;
    bool explains;

    PreprocessOptions preprocess;
    bool trusts_types; /* no -fno-strict-aliasing */
    bool signed_wraps;
    FloatingPointMode floating_point;
    bool has_min_work;
    int64_t min_work;

    StringVec assertion_files, rule_files;
    const char *kernels; /* NULL for all */
} Options;

/* Reads the words after the program's name, up to a NULL. False after an error. */
bool options_parse(Context *context, const char *const *words, Options *options);

void options_print_help(Text *out);

#endif
