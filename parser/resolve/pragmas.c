#include "parser/resolve/pragmas.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The next name or number, or "" at the end. */
static const char *next_word(Resolver *r, const char **at)
{
    while (**at && !is_word_byte(**at))
        ++*at;
    const char *begin = *at;
    while (is_word_byte(**at))
        ++*at;
    return arena_string(r->arena, begin, (size_t)(*at - begin));
}

static void set_pack(Resolver *r, const char *number)
{
    if (is_one_of(number, "0 1 2 4 8 16"))
        r->pack = strtol(number, NULL, 10);
}

static void pop_pack(Resolver *r, const char *label)
{
    while (r->saved_packs.count > 0) {
        const SavedPack saved = r->saved_packs.items[--r->saved_packs.count];
        r->pack = saved.limit;
        if (!*label || strcmp(saved.label, label) == 0)
            return;
    }
}

/* pack(), pack(N), pack(push [, LABEL] [, N]) or pack(pop [, LABEL]) */
static void read_pack(Resolver *r, const char *arguments)
{
    const char *word = next_word(r, &arguments);
    if (strcmp(word, "pop") == 0) {
        pop_pack(r, next_word(r, &arguments));
    } else if (strcmp(word, "push") == 0) {
        word = next_word(r, &arguments);
        const bool has_label = !isdigit((unsigned char)*word);
        VEC_PUSH(r->arena, r->saved_packs, (SavedPack){has_label ? word : "", r->pack});
        set_pack(r, has_label ? next_word(r, &arguments) : word);
    } else {
        set_pack(r, *word ? word : "0");
    }
}

static void read_pragma(Resolver *r, const char *text)
{
    const char *word = next_word(r, &text);
    if (strcmp(word, "pack") == 0)
        read_pack(r, text);
    else if (is_one_of(word, "weak redefine_extname"))
        while (*(word = next_word(r, &text)))
            VEC_PUSH(r->arena, r->aliased, intern_string(&r->unit->context->names, word));
}

void read_pragmas(Resolver *r, TokenIndex end)
{
    for (; r->pragmas_read < end; r->pragmas_read++) {
        const Token *token = &r->unit->input->tokens.items[r->pragmas_read];
        if (token->kind == TOKEN_PRAGMA)
            read_pragma(r, token->text->text);
    }
}
