/* symbol.h - What an ordinary identifier means.
 * All declarations of one object or function share a Symbol, `extern` ones in blocks included. */
#ifndef AST_SYMBOL_H
#define AST_SYMBOL_H

#include "ast/type.h"

typedef enum {
    SYMBOL_VARIABLE,
    SYMBOL_FUNCTION,
    SYMBOL_TYPEDEF,
    SYMBOL_ENUMERATOR,
    /* An object-like macro, in a file that is read as written. Its `initializer` is its body, if
     * that is an expression, and the same in every definition. */
    SYMBOL_MACRO,
} SymbolKind;

typedef enum {
    STORAGE_AUTOMATIC,
    STORAGE_PARAMETER,
    STORAGE_STATIC,   /* at file or block scope */
    STORAGE_EXTERNAL, /* other files can name it */
} Storage;

typedef struct {
    SymbolKind kind;
    uint32_t id; /* counts from 0 within the unit */
    const Name *name;
    const Type *type; /* an array parameter's is the pointer that it really is */
    Storage storage;
    bool is_thread_local;
    bool is_implicit;    /* a function that was called with no declaration in sight */
    bool has_other_name; /* an asm label, or an alias, weak or weakref attribute, or their target */
    bool is_defined_elsewhere; /* by another file of the run; known once they are linked */
    bool has_cleanup;          /* __attribute__((cleanup)) */
    bool has_value;            /* an enumerator or constexpr integer whose value could be folded */
    int64_t value;
    int64_t alignment; /* what its declarations ask for: 0 for nothing, or UNKNOWN_SIZE */
    /* Each whole declaration: a DECLARATION, a parameter, an enum specifier, or a FUNCTION. */
    VEC(const Node *) declarations;
    const Node *initializer;
    const Node *definition; /* the FUNCTION that defines it */
    const Node *function;   /* the FUNCTION that it is local to, or NULL */
} Symbol;

typedef VEC(const Symbol *) Symbols;

static inline bool symbols_have(const Symbols *symbols, const Symbol *symbol)
{
    FOR_EACH(const Symbol *const, each, *symbols)
        if (*each == symbol)
            return true;
    return false;
}

#endif
