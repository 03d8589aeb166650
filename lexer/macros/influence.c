#include "lexer/macros/influence.h"

#include "lexer/directives/requirement.h"
#include "lexer/macros/output.h"

#include <string.h>

enum {
    /* More influences than this are bundled, so that a use costs a bounded amount. */
    MAX_INFLUENCES = 4,
    /* A constant that is built of constants deeper than this counts as any other macro. */
    MAX_CONSTANT_DEPTH = 16,
};

static BodyKind number_kind(const Name *number)
{
    const bool is_hex = starts_with(number->text, "0x") || starts_with(number->text, "0X");
    return strpbrk(number->text, is_hex ? ".pP" : ".eE") ? BODY_FLOATING : BODY_INTEGER;
}

static bool is_arithmetic_punctuator(const Token *token)
{
    return is_one_of(token->text->text, "( ) + - * / % << >> & | ^ ~ ! < > <= >= == != && || ? :");
}

/* Is the body one operand wherever it is put? `2 + 3` is not. */
static bool is_operand(TokenSlice body)
{
    const TokenKind first = token_kind_at(body, 0);
    if (first == TOKEN_LEFT_PAREN)
        return body.count > 2 && find_closing_paren(body, 0) == body.count - 1;
    return body.count == (first == TOKEN_MINUS || first == TOKEN_PLUS ? 2U : 1U) &&
           (VEC_LAST(body).kind == TOKEN_NUMBER || VEC_LAST(body).kind == TOKEN_NAME);
}

static BodyKind constant_kind(Preprocessor *pp, const MacroBinding *binding, unsigned depth);

/* Follows names through at most `depth` macros. */
static BodyKind body_kind(Preprocessor *pp, const Macro *macro, unsigned depth)
{
    if (macro->is_function_like || !is_operand(macro->body) ||
        !spend_steps(pp, macro->body.count, macro->body.items[0].span))
        return BODY_OTHER;
    unsigned kinds = 0;
    for (size_t i = 0; i < macro->body.count && !(kinds & BODY_OTHER); i++) {
        const Token *token = &macro->body.items[i];
        const MacroSlot *slot = macro_find(pp->macros, token->text);
        if (token->kind == TOKEN_NUMBER)
            kinds |= number_kind(token->text);
        else if (slot && depth > 0)
            kinds |= constant_kind(pp, &slot->binding, depth - 1);
        else if (!is_arithmetic_punctuator(token))
            kinds |= BODY_OTHER;
    }
    if (!kinds || kinds & BODY_OTHER)
        return BODY_OTHER;
    return kinds & BODY_FLOATING ? BODY_FLOATING : BODY_INTEGER;
}

/* The kind of number that the name is in every build, or BODY_OTHER. */
static BodyKind constant_kind(Preprocessor *pp, const MacroBinding *binding, unsigned depth)
{
    const BodyKind kind = binding->macro ? body_kind(pp, binding->macro, depth) : BODY_OTHER;
    return binding->other_bodies & ~(unsigned)kind ? BODY_OTHER : kind;
}

static void add_influence(Preprocessor *pp, MacroBinding *binding, const Conditional *conditional)
{
    ConditionalVec *influences = &binding->influences;
    if (influences->count && VEC_LAST(*influences) == conditional)
        return;
    if (influences->count == MAX_INFLUENCES) {
        Conditional *bundle = new_conditional(pp, NULL);

        for (size_t i = 0; i < influences->count; i++)
            add_conditional_influence(pp, bundle, influences->items[i]);
        influences->items[0] = bundle;
        influences->count = 1;
    }
    VEC_PUSH(pp->arena, *influences, conditional);
}

/* The conditional on which a definition at this place depends, or NULL. */
static const Conditional *deciding_conditional(const Preprocessor *pp)
{
    const Conditional *conditional = current_conditional(pp);
    if (!conditional || !conditional->may_vary)
        return NULL;
    const bool is_fixed = current_inclusion(pp)->origin == ORIGIN_SYSTEM &&
                          !VEC_LAST(pp->groups).varies_system_macros;
    return is_fixed ? NULL : conditional;
}

void bind_macro(Preprocessor *pp, MacroSlot *slot, const Macro *macro)
{
    MacroBinding *binding = &slot->binding;
    const Conditional *conditional = deciding_conditional(pp);
    if (conditional) {
        if (binding->macro)
            binding->other_bodies |= body_kind(pp, binding->macro, MAX_CONSTANT_DEPTH);
        add_influence(pp, binding, conditional);
    } else {
        binding->influences.count = 0;
        binding->other_bodies = 0;
    }
    const Origin origin = current_inclusion(pp)->origin;
    binding->macro = macro;
    binding->is_set_by_file = origin == ORIGIN_SYSTEM || origin == ORIGIN_USER;
    slot->is_changed_by_unit |= binding->is_set_by_file;
    slot->is_ever_defined |= macro != NULL;
    slot->is_ever_undefined |= macro == NULL;
}

void note_skipped_binding(Preprocessor *pp, MacroSlot *slot, const Macro *macro,
                          const Conditional *conditional)
{
    if (macro)
        slot->binding.other_bodies |= body_kind(pp, macro, MAX_CONSTANT_DEPTH);
    add_influence(pp, &slot->binding, conditional);
    slot->is_changed_by_unit = true;
}

