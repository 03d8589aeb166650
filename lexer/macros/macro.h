/* macro.h - Macro definitions, and what is known of each name that has or might have one. */
#ifndef LEXER_MACROS_MACRO_H
#define LEXER_MACROS_MACRO_H

#include "lexer/preprocess.h"

typedef enum { ORIGIN_COMPILER, ORIGIN_COMMAND_LINE, ORIGIN_SYSTEM, ORIGIN_USER } Origin;

typedef struct Builtin Builtin;

enum { NOT_A_PARAMETER = -1 };

typedef struct {
    const Name *name;
    Origin origin;
    const Builtin *builtin; /* instead of a body */
    bool is_function_like, is_variadic;
    size_t parameter_count;
    TokenSlice body;
    const int *parameter_at; /* for each token of a function-like body */
} Macro;

/* What the bodies of a name may be, as a set. */
typedef enum { BODY_INTEGER = 1, BODY_FLOATING = 2, BODY_OTHER = 4 } BodyKind;

typedef VEC(const Conditional *) ConditionalVec;

/* The part of a slot that `#pragma push_macro` saves. */
typedef struct {
    const Macro *macro;        /* NULL while undefined */
    bool is_set_by_file;       /* else it is still as the compiler or its options left it */
    ConditionalVec influences; /* have an arm, taken or skipped, that defines or undefines it */
    unsigned other_bodies;     /* the BodyKinds that it has when those take other arms */
} MacroBinding;

typedef struct {
    const Name *name;
    MacroBinding binding;
    VEC(MacroBinding) saved;
    VEC(const Macro *) definitions; /* all that were seen, taken or in an arm that may vary */
    bool is_expanding;
    bool is_ever_defined, is_ever_undefined;
    bool is_changed_by_unit;
    bool is_in_skipped_text;
    bool is_tested;               /* by an #if, outside the system's headers */
    bool is_pinned;               /* a conditional stands for the value that -D gave it */
    bool is_used_in_other_builds; /* in skipped code, or where its meaning varies */
    uint32_t last_invocation;     /* that recorded a variation for the bare name */
    size_t scratch_number;        /* from 1, among the parameters or the tested names; else 0 */
} MacroSlot;

struct MacroTable {
    Arena *arena;
    NameTable slots;
    const Name *va_args, *va_opt, *defined;
};

MacroTable *macro_table_new(Context *context);

/* NULL if nothing is known of the name. */
static inline MacroSlot *macro_find(const MacroTable *table, const Name *name)
{
    return name_table_get(&table->slots, name);
}

/* Makes the slot if need be. */
MacroSlot *macro_slot(MacroTable *table, const Name *name);

/* Where a definition is malformed. */
typedef struct {
    size_t at;
    const char *expected;
} MacroFault;

/* Reads what follows `#define`, and adds it to the name's definitions without binding it. The
 * macro keeps pointing into `line`. NULL if it is malformed. */
const Macro *macro_parse(MacroTable *table, TokenSlice line, Origin origin, MacroFault *fault);

/* The index of the parenthesis that closes the one at `open`, or the count if none does. */
size_t find_closing_paren(TokenSlice tokens, size_t open);

/* Visits `text`, then once each the bodies of all definitions that it can lead to. */
void macro_visit_reachable(const MacroTable *table, TokenSlice text, TokenVisitor *visit,
                           void *closure);

#endif
