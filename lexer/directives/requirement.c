#include "lexer/directives/requirement.h"

#include "lexer/directives/evaluate.h"

#include <string.h>

/* For what #if cannot test. No build meets it, so each keeps the original code. */
static const char untestable[] = "0";

void condition_begin(Preprocessor *pp)
{
    pp->in_condition = true;
    pp->tested.count = pp->probes.count = 0;
}

static TestedName *note_tested(Preprocessor *pp, const Name *name)
{
    MacroSlot *slot = macro_slot(pp->macros, name);
    slot->is_tested |= current_inclusion(pp)->origin == ORIGIN_USER;
    if (!slot->scratch_number) {
        VEC_PUSH(pp->arena, pp->tested, (TestedName){.slot = slot});
        slot->scratch_number = pp->tested.count;
    }
    return &pp->tested.items[slot->scratch_number - 1];
}

bool test_defined(Preprocessor *pp, const Name *name)
{
    return note_tested(pp, name)->slot->binding.macro != NULL;
}

void note_tested_value(Preprocessor *pp, const Name *name)
{
    note_tested(pp, name)->needs_value = true;
}

static bool is_outside(const MacroSlot *slot)
{
    const Macro *macro = slot->binding.macro;
    return !slot->binding.is_set_by_file && !(macro && macro->builtin);
}

static void require(Preprocessor *pp, Conditional *conditional, const char *condition)
{
    VEC_PUSH(pp->arena, conditional->requirements, (ArmRequirement){.condition = condition});
    conditional->may_vary = true;
}

/* Notes that the newest requirement depends on the macro. */
static void mention(Preprocessor *pp, Conditional *conditional, const MacroSlot *slot)
{
    VEC_PUSH(pp->arena, pp->mentions,
             (Mention){conditional, conditional->requirements.count - 1, slot,
                       pp->out->has_missing_header, pp->header_hider});
}

static bool is_comparable(Preprocessor *pp, TokenSlice body)
{
    FOR_EACH(const Token, token, body)
        if (token->kind == TOKEN_NAME && !is_outside(macro_slot(pp->macros, token->text)))
            return false;
    return !evaluate(body, pp->out->dialect).fault;
}

static const char *pinned_state(Preprocessor *pp, const MacroSlot *slot, bool needs_value)
{
    const char *name = slot->name->text;
    const Macro *macro = slot->binding.macro;
    if (!macro || !needs_value || (macro->is_function_like && macro->origin == ORIGIN_COMPILER))
        return format_string(pp->arena, "%sdefined(%s)", macro ? "" : "!", name);
    if (macro->is_function_like || !is_comparable(pp, macro->body))
        return untestable;

    /* `X + 0` is an expression even in a build where X is empty. */
    Text text = text_new(pp->arena);
    text_format(&text, "(defined(%s) && (%s + 0) == %s", name, name,
                macro->body.count > 1 ? "(" : "");
    tokens_spell(&text, macro->body);
    text_add(&text, macro->body.count > 1 ? "))" : ")");
    return text.bytes;
}

static void pin(Preprocessor *pp, Conditional *conditional, const MacroSlot *slot, bool needs_value)
{
    require(pp, conditional, pinned_state(pp, slot, needs_value));
    mention(pp, conditional, slot);
}

const Conditional *pin_command_line_macro(Preprocessor *pp, const MacroSlot *slot)
{
    Conditional *conditional = new_conditional(pp, NULL);
    pin(pp, conditional, slot, true);
    return conditional;
}

static bool can_stand_for_itself(const Preprocessor *pp)
{
    bool needs_value = false;
    FOR_EACH(const TestedName, tested, pp->tested) {
        if (!is_outside(tested->slot))
            return false;
        needs_value |= tested->needs_value;
    }
    /* A lone `defined X` reads better pinned, and means the same. */
    return needs_value || pp->tested.count > 1;
}

static void require_text(Preprocessor *pp, Conditional *conditional, TokenSlice tokens, bool value)
{
    Text text = text_new(pp->arena);
    text_add(&text, value ? "(" : "!(");
    tokens_spell(&text, tokens);
    text_add_char(&text, ')');
    require(pp, conditional, text.bytes);
    FOR_EACH(const TestedName, tested, pp->tested)
        mention(pp, conditional, tested->slot);
}

static void add_requirements(Preprocessor *pp, Conditional *conditional, const TokenSlice *text,
                             bool value)
{
    const bool uses_text = text && can_stand_for_itself(pp);
    if (uses_text)
        require_text(pp, conditional, *text, value);
    FOR_EACH(const TestedName, tested, pp->tested) {
        if (!uses_text && is_outside(tested->slot))
            pin(pp, conditional, tested->slot, tested->needs_value);
        const ConditionalVec *influences = &tested->slot->binding.influences;
        for (size_t i = 0; i < influences->count; i++)
            add_conditional_influence(pp, conditional, influences->items[i]);
    }
    for (size_t i = 0; i < pp->probes.count; i++)
        require(pp, conditional, pp->probes.items[i]);
}

void condition_end(Preprocessor *pp, Conditional *conditional, const TokenSlice *text, bool value)
{
    if (conditional && !has_failed(pp)) {
        const size_t first = conditional->requirements.count;
        add_requirements(pp, conditional, text, value);
        for (size_t i = first; i < conditional->requirements.count; i++)
            pp->steps += strlen(conditional->requirements.items[i].condition);
    }
    FOR_EACH(TestedName, tested, pp->tested)
        tested->slot->scratch_number = 0;
    pp->in_condition = false;
}

void note_hidden_header(Preprocessor *pp, const Conditional *conditional)
{
    const Conditional *earlier = pp->header_hider;
    if (earlier && earlier != conditional) {
        Conditional *both = new_conditional(pp, NULL);
        add_conditional_influence(pp, both, earlier);
        add_conditional_influence(pp, both, conditional);
        conditional = both;
    }
    pp->header_hider = conditional;
}

void settle_requirements(Preprocessor *pp)
{
    FOR_EACH(const Mention, item, pp->mentions) {
        if (!item->slot->is_changed_by_unit)
            continue;
        ArmRequirement *requirement = &item->conditional->requirements.items[item->requirement];
        requirement->is_changed_later = true;

        /* A test above the first line cannot see what a header that we have not read defines. */
        if (item->follows_missing_header)
            requirement->condition = untestable;
        else if (item->hider && item->hider->id < item->conditional->id)
            add_conditional_influence(pp, item->conditional, item->hider);
    }
}
