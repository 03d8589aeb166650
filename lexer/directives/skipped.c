#include "lexer/directives/skipped.h"

#include "lexer/directives/include.h"
#include "lexer/directives/pragma.h"
#include "lexer/directives/reader.h"
#include "lexer/directives/requirement.h"
#include "lexer/macros/influence.h"

static void note_names(Preprocessor *pp, TokenSlice arm)
{
    bool in_definition = false;
    for (size_t i = 0; i < arm.count; i++) {
        const Token *token = &arm.items[i];
        if (token->flags & TOKEN_STARTS_LINE)
            in_definition = token->kind == TOKEN_HASH && (token_is_word(arm, i + 1, "define") ||
                                                          token_is_word(arm, i + 1, "undef"));
        if (token->kind == TOKEN_NAME) {
            MacroSlot *slot = macro_slot(pp->macros, token->text);
            slot->is_in_skipped_text = true;
            slot->is_used_in_other_builds |= !in_definition;
        }
    }
}

static void note_binding(Preprocessor *pp, Directive *directive, const Conditional *conditional)
{
    if (token_kind_at(directive->operands, 0) != TOKEN_NAME)
        return;
    const bool defines = directive->kind == DIRECTIVE_DEFINE;
    MacroSlot *slot = macro_slot(pp->macros, directive->operands.items[0].text);
    slot->is_ever_defined |= defines;
    slot->is_ever_undefined |= !defines;
    if (!conditional)
        return;
    MacroFault ignored;
    if (defines && !directive->macro)
        directive->macro =
            macro_parse(pp->macros, directive->operands, current_inclusion(pp)->origin, &ignored);
    note_skipped_binding(pp, slot, directive->macro, conditional);
}

static void note_pragma(Preprocessor *pp, const Directive *directive,
                        const Conditional *conditional)
{
    const Name *name = pushed_or_popped_name(pp, directive->operands);
    if (!name)
        return;
    MacroSlot *slot = macro_slot(pp->macros, name);
    note_skipped_binding(pp, slot, NULL, conditional);
    slot->binding.other_bodies |= BODY_OTHER;
}

static void note_directive(Preprocessor *pp, Directive *directive, const Conditional *conditional);

static void note_include(Preprocessor *pp, const Directive *directive,
                         const Conditional *conditional)
{
    const SkippedHeader header = find_skipped_header(pp, directive);
    if (header.is_unknown)
        note_hidden_header(pp, conditional);
    SourceFile *file = header.file;
    if (!file || file->last_skipped_in == conditional ||
        (file->was_read && (file->is_read_once || file->has_include_guard)))
        return;
    if (!file->last_skipped_in)
        note_names(pp, tokens_of(&file->tokens));
    file->last_skipped_in = conditional;

    reader_enter(pp, file, header.path, ORIGIN_USER, 0);
    FOR_EACH(Directive, inner, file->directives)
        if (spend_steps(pp, inner->end - inner->begin, directive->span))
            note_directive(pp, inner, conditional);
    reader_leave(pp);
}

static void note_directive(Preprocessor *pp, Directive *directive, const Conditional *conditional)
{
    if (directive->kind == DIRECTIVE_DEFINE || directive->kind == DIRECTIVE_UNDEF)
        note_binding(pp, directive, conditional);
    else if (directive->kind == DIRECTIVE_PRAGMA && conditional)
        note_pragma(pp, directive, conditional);
    else if (directive->kind == DIRECTIVE_INCLUDE && conditional)
        note_include(pp, directive, conditional);
}

void note_skipped_arm(Preprocessor *pp, Directive *opening, TokenSlice arm,
                      const Conditional *conditional)
{
    for (Directive *inner = opening + 1;
         inner < opening->next_arm && spend_steps(pp, 1, inner->span); inner++)
        note_directive(pp, inner, conditional);
    if (conditional)
        note_names(pp, arm);
}
