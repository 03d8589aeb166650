#include "parser/written/written.h"

#include "lexer/scanner.h"
#include "parser/parse.h"

Unit *parse_as_written(Context *context, const Source *source)
{
    Preprocessed *input = ARENA_NEW(context->arena, Preprocessed);
    *input = (Preprocessed){
        .source = source, .dialect = {STANDARD_C17, true}, .has_missing_header = true};
    Scanner scanner = scanner_new(context, input->dialect);
    TokenVec all = {0};
    if (!scan_source(&scanner, source, &all))
        return NULL;
    bool in_directive = false;
    FOR_EACH(const Token, token, all) {
        if (token->flags & TOKEN_STARTS_LINE)
            in_directive = token->kind == TOKEN_HASH;
        if (!in_directive)
            VEC_PUSH(context->arena, input->tokens, *token);
    }
    const Position end = source->base + source->size;
    VEC_PUSH(context->arena, input->tokens, (Token){.kind = TOKEN_END, .span = {end, end}});
    Unit *unit = parse_unit(context, input);
    if (!unit)
        return NULL;
    unit->is_as_written = true;
    resolve(unit);
    return unit;
}
