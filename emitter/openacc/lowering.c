#include "emitter/openacc/lowering.h"

#include "analysis/openacc/atomic.h"
#include "analysis/proof.h"
#include "emitter/text/lines.h"
#include "lexer/openacc.h"

#include <string.h>

/* A `#pragma` line keeps its spelling. Whatever else made the directive keeps its line ends. */
static const char *directive_text(const Lowering *lowering, const AccConstruct *construct)
{
    const Source *source = lowering->unit->input->source;
    const Span span = construct->directive->span;
    const char *written =
        arena_string(lowering->arena, source_bytes(source, span.begin), span_length(span));
    const char *word = strstr(written, "acc");
    if (*written == '#')
        return word && word < written + strcspn(written, "\r\n") ? word : written;
    return strpbrk(written, "\r\n") ? written : construct->pragma->name->text;
}

void add_as_comment(Text *out, const char *text)
{
    text_add(out, "/* ");
    for (const char *at = text; *at; at++) {
        text_add_char(out, *at);
        /* A spliced line could also bring the two halves of a comment's mark together. */
        if ((*at == '*' && strchr("/\\", at[1])) || (*at == '/' && strchr("*\\", at[1])))
            text_add_char(out, ' ');
    }
    text_add(out, " */");
}

void replace_directive(Lowering *lowering, const AccConstruct *construct, const char *code)
{
    const Unit *unit = lowering->unit;
    const Span span = construct->directive->span;
    const Token *next = &unit->input->tokens.items[construct->pragma->tokens.end];
    const bool follows_code = next->kind != TOKEN_PRAGMA && next->kind != TOKEN_RIGHT_BRACE &&
                              source_contains(unit->input->source, next->span.begin);
    Lines lines = lines_like(unit, follows_code ? next->span.begin : span.begin);
    /* At the left edge, where directives often stand, a comment would break the code's outline. */
    const Span line =
        source_line(unit->input->source, source_line_number(unit->input->source, span.begin));
    if (line.begin == span.begin)
        text_add(&lines.text, lines.margin);
    add_as_comment(&lines.text, directive_text(lowering, construct));
    if (code) {
        lines_add(&lines, "%s", code);
        lines_break(&lines, span.end);
    }
    edits_add(lowering->arena, &lowering->edits, span, lines.text.bytes);
}

bool is_openmp_but_no_loop(const Token *pragma)
{
    const char *text = pragma->text->text;
    return starts_with(text, "omp") && !strstr(text, " for") && !strstr(text, " simd");
}

/* Another's pragma, such as `#pragma unroll`, must stay next to the statement. But `omp single` or
 * `omp barrier` above the construct is no part of it. */
static TokenIndex first_token_of(const Lowering *lowering, const AccConstruct *construct,
                                 const Node *statement)
{
    const Unit *unit = lowering->unit;
    const Token *tokens = unit->input->tokens.items;
    TokenIndex first = statement->tokens.begin;
    for (TokenIndex at = first; at > 0 && tokens[at - 1].kind == TOKEN_PRAGMA; at--) {
        const AccDirective *directive = map_get(&unit->directives, &tokens[at - 1]);
        if (directive
                ? acc_reach(directive->kind) > APPLIES_TO_STATEMENT
                : at <= construct->pragma->tokens.begin && is_openmp_but_no_loop(&tokens[at - 1]))
            break;
        if (!directive && tokens[at - 1].conditional == tokens[statement->tokens.begin].conditional)
            first = at - 1;
    }
    return first;
}

/* As where a block's `{` is under the directive's #if. A build that skips the opening must skip the
 * closing too, and for a device it would then use data that is not there. */
static void tie_across_arms(Lowering *lowering, Wrapping *wrapping)
{
    Arena *arena = lowering->arena;
    const char *macro =
        format_string(arena, "%s%u", unused_prefix(&lowering->prologue, "c2omp_opened"),
                      (unsigned)(wrapping->bytes.begin - lowering->unit->input->source->base));
    const char *opening = wrapping->opening.bytes, *closing = wrapping->closing.bytes;
    wrapping->opening = text_new(arena), wrapping->closing = text_new(arena);
    text_format(&wrapping->opening, "#define %s\n%s", macro, opening);
    text_format(&wrapping->closing, "#ifdef %s\n%s\n%s#endif", macro, closing,
                lowering->options.targets_device
                    ? "#else\n#error give c2omp the -D options of this build\n"
                    : "");
}

bool wrap_statement(Lowering *lowering, const AccConstruct *construct, const Node *statement,
                    const char *opening, const char *closing)
{
    const Token *tokens = lowering->unit->input->tokens.items;
    const TokenRange range = {first_token_of(lowering, construct, statement),
                              statement->tokens.end};
    Span bytes;
    if (!unit_editable(lowering->unit, range, &bytes))
        return acc_refuse(lowering->analysis, construct,
                          "its statement begins or ends within a macro, where nothing can be put "
                          "round it");
    Wrapping wrapping = {statement, bytes, text_new(lowering->arena), text_new(lowering->arena)};
    text_add(&wrapping.opening, opening);
    text_add(&wrapping.closing, closing);
    if (*closing && tokens[range.begin].conditional != tokens[range.end - 1].conditional)
        tie_across_arms(lowering, &wrapping);
    VEC_PUSH(lowering->arena, lowering->wrappings, wrapping);
    return true;
}

