/* variation.c - What later passes may ask about other builds. */
#include "lexer/macros/macro.h"
#include "lexer/preprocess.h"
#include "support/algorithms/sorted.h"

bool is_ever_macro(const Preprocessed *input, const Name *name)
{
    const MacroSlot *slot = macro_find(input->macros, name);
    return slot && slot->is_ever_defined;
}

bool is_ever_undefined(const Preprocessed *input, const Name *name)
{
    const MacroSlot *slot = macro_find(input->macros, name);
    return !slot || slot->is_ever_undefined || slot->saved.capacity;
}

bool is_ever_object_macro(const Preprocessed *input, const Name *name)
{
    const MacroSlot *slot = macro_find(input->macros, name);
    if (slot)
        FOR_EACH(const Macro *const, definition, slot->definitions)
            if (!(*definition)->is_function_like)
                return true;
    return false;
}

bool is_in_skipped_text(const Preprocessed *input, const Name *name)
{
    const MacroSlot *slot = macro_find(input->macros, name);
    return slot && slot->is_in_skipped_text;
}

static const Variation *first_from(const Preprocessed *input, TokenIndex token)
{
    return input->variations.items + COUNT_BELOW(input->variations, Variation, at, token);
}

Variations variations_in(const Preprocessed *input, TokenIndex begin, TokenIndex end)
{
    return input->variations.count ? (Variations){first_from(input, begin), first_from(input, end)}
                                   : (Variations){0};
}

void variation_visit(const Preprocessed *input, const Variation *variation, TokenVisitor *visit,
                     void *closure)
{
    const TokenSlice text = {variation->text, variation->text_length};
    macro_visit_reachable(input->macros, text, visit, closure);
}