void save_binding(Preprocessor *pp, MacroSlot *slot)
{
    MacroBinding copy = slot->binding;
    copy.influences = (ConditionalVec){0};
    for (size_t i = 0; i < slot->binding.influences.count; i++)
        add_influence(pp, &copy, slot->binding.influences.items[i]);
    if (deciding_conditional(pp))
        add_influence(pp, &copy, deciding_conditional(pp));
    VEC_PUSH(pp->arena, slot->saved, copy);
}

void restore_binding(Preprocessor *pp, MacroSlot *slot)
{
    if (!slot->saved.count)
        return;
    const MacroBinding saved = slot->saved.items[--slot->saved.count];
    bind_macro(pp, slot, saved.macro);
    slot->binding.is_set_by_file = saved.is_set_by_file;
    slot->binding.other_bodies |= saved.other_bodies;
    for (size_t i = 0; i < saved.influences.count; i++)
        add_influence(pp, &slot->binding, saved.influences.items[i]);
}

static void record_use(Preprocessor *pp, MacroSlot *slot, TokenSlice text)
{
    const ConditionalVec *influences = &slot->binding.influences;
    if (!influences->count || pp->in_condition)
        return;
    if (text.count == 1 && pp->invocation.is_open) {
        /* Rescanning meets a name many times, and all would be recorded in the same places. */
        if (slot->last_invocation == pp->invocation.serial)
            return;
        slot->last_invocation = pp->invocation.serial;
    }
    slot->is_used_in_other_builds = true;
    spend_steps(pp, sizeof(Token) / 4 * text.count, text.items[0].span); /* these copies last */
    text.items = arena_copy(pp->arena, text.items, text.count * sizeof *text.items);
    for (size_t i = 0; i < influences->count; i++)
        output_variation(pp, VARIATION_MACRO, influences->items[i], text);
}

static const NamedConstant *new_constant(Preprocessor *pp, const MacroSlot *slot,
                                         bool is_overridable)
{
    NamedConstant *constant = ARENA_NEW(pp->arena, NamedConstant);
    *constant = (NamedConstant){slot->name, is_overridable};
    return constant;
}

const NamedConstant *note_expansion(Preprocessor *pp, MacroSlot *slot, TokenSlice text)
{
    const MacroBinding *binding = &slot->binding;
    if (text.items[0].constant || pp->in_condition)
        return text.items[0].constant;
    const Origin origin = binding->macro ? binding->macro->origin : ORIGIN_SYSTEM;
    const bool is_overridable = binding->influences.count || origin == ORIGIN_COMMAND_LINE;

    /* In a fixed `#define CELLS (N * N)` it is N that deserves the mark. */
    const unsigned depth = is_overridable ? MAX_CONSTANT_DEPTH : 0;
    if ((origin == ORIGIN_USER || origin == ORIGIN_COMMAND_LINE) &&
        constant_kind(pp, binding, depth) != BODY_OTHER)
        return new_constant(pp, slot, is_overridable);
    record_use(pp, slot, text);
    if (origin != ORIGIN_COMMAND_LINE)
        return NULL;

    /* -DN=5 over a default of `1 << 20`: the variation covers the default, the mark other values.
     */
    if (body_kind(pp, binding->macro, depth) != BODY_OTHER)
        return new_constant(pp, slot, true);
    pp->out->expands_command_line_text = true;
    return NULL;
}

void note_unexpanded_name(Preprocessor *pp, MacroSlot *slot, const Token *name)
{
    record_use(pp, slot, (TokenSlice){name, 1});
}

static void record_constant(Preprocessor *pp, MacroSlot *slot, Span span, unsigned depth)
{
    const Macro *macro = slot->binding.macro;
    if (!macro || !spend_steps(pp, macro->body.count, span))
        return;
    if (macro->origin == ORIGIN_COMMAND_LINE && !slot->is_pinned) {
        add_influence(pp, &slot->binding, pin_command_line_macro(pp, slot));
        slot->is_pinned = true;
    }
    const Token name = {.kind = TOKEN_NAME, .span = span, .text = slot->name};
    record_use(pp, slot, (TokenSlice){&name, 1});
    /* The constants inside it lost their own marks. */
    FOR_EACH(const Token, token, macro->body)
        if (token->kind == TOKEN_NAME && depth > 0)
            record_constant(pp, macro_slot(pp->macros, token->text), span, depth - 1);
}

void note_spelling_used(Preprocessor *pp, const Token *token)
{
    if (token->constant && token->constant->is_overridable)
        record_constant(pp, macro_slot(pp->macros, token->constant->name), token->span,
                        MAX_CONSTANT_DEPTH);
}

static void look_for_line(void *found, const Token *token)
{
    /* The arm that uses assert may be the only one to include its header. */
    if (token->kind == TOKEN_NAME && is_one_of(token->text->text, "__LINE__ __builtin_LINE assert"))
        *(bool *)found = true;
}

bool may_observe_lines(Preprocessor *pp)
{
    const Name *builtin = intern_string(&pp->context->names, "__builtin_LINE");
    FOR_EACH(const Token, token, pp->out->tokens)
        if (token->text == builtin)
            return true;

    TokenVec names = take_buffer(pp);
    for (size_t id = 0; id < pp->macros->slots.count; id++) {
        const MacroSlot *slot = pp->macros->slots.items[id];
        if (slot && slot->is_used_in_other_builds)
            VEC_PUSH(pp->arena, names, (Token){.kind = TOKEN_NAME, .text = slot->name});
    }
    bool found = false;
    macro_visit_reachable(pp->macros, tokens_of(&names), look_for_line, &found);
    return found;
}