/* A #line would keep the planner from the loops around it, so where one would be needed, C goes on
 * the statement's own line. */
static bool add_within_line(Lowering *lowering, const Text *lines, Position position)
{
    if (!lowering->unit->input->observes_lines || strchr(lines->bytes, '#'))
        return false;
    char *joined = format_string(lowering->arena, " %s ", lines->bytes);
    for (char *end = strchr(joined, '\n'); end; end = strchr(end, '\n'))
        *end = ' ';
    edits_add(lowering->arena, &lowering->edits, (Span){position, position}, joined);
    return true;
}

static void write_opening(Lowering *lowering, const Wrapping *wrapping, Position begin)
{
    const Source *source = lowering->unit->input->source;
    if (add_within_line(lowering, &wrapping->opening, begin))
        return;
    Lines lines = lines_like(lowering->unit, begin);
    lines_add(&lines, "%s", wrapping->opening.bytes);
    lines_resume(&lines, begin);
    /* Where the statement starts its line, the first of ours takes its place. */
    const size_t margin = strlen(lines.margin);
    const bool starts_line =
        source_line(source, source_line_number(source, begin)).begin + margin == begin;
    edits_add(lowering->arena, &lowering->edits, (Span){begin, begin},
              lines.text.bytes + (starts_line ? strlen(lines.newline) + margin : 0));
}

static void write_closing(Lowering *lowering, const Wrapping *wrapping, Span bytes)
{
    if (add_within_line(lowering, &wrapping->closing, bytes.end))
        return;
    Lines lines = lines_like(lowering->unit, bytes.begin);
    lines_add(&lines, "%s", wrapping->closing.bytes);
    if (strchr(wrapping->closing.bytes, '#'))
        lines_resume(&lines, bytes.end);
    edits_add(lowering->arena, &lowering->edits, (Span){bytes.end, bytes.end}, lines.text.bytes);
}

/* Of two statements that end together, the one that begins later is the inner. */
static bool closes_later(const Wrapping *a, const Wrapping *b)
{
    return a->statement->tokens.begin < b->statement->tokens.begin;
}

void write_wrappings(Lowering *lowering)
{
    Wrapping *all = lowering->wrappings.items;
    const size_t count = lowering->wrappings.count;
    for (size_t next = 1; next < count; next++)
        for (size_t at = next; at > 0 && closes_later(&all[at], &all[at - 1]); at--) {
            const Wrapping moved = all[at];
            all[at] = all[at - 1];
            all[at - 1] = moved;
        }
    for (size_t i = count; i-- > 0;)
        if (all[i].closing.length)
            write_closing(lowering, &all[i], all[i].bytes);
    for (size_t i = 0; i < count; i++)
        if (all[i].opening.length)
            write_opening(lowering, &all[i], all[i].bytes.begin);
}

LoopAnswer *answer_for(Lowering *lowering, const Loop *loop)
{
    if (!map_get(&lowering->answers, loop))
        map_set(lowering->arena, &lowering->answers, loop, ARENA_NEW(lowering->arena, LoopAnswer));
    return map_get(&lowering->answers, loop);
}

static void answer_inside(Lowering *lowering, const Loop *loop, const char *reason)
{
    FOR_EACH(Loop *const, inner, loop->children) {
        *answer_for(lowering, *inner) =
            (LoopAnswer){verdict_name((*inner)->proof->verdict), "nested", .reason = reason};
        answer_inside(lowering, *inner, reason);
    }
}

void answer_for_nest(Lowering *lowering, const Loop *loop, const char *action, const char *where)
{
    Arena *arena = lowering->arena;
    const Position keyword = lowering->unit->input->tokens.items[loop->keyword].span.begin;
    const unsigned line = source_locate(&lowering->unit->context->sources, keyword).line;
    *answer_for(lowering, loop) = (LoopAnswer){
        verdict_name(loop->proof->verdict == VERDICT_INDEPENDENT ? VERDICT_INDEPENDENT
                                                                 : VERDICT_ASSERTED),
        action, .reason = format_string(arena, "it runs %s, as its OpenACC directive says", where)};
    answer_inside(lowering, loop,
                  format_string(arena, "inside the loop at line %u, which runs %s", line, where));
    for (const Loop *outer = loop->parent; outer; outer = outer->parent)
        if (!answer_for(lowering, outer)->reason)
            *answer_for(lowering, outer) = (LoopAnswer){
                verdict_name(outer->proof->verdict), "none",
                .reason = format_string(arena, "it holds the loop at line %u, which runs %s", line,
                                        where)};
}

/* A lock does not keep out an atomic instruction, so all statements on one type agree. */
const char *atomic_directive(const Lowering *lowering, const AccConstruct *atomic)
{
    const AccAtomic own = read_atomic(atomic);
    FOR_EACH(AccConstruct *const, each, lowering->constructs->all) {
        const AccAtomic other =
            acc_is((*each)->directive, ON_ATOMIC) ? read_atomic(*each) : (AccAtomic){0};
        if (other.needs_lock && type_size(other.target->type) == type_size(own.target->type) &&
            other.target->type->kind == own.target->type->kind)
            return "critical(c2omp_atomic)";
    }
    return format_string(lowering->arena, "atomic %s", own.form);
}
