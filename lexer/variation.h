/* variation.h - Where another build, with other macros, would see other code.
 * The output may be compiled with -DDEBUG although we read it without. The preprocessor records
 * each place where that matters, so that an edit can be made conditional on what its proof saw.
 * System headers count as fixed, but for NDEBUG; include guards do too. */
#ifndef LEXER_VARIATION_H
#define LEXER_VARIATION_H

#include "lexer/token.h"

/* Something that held of the macros that come from outside: -D options and the compiler's own. */
typedef struct {
    const char *condition; /* for #if, safe as an operand of &&: "!defined(DEBUG)" */
    /* The unit defines or undefines a macro in it, so it must be tested above the first line. */
    bool is_changed_later;
} ArmRequirement;

/* One group from #if to #endif. Another build takes the same arm if the requirements hold, and
 * the parent and the influences take the same arms as here. A few stand for no group, and have no
 * tokens and no arms: they bundle many influences, or pin the value of a -D macro. */
typedef struct Conditional Conditional;
struct Conditional {
    uint32_t id;               /* its index in Preprocessed.conditionals */
    bool may_vary;             /* it or an ancestor has requirements or influences */
    const Conditional *parent; /* may lie in an including file */
    VEC(ArmRequirement) requirements;
    VEC(const Conditional *) influences; /* their arms, taken or not, define macros that it tests */
    TokenRange tokens;                   /* what it contributed */
    VEC(Position) arm_starts;            /* the line after each #elif, #else and #endif */
};

typedef enum { VARIATION_TAKEN_ARM, VARIATION_SKIPPED_ARM, VARIATION_MACRO } VariationKind;

/* An arm of a conditional that may vary, or the use of a macro whose meaning depends on one.
 * What happens inside a macro invocation is recorded at the first token of the outermost one, and
 * again inside each outermost pair of braces that it makes. */
typedef struct {
    TokenIndex at; /* the next token; arms are recorded where they begin and where they end */
    VariationKind kind;
    const Conditional *conditional;
    const Token *text; /* the arm as written, taken or skipped; or the macro's name and arguments */
    size_t text_length;
} Variation;

typedef struct {
    const Variation *begin, *end;
} Variations;

#define FOR_EACH_VARIATION(each, list) \
    for (const Variation *each = (list).begin; each != (list).end; each++)

#endif
