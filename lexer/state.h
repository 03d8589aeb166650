/* state.h - What the parts of the preprocessor share while they read one unit.
 *
 *     files -> directives/reader -> macros/expand -> Preprocessed.tokens
 *
 * The reader obeys directives and hands on the tokens between them. The expander stacks the
 * replacements of macros on top of those, and reads from the top. After an error both give
 * TOKEN_END, so every loop ends without further checks. Private to lexer/. */
#ifndef LEXER_STATE_H
#define LEXER_STATE_H

#include "lexer/directives/source_file.h"
#include "lexer/preprocess.h"
#include "lexer/scanner.h"

/* One reading of a file. */
typedef struct {
    SourceFile *file;
    const char *path;
    Origin origin;
    size_t next_token, next_directive;
    size_t next_directory;     /* where #include_next goes on searching */
    size_t outer_groups;       /* how many #if groups were open at its start */
    const char *presumed_path; /* a string literal, after #line */
    unsigned line_offset;      /* presumed less physical, modulo 2^32 */
    bool has_own_group;        /* its name came from a macro that may vary */
    bool has_pending_mark;     /* see lexer/marks.h */
} Inclusion;

typedef struct {
    const char *path;
    bool is_system;
} Directory;

/* An open #if group. */
typedef struct {
    Conditional *conditional; /* its own or, if it has none, the innermost around it */
    bool has_own_conditional;
    bool varies_system_macros; /* it lies within a system header's test of NDEBUG */
    bool has_taken_arm, is_in_taken_arm, has_else;
    TokenSlice taken_arm;
} Group;

/* Tokens to be read before those of the file. */
typedef struct {
    TokenSlice tokens;
    size_t next;
    TokenVec buffer;  /* recycled afterwards */
    MacroSlot *macro; /* not expanded again until then */
    bool is_barrier;  /* reading stops at its end */
    bool ends_with_space;
} Frame;

/* An argument of an invocation under way, as ranges of that invocation's two buffers. */
typedef struct {
    size_t begin, end;
    size_t expanded_begin, expanded_end;
    bool is_expanded;
} Argument;

/* The outermost invocation. */
typedef struct {
    bool is_open;
    uint32_t serial;
    Token name; /* its span grows as arguments are read */
    size_t first_token;
    size_t copied_tokens;
    VEC(Variation) variations;
} Invocation;

/* A name that the condition under evaluation looked at. */
typedef struct {
    MacroSlot *slot;
    bool needs_value;
} TestedName;

/* Names that a requirement mentions, to settle is_changed_later at the end. */
typedef struct {
    Conditional *conditional;
    size_t requirement;
    const MacroSlot *slot;
    bool follows_missing_header;
    const Conditional *hider; /* Preprocessor.header_hider at the time */
} Mention;

typedef struct {
    Context *context;
    Arena *arena;
    Diagnostics *diags;
    Preprocessed *out;
    MacroTable *macros;
    Scanner scanner;
    Text scratch;
    size_t steps;

    VEC(Inclusion) inclusions;
    VEC(Directory) directories;
    size_t first_angle_directory;
    NameTable files_by_path, files_by_identity;
    SourceFile *main_file;
    size_t include_count;
    VEC(Group) groups;

    VEC(Frame) frames;
    VEC(Argument) arguments;
    VEC(TokenVec) spare_buffers;
    Invocation invocation;
    unsigned nesting; /* of lists being expanded: arguments and the operands of directives */
    bool in_arguments;
    bool owes_space; /* to the next token, from one that was replaced */
    unsigned counter;

    bool in_condition;
    VEC(TestedName) tested;
    StringVec probes; /* what the condition asked of the compiler, with the answers we assumed */
    VEC(Mention) mentions;
    /* Stands for all conditionals so far with a skipped #include that we could not follow. */
    const Conditional *header_hider;
} Preprocessor;

static inline bool has_failed(const Preprocessor *pp)
{
    return pp->diags->failed;
}

static inline Inclusion *current_inclusion(const Preprocessor *pp)
{
    return &VEC_LAST(pp->inclusions);
}

/* The innermost conditional, or NULL. */
static inline Conditional *current_conditional(const Preprocessor *pp)
{
    return pp->groups.count ? VEC_LAST(pp->groups).conditional : NULL;
}

/* Counts work against MAX_PREPROCESSOR_STEPS. False after an error. */
bool spend_steps(Preprocessor *pp, size_t steps, Span blame);

/* The same, for tokens that also count against MAX_EXPANSION_TOKENS. */
bool spend_copies(Preprocessor *pp, size_t tokens, Span blame);

/* Expansion needs many short-lived vectors, which would fill the arena if they were not reused. */
TokenVec take_buffer(Preprocessor *pp);
void recycle_buffer(Preprocessor *pp, TokenVec buffer);

Token make_token(Preprocessor *pp, TokenKind kind, const char *text, Span span);

/* Reports that `tokens` should have had `wanted` at `index`, or what is foreign there. */
void report_expected(Preprocessor *pp, TokenSlice tokens, size_t index, const char *wanted,
                     Span fallback);

/* Adds a conditional that starts at the next token. */
Conditional *new_conditional(Preprocessor *pp, const Conditional *parent);

void add_conditional_influence(Preprocessor *pp, Conditional *conditional,
                               const Conditional *influence);

#endif
