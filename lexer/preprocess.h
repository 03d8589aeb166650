/* preprocess.h - From a file to its tokens, with headers read and macros expanded. */
#ifndef LEXER_PREPROCESS_H
#define LEXER_PREPROCESS_H

#include "lexer/dialect.h"
#include "lexer/variation.h"
#include "support/context.h"

typedef struct {
    bool undefines;
    const char *text; /* NAME, NAME=VALUE or NAME(ARGS)=VALUE */
} MacroOption;

typedef struct {
    Dialect dialect;
    StringVec quote_directories;   /* -iquote */
    StringVec include_directories; /* -I */
    StringVec system_directories;  /* -isystem */
    StringVec late_directories;    /* -idirafter */
    StringVec macro_files;         /* -imacros */
    StringVec forced_includes;     /* -include */
    VEC(MacroOption) macros;       /* -D and -U, in order */
    bool has_several_builds;       /* one program may also get it with other -D options */

    /* For when the compiler of the output is known, and is not the one that configure found. */
    const char *compiler_macros; /* or NULL */
    bool omits_host_directories;
    bool keeps_line_numbers; /* whether or not the file uses __LINE__ */
} PreprocessOptions;

typedef struct MacroTable MacroTable;

/* A #line directive in the main file. */
typedef struct {
    unsigned physical_line, presumed_line; /* of the line after it */
} Renumbering;

/* An #include in the user's own text that found its file. */
typedef struct {
    Span span;
    const char *name; /* between the quotes or brackets */
    bool is_angled, is_system;
    bool is_beside_includer; /* it was found there */
    bool is_repeat;          /* of a header that is read only once, or has a guard */
    size_t depth;            /* 1 in the main file */
    const Source *header;
    Span pragma_once; /* in the header; empty if it has none */
} Include;

/* The tokens that a TOKEN_PRAGMA was made of. */
typedef struct PragmaWords PragmaWords;
struct PragmaWords {
    Position at;
    TokenSlice words;
    const PragmaWords *earlier; /* with the same text */
};

typedef struct {
    const Source *source;
    Dialect dialect;
    TokenVec tokens; /* the last is TOKEN_END */
    const MacroTable *macros;

    VEC(Conditional *) conditionals; /* by Token.conditional; item 0 is NULL */
    VEC(Variation) variations;       /* in order of `at` */

    /* Where the main file has a #define, #undef, #include, #embed or #line, taken or skipped. */
    VEC(Position) stateful_directives;
    VEC(Renumbering) renumberings;

    const PreprocessOptions *options; /* NULL for a pattern */
    unsigned most_climbs;             /* the most `../` in the path of any header that was sought */
    VEC(Include) includes;            /* in the order in which they were met */
    NameTable openacc_words;          /* from the text of a pragma to its PragmaWords */

    bool has_openacc_pragma;
    bool has_missing_header;
    bool includes_itself;
    bool expands_counter;           /* __COUNTER__ */
    bool observes_lines;            /* __LINE__ is used, or would be in another build */
    bool expands_command_line_text; /* a -D macro that is not a number was expanded */
} Preprocessed;

/* NULL after an error. */
Preprocessed *preprocess(Context *context, const Source *source, const PreprocessOptions *options);

/* The tokens of a pattern: no directives, no macros. The last is TOKEN_END. */
Preprocessed *tokenize(Context *context, const Source *source);

/* What -E prints. */
void preprocessed_print(Text *out, const Context *context, const Preprocessed *input);

/* The tokens of the main file, where each came from, and where another build would differ. */
void dump_tokens(Text *out, const Context *context, const Preprocessed *input);

/* Is the name a macro anywhere in the unit, in this build or in a skipped arm? */
bool is_ever_macro(const Preprocessed *input, const Name *name);

/* The same, but a function-like macro does not count. */
bool is_ever_object_macro(const Preprocessed *input, const Name *name);

/* Might a macro lose its definition, by #undef or by a pragma, in this build or another? */
bool is_ever_undefined(const Preprocessed *input, const Name *name);

/* Does the name occur in a skipped arm of a conditional that may vary? */
bool is_in_skipped_text(const Preprocessed *input, const Name *name);

/* Those whose `at` lies from `begin` up to, but not at, `end`. */
Variations variations_in(const Preprocessed *input, TokenIndex begin, TokenIndex end);

/* Calls `visit` on the variation's text, then on the bodies of all definitions, taken or skipped,
 * of the macros that it names, and so on: on every token that another build might put there. */
typedef void TokenVisitor(void *closure, const Token *token);
void variation_visit(const Preprocessed *input, const Variation *variation, TokenVisitor *visit,
                     void *closure);

#endif
