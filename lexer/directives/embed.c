#include "lexer/directives/embed.h"

#include "lexer/directives/evaluate.h"
#include "lexer/directives/include.h"
#include "lexer/macros/expand.h"
#include "support/limits.h"

#include <stdio.h>

typedef struct {
    const char *name;
    const Token *unknown_parameter;
    TokenSlice prefix, suffix, if_empty;
    uint64_t limit;
    const Source *content; /* NULL if it was not found */
} Resource;

static void set_parameter(Preprocessor *pp, Resource *resource, const Token *name, TokenSlice value)
{
    if (is_one_of(name->text->text, "prefix __prefix__")) {
        resource->prefix = value;
    } else if (is_one_of(name->text->text, "suffix __suffix__")) {
        resource->suffix = value;
    } else if (is_one_of(name->text->text, "if_empty __if_empty__")) {
        resource->if_empty = value;
    } else if (is_one_of(name->text->text, "limit __limit__")) {
        const Evaluation limit = evaluate(value, pp->out->dialect);
        if (limit.fault)
            diag_error(pp->diags, name->span, "%s in the limit of #embed", limit.fault);
        resource->limit = limit.value;
    } else {
        resource->unknown_parameter = name;
    }
}

/* The slices of the result point into `buffer`. */
static Resource open_resource(Preprocessor *pp, TokenSlice operand, Span span, TokenVec *buffer)
{
    const HeaderName header = read_header_name(pp, operand, span, buffer);
    const TokenSlice rest = header.rest;
    Resource resource = {.name = header.name, .limit = UINT64_MAX};
    for (size_t at = 0; at < rest.count && !resource.unknown_parameter;) {
        const size_t close = token_kind_at(rest, at + 1) == TOKEN_LEFT_PAREN
                                 ? find_closing_paren(rest, at + 1)
                                 : rest.count;
        if (close == rest.count)
            resource.unknown_parameter = &rest.items[at];
        else
            set_parameter(pp, &resource, &rest.items[at], tokens_between(rest, at + 2, close));
        at = close + 1;
    }
    const char *path = header.name ? find_resource(pp, header) : NULL;
    resource.content = path ? context_read(pp->context, path, span) : NULL;
    if (resource.content && spend_steps(pp, resource.content->size, span) &&
        resource.limit > resource.content->size)
        resource.limit = resource.content->size;
    return resource;
}

EmbedStatus embed_status(Preprocessor *pp, TokenSlice operand, Span span)
{
    TokenVec buffer = take_buffer(pp);
    const Resource resource = open_resource(pp, operand, span, &buffer);
    recycle_buffer(pp, buffer);
    if (!resource.content || resource.unknown_parameter)
        return EMBED_NOT_FOUND;
    return resource.limit ? EMBED_FOUND : EMBED_EMPTY;
}

static void add_tokens(Preprocessor *pp, TokenVec *out, TokenSlice tokens)
{
    FOR_EACH(const Token, token, tokens)
        VEC_PUSH(pp->arena, *out, *token);
}

static TokenVec resource_tokens(Preprocessor *pp, const Resource *resource, Span span)
{
    TokenVec out = take_buffer(pp);
    if (!resource->limit) {
        add_tokens(pp, &out, resource->if_empty);
        return out;
    }
    add_tokens(pp, &out, resource->prefix);
    for (size_t i = 0; i < resource->limit; i++) {
        char digits[sizeof "255"];
        snprintf(digits, sizeof digits, "%u", (unsigned char)resource->content->bytes[i]);
        if (i > 0)
            VEC_PUSH(pp->arena, out, make_token(pp, TOKEN_COMMA, ",", span));
        VEC_PUSH(pp->arena, out, make_token(pp, TOKEN_NUMBER, digits, span));
    }
    add_tokens(pp, &out, resource->suffix);
    return out;
}

void obey_embed(Preprocessor *pp, const Directive *directive)
{
    const Span span = directive->span;
    TokenVec buffer = take_buffer(pp);
    const Resource resource = open_resource(pp, directive->operands, span, &buffer);
    if (has_failed(pp))
        return;
    if (resource.unknown_parameter)
        diag_error(pp->diags, resource.unknown_parameter->span,
                   "expected limit(), prefix(), suffix() or if_empty() in #embed");
    else if (!resource.content)
        diag_error(pp->diags, span, "cannot find '%s' to embed", resource.name);
    else if (resource.limit > MAX_TOKENS / 2)
        diag_error(pp->diags, span, "'%s' passes the limit of %d tokens", resource.name,
                   MAX_TOKENS);
    else
        expand_in_place_of(pp, &(Token){.span = span}, resource_tokens(pp, &resource, span));
    recycle_buffer(pp, buffer);
}
