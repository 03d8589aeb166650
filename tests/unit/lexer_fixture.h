/* lexer_fixture.h - Runs the preprocessor on a string, for the tests of lexer/. */
#ifndef TESTS_UNIT_LEXER_FIXTURE_H
#define TESTS_UNIT_LEXER_FIXTURE_H

#include "lexer/preprocess.h"
#include "tests/unit/suite.h"

typedef struct {
    const char *input, *expected;
    const char *option; /* a value of -std=, or of -D after "-D" */
} Example;

static Arena arena;
static Context *context;

static inline void free_arena(void)
{
    arena_free(&arena);
}

static inline const Preprocessed *preprocess_bytes(const char *bytes, size_t size,
                                                   const char *option)
{
    PreprocessOptions options = {.dialect = {STANDARD_C17, true}};
    if (option && starts_with(option, "-D"))
        VEC_PUSH(&arena, options.macros, (MacroOption){.text = option + 2});
    else if (option)
        ck_assert(dialect_from_name(option, &options.dialect));
    context = context_new(&arena);
    return preprocess(context, source_add(&context->sources, "t.c", bytes, size), &options);
}

static inline const Preprocessed *accepted(const char *input, const char *option)
{
    const Preprocessed *result = preprocess_bytes(input, strlen(input), option);
    ck_assert_msg(result != NULL, "%s", context->diags.text.bytes);
    return result;
}

/* Expects the tokens, with one space between each two. */
static inline void check_tokens(const Example *example)
{
    Text text = text_new(&arena);
    const Preprocessed *result = accepted(example->input, example->option);
    for (const Token *token = result->tokens.items; token->kind != TOKEN_END; token++) {
        text_separate(&text, " ");
        text_format(&text, token->kind == TOKEN_PRAGMA ? "#(%s)" : "%s", token->text->text);
    }
    ck_assert_str_eq(text.bytes, example->expected);
}

static inline void check_message(const char *part)
{
    const char *said = context->diags.text.bytes;
    ck_assert_msg(strstr(said, part) != NULL, "'%s' is not in: %s", part, said);
}

/* Expects a part of the error message. */
static inline void check_refusal(const Example *example)
{
    ck_assert_ptr_null(preprocess_bytes(example->input, strlen(example->input), example->option));
    check_message(example->expected);
}

static inline TCase *add_case(Suite *suite)
{
    TCase *tests = tcase_create("all");
    tcase_add_checked_fixture(tests, NULL, free_arena);
    suite_add_tcase(suite, tests);
    return tests;
}

#endif
