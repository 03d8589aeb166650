#include "lexer/directives/conditional.h"

#include "lexer/directives/evaluate.h"
#include "lexer/directives/reader.h"
#include "lexer/directives/requirement.h"
#include "lexer/directives/skipped.h"
#include "lexer/foreign.h"
#include "lexer/macros/expand.h"
#include "lexer/macros/output.h"
#include "support/limits.h"

static bool varies(const Group *group)
{
    return group->has_own_conditional && group->conditional->may_vary;
}

static bool tests_ndebug(const Directive *directive)
{
    for (; directive && directive->kind != DIRECTIVE_ENDIF; directive = directive->next_arm)
        for (size_t i = 0; i < directive->operands.count; i++)
            if (token_is_word(directive->operands, i, "NDEBUG"))
                return true;
    return false;
}

static void open_group(Preprocessor *pp, const Directive *directive)
{
    if (pp->groups.count >= MAX_CONDITIONAL_NESTING) {
        diag_error(pp->diags, directive->span, "#if groups are nested beyond the limit of %d",
                   MAX_CONDITIONAL_NESTING);
        return;
    }
    const Directive *last = directive;
    while (last->next_arm)
        last = last->next_arm;
    if (last->kind != DIRECTIVE_ENDIF) {
        diag_error(pp->diags, directive->span, "unterminated #%s: its #endif is missing",
                   directive->word);
        return;
    }

    const Origin origin = current_inclusion(pp)->origin;
    const bool is_debug_switch = origin == ORIGIN_SYSTEM && tests_ndebug(directive);
    Group group = {.conditional = current_conditional(pp)};
    group.varies_system_macros =
        is_debug_switch || (pp->groups.count && VEC_LAST(pp->groups).varies_system_macros);
    if (is_debug_switch || (origin == ORIGIN_USER && !directive->is_include_guard)) {
        group.conditional = new_conditional(pp, group.conditional);
        group.has_own_conditional = true;
    }
    VEC_PUSH(pp->arena, pp->groups, group);
}

static bool evaluate_if(Preprocessor *pp, Directive *directive)
{
    TokenVec expanded = take_buffer(pp);
    expand_list(pp, directive->operands, &expanded);
    const Evaluation result = evaluate(tokens_of(&expanded), pp->out->dialect);
    if (result.fault && !has_failed(pp)) {
        const Span span = result.culprit ? result.culprit->span : directive->span;
        if (!pp->out->has_missing_header) {
            if (!result.culprit || !refuse_token(pp->diags, result.culprit))
                diag_error(pp->diags, span, "%s in #%s", result.fault, directive->word);
        } else if (!directive->has_warned) {
            diag_warning(pp->diags, span, "%s in #%s; taking it as false", result.fault,
                         directive->word);
            directive->has_warned = true;
        }
    }
    recycle_buffer(pp, expanded);
    return !result.fault && result.value != 0;
}

static bool evaluate_ifdef(Preprocessor *pp, const Directive *directive)
{
    if (token_kind_at(directive->operands, 0) != TOKEN_NAME) {
        report_expected(pp, directive->operands, 0, "a macro name", directive->span);
        return false;
    }
    return test_defined(pp, directive->operands.items[0].text) !=
           ends_with(directive->word, "ndef");
}

static bool holds(Preprocessor *pp, Directive *directive, const Group *group)
{
    if (directive->kind == DIRECTIVE_ELSE)
        return true;
    const bool is_ifdef = ends_with(directive->word, "def");
    condition_begin(pp);
    const bool value = is_ifdef ? evaluate_ifdef(pp, directive) : evaluate_if(pp, directive);
    condition_end(pp, group->has_own_conditional ? group->conditional : NULL,
                  is_ifdef ? NULL : &directive->operands, value);
    return value;
}

static void skip_arm(Preprocessor *pp, Directive *directive, const Group *group, TokenSlice arm)
{
    reader_jump(pp, directive->next_arm);
    if (directive->is_include_guard || !spend_steps(pp, arm.count, directive->span))
        return;
    note_skipped_arm(pp, directive, arm, varies(group) ? group->conditional : NULL);
    if (varies(group))
        output_variation(pp, VARIATION_SKIPPED_ARM, group->conditional, arm);
}

static void begin_arm(Preprocessor *pp, Directive *directive, Group *group)
{
    if (group->has_else) {
        diag_error(pp->diags, directive->span, "#%s after #else", directive->word);
        return;
    }
    group->has_else = directive->kind == DIRECTIVE_ELSE;
    const TokenSlice arm = tokens_between(tokens_of(&current_inclusion(pp)->file->tokens),
                                          directive->end, directive->next_arm->begin);
    if (group->has_taken_arm || !holds(pp, directive, group)) {
        skip_arm(pp, directive, group, arm);
        return;
    }
    group->has_taken_arm = group->is_in_taken_arm = true;
    group->taken_arm = arm;
    if (varies(group))
        output_variation(pp, VARIATION_TAKEN_ARM, group->conditional, arm);
}

static void end_arm(Preprocessor *pp, const Directive *directive, Group *group)
{
    if (group->is_in_taken_arm && varies(group))
        output_variation(pp, VARIATION_TAKEN_ARM, group->conditional, group->taken_arm);
    group->is_in_taken_arm = false;
    if (group->has_own_conditional) {
        const Position next_line = line_after(current_inclusion(pp)->file, directive);
        spend_steps(pp, next_line - directive->span.end, directive->span);
        VEC_PUSH(pp->arena, group->conditional->arm_starts, next_line);
        group->conditional->tokens.end = (TokenIndex)pp->out->tokens.count;
    }
}

void obey_conditional(Preprocessor *pp, Directive *directive)
{
    if (directive->kind == DIRECTIVE_IF)
        open_group(pp, directive);
    else if (pp->groups.count > current_inclusion(pp)->outer_groups)
        end_arm(pp, directive, &VEC_LAST(pp->groups));
    else
        diag_error(pp->diags, directive->span, "#%s without #if", directive->word);

    if (has_failed(pp))
        return;
    if (directive->kind == DIRECTIVE_ENDIF)
        pp->groups.count--;
    else
        begin_arm(pp, directive, &VEC_LAST(pp->groups));
}
