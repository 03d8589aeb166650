/* options.h - What the command line asks for, whichever the command. */
#ifndef DRIVER_OPTIONS_OPTIONS_H
#define DRIVER_OPTIONS_OPTIONS_H

#include "driver/command.h"
#include "driver/trial/options.h"
#include "lexer/preprocess.h"
#include "transform/device/variant.h"

/* What a run prints. */
typedef enum {
    PRODUCT_TRANSLATION, /* for `match`, the findings */
    PRODUCT_DIFF,
    PRODUCT_PREPROCESSED,
    PRODUCT_PRETTY,
    PRODUCT_DUMP,
    PRODUCT_PASS_LIST,
    PRODUCT_FIXES,
    PRODUCT_RULE_TESTS,
    PRODUCT_RULE_LIST,
    PRODUCT_HELP,
    PRODUCT_VERSION,
    PRODUCT_MANUAL,
    PRODUCT_COMPLETION,
} Product;

typedef enum { FP_FAST, FP_REPRODUCIBLE, FP_EXACT } FloatingPointMode;

typedef enum { REPORT_NONE, REPORT_TEXT, REPORT_JSON, REPORT_SARIF, REPORT_HTML } ReportFormat;

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

typedef struct {
    const char *pattern;
    const char *replacement; /* or NULL */
} PatternOption;

typedef struct {
    CommandId command;
    Product product;
    const char *dumped_pass;

    /* NULL stands for standard input or output. */
    StringVec inputs; /* a translation has at least one */
    const char *output, *report;
    const char *plan, *saved_plan; /* NULL unless they are given */

    const char *out_dir;       /* NULL unless it is given and the product is the translation */
    const char *kernel_header; /* likewise */
    bool is_in_place;          /* likewise false */
    const char *database;      /* of -p, or NULL */
    StringVec with_files;
    ReportFormat report_format;
    bool explains;

    PreprocessOptions preprocess;
    bool has_dialect;
    bool trusts_types; /* no -fno-strict-aliasing */
    bool signed_wraps;
    FloatingPointMode floating_point;
    bool targets_device;
    bool spreads_gangs;  /* --acc-gangs=numa */
    bool forces_openacc; /* -fopenacc */
    DeviceVariant variant;
    int64_t stream_blocks; /* or STREAM_AUTO or STREAM_OFF */
    bool moves_each_time;
    bool has_min_work;
    int64_t min_work;
    const char *moves, *machine_file, *model_file; /* or NULL */
    bool forces_restructuring;
    int64_t restructuring_seed;

    StringVec assertion_files, rule_files;
    const char *kernels; /* NULL for all */
    bool calls_blas;
    StringVec accepted_rules;
    bool asks;

    TrialOptions trial;

    const char *const *words;   /* all that were read */
    StringVec compiler_words;   /* those that `cc` passes on */
    const char *compiler, *log; /* or NULL */

    VEC(PatternOption) patterns;
    StringVec excluded, included; /* globs */
    bool prints_json, fails_on_findings;
    ColorChoice color;
} Options;

/* Reads the words after the command's name, up to a NULL. False after an error. */
bool options_parse(Context *context, CommandId command, const char *const *words, Options *options);

#endif
