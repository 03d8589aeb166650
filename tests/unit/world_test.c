/* Linking two files: when is the program closed, and when can a body be relied on? */
#include "analysis/program/world.h"
#include "tests/unit/parser_fixture.h"

typedef struct {
    const char *first, *second;
} Files;

#define CALLS_F "void f(int); int main(void) { f(1); }\n"

static const Files closed_programs[] = {
    {CALLS_F, "void f(int n) {}"},
    {CALLS_F, "void f(n) int n; {}"},
    {"int main() { f(1); }", "void f(int n) {}"},
    {CALLS_F, "#include <stdio.h>\nvoid f(int n) { printf(\"%d\", n); }"},
    {CALLS_F, "void unseen(void); void idle(void) { unseen(); } void f(int n) {}"},
    {CALLS_F "double u[9];", "extern double u[]; void f(int n) { u[n] = 0; }"},
    {CALLS_F "double time;", "#include <time.h>\nvoid f(int n) {}"},
    {CALLS_F "struct s { struct s *next; } head;",
     "extern struct s { struct s *next; } head; void f(int n) { head.next = 0; }"},
    {CALLS_F, "void f(int n) {\n#ifdef DEBUG\nprintf(\"%d\", n);\n#endif\n}"},
};

static const Files open_programs[] = {
    {"void f(int n) {}", "int g;"},
    {CALLS_F, "static void f(int n) {}"},
    {CALLS_F, "void unseen(void); void f(int n) { unseen(); }"},
    {CALLS_F, "extern int nowhere; void f(int n) { nowhere = n; }"},
    {CALLS_F, "void unseen(void), (*hook)(void) = unseen; void f(int n) {}"},
    {CALLS_F "float u[9];", "extern double u[]; void f(int n) { u[n] = 0; }"},
    {CALLS_F, "void f(int n) {\n#ifdef DEBUG\ndump();\n#endif\n}"},
    {CALLS_F, "void f(int n) { __asm__(\"call dump\"); }"},
    {CALLS_F, "void unseen(void); void f(int n) {}"
              "__attribute__((constructor)) static void early(void) { unseen(); }"},
};

/* In each, a call of f() in the first file may not run the body that we see. */
static const Files doubtful[] = {
    {CALLS_F, "__attribute__((weak)) void f(int n) {}"},
    {CALLS_F, "void f(double x) {}"},
    {CALLS_F "void f(int n) {}", "void f(int n) { n++; }"},
    {"inline void f(int n) {}\nint main(void) { f(1); }", "void f(int n) { n++; }"},
    {"void f(int) __asm__(\"g\"); int main(void) { f(1); }", "void f(int n) {}"},
};

static const World *link_texts(Files texts)
{
    const PreprocessOptions options = {.dialect = {STANDARD_C17, true}};
    Analysis *files[2];
    context = context_new(&arena);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *text = i ? texts.second : texts.first;
        const Source *source = source_add(&context->sources, "t.c", text, strlen(text));
        Unit *unit = parse_unit(context, preprocess(context, source, &options));
        ck_assert_msg(unit && resolve(unit), "%s", context->diags.text.bytes);
        files[i] = find_loops(unit, &(AnalysisOptions){.trusts_types = true});
    }
    return link_files(&arena, files, COUNT_OF(files));
}

static const Function *body_of_f(const World *world)
{
    return function_of(world, symbol_named(world->files.items[0]->unit, "f"));
}

START_TEST(finds_a_closed_program)
{
    const World *world = link_texts(closed_programs[_i]);
    ck_assert(world->is_closed);
    ck_assert_ptr_eq(body_of_f(world)->file, world->files.items[1]);
    ck_assert(!body_of_f(world)->has_unseen_callers);
    ck_assert_uint_gt(body_of_f(world)->number, body_of_f(world)->callers.items[0]->caller->number);
}
END_TEST

START_TEST(finds_an_open_program)
{
    ck_assert(!link_texts(open_programs[_i])->is_closed);
}
END_TEST

START_TEST(does_not_rely_on_a_doubtful_body)
{
    const World *world = link_texts(doubtful[_i]);
    ck_assert_ptr_null(body_of_f(world));
    ck_assert(!world->is_closed);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("world");
    TCase *tests = add_case(suite);
    tcase_add_loop_test(tests, finds_a_closed_program, 0, COUNT_OF(closed_programs));
    tcase_add_loop_test(tests, finds_an_open_program, 0, COUNT_OF(open_programs));
    tcase_add_loop_test(tests, does_not_rely_on_a_doubtful_body, 0, COUNT_OF(doubtful));
    return suite;
}
