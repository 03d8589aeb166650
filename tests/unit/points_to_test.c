/* Each program compares two pointers with ==, and the test asks whether they can meet. */
#include "analysis/expression.h"
#include "analysis/program/points_to.h"
#include "tests/unit/parser_fixture.h"

static const char prelude[] =
    "void *malloc(unsigned long), *realloc(void *, unsigned long), free(void *);\n"
    "void *memcpy(void *, const void *, unsigned long);\n"
    "int printf(const char *, ...), sscanf(const char *, const char *, ...);\n"
    "typedef struct { int n; double *p, *q; } Pair;\n"
    "static double a[9], b[9];\n";

#define MAIN(body) "int main(int argc, char **argv) { double *x = a, *y = b; " body " }\n"
#define GRAB "static void *grab(int n) { void *p = malloc(n); return p; }\n"

static const char *const apart[] = {
    MAIN("return x == y;"),
    MAIN("x = malloc(8); y = malloc(8); free(x); printf(\"%f\", *y); return x + 1 == y;"),
    GRAB MAIN("x = grab(8); y = grab(8); return x == y;"),
    GRAB "static Pair *make(void) { Pair *s = grab(24); s->p = grab(8); return s; }\n" MAIN(
        "return make()->p == make()->p;"),
    GRAB "static void fill(double **out) { *out = grab(8); }\n" MAIN(
        "fill(&x); fill(&y); return x == y;"),
    GRAB "static Pair make(void) { Pair s = {1, grab(8), grab(8)}; return s; }\n" MAIN(
        "Pair s = make(), t = s; return t.p == s.q;"),
    MAIN("Pair s = {.q = a, .p = b}; s.n = argc; sscanf(\"1\", \"%d\", &s.n); return s.p == s.q;"),
    MAIN("struct { Pair l, r; } s; s.l.p = a; s.r.p = b; return s.l.p == s.r.p;"),
    "int same(double *p, double *q) { return p == q; }\n" MAIN("return same(a, b);"),
    "int f(double *p) { double *fresh = malloc(8); return p == fresh; }",
    "static double *id(double *p) { return p; }\n" MAIN(
        "double *(*f)(double *) = id; return f(a) == f(b);"),
    MAIN("\n#ifdef DEBUG\nprintf(\"%f\", x[0] + y[0]);\n#endif\nreturn x == y;"),
    "#ifdef SINGLE\n#define REAL float\n#else\n#define REAL double\n#endif\n" MAIN(
        "x = malloc(sizeof(REAL)); y = malloc(sizeof(REAL)); return x == y;"),
};

static const char *const meeting[] = {
    MAIN("double *t = x; x = y; y = t; return x == y;"),
    MAIN("x = argc ? b + 1 : a; return x == y;"),
    MAIN("x = ({ y; }); return x == y;"),
    MAIN("x = &2 [y]; return x == y;"),
    MAIN("double **p = &x; *p = y; return x == y;"),
    MAIN("x = (double *)((unsigned long)y & ~7UL); return x == y;"),
    MAIN("memcpy(&x, &y, sizeof x); return x == y;"),
    MAIN("for (int i = 0; i < 8; i++) ((char *)&x)[i] = ((char *)&y)[i]; return x == y;"),
    MAIN("*(long *)&x = *(long *)&y; return x == y;"),
    MAIN("double d, e; memcpy(&d, &y, 8); e = d; memcpy(&x, &e, 8); return x == y;"),
    MAIN("union { double *p; double d; } u, v; u.p = y; v.d = u.d; return v.p == y;"),
    MAIN("union { double *p, *q; } u = {y}; return u.q == y;"),
    MAIN("struct { union { double *p; struct { double *q; }; }; } u; u.p = y; return u.q == y;"),
    MAIN("Pair s; s.p = y; return ((struct { long n; double *r; } *)&s)->r == y;"),
    MAIN("Pair s = {0, a, a}; double **p = &s.q; *p = y; return s.q == y;"),
    MAIN("Pair s[2] = {0, a, a, 0, b, a}; return s[1].p == y;"),
    MAIN("Pair s = {.p = a, b}; return s.q == y;"),
    MAIN("Pair *s = &(Pair){0, y}, t; t = *s; return t.p == y;"),
    MAIN("x = malloc(8); y = realloc(x, 9); return x == y;"),
    MAIN("double **t = malloc(8); *t = y; t = realloc(t, 16); return *t == y;"),
    MAIN("printf(\"%p\", (void *)y); sscanf(argv[1], \"%p\", &x); return x == y;"),
    MAIN("__asm__(\"\" : \"=r\"(x) : \"0\"(y)); return x == y;"),
    MAIN("__atomic_store_n(&x, y, 0); return x == y;"),
    "double *unseen(double *);\n" MAIN("return unseen(y) == y;"),
    "static void *grab(void) { static void *p; if (!p) p = malloc(8); return p; }\n" MAIN(
        "return grab() == grab();"),
    "static double *last(int n, ...) { __builtin_va_list l; __builtin_va_start(l, n);"
    "return __builtin_va_arg(l, double *); }\n" MAIN("return last(1, y) == y;"),
    "static double *down(double *p, int n) { return n ? down(b, n - 1) : p; }\n" MAIN(
        "return down(a, 1) == y;"),
    "static double *old(p) double *p; { return p; }\n" MAIN("return old(y) == y;"),
    "static int same(double *p, double *q) { return p == q; }\n"
    "static int (*const table[])(double *, double *) = {same};\n" MAIN(
        "return same(a, b) + table[0](a, a);"),
    "int same(double *p, double *q) { return p == q; }\nvoid unseen(void);\n" MAIN(
        "unseen(); return same(a, b);"),
    "double g[9]; int f(double *p) { return p == g; }",
    "double *g; int f(void) { double *p = malloc(8), **kept = &g; *kept = p;"
    "double *unseen(void); return unseen() == p; }",
    "void qsort(void *, unsigned long, unsigned long, int (*)(const void *, const void *));\n"
    "static int order(const void *p, const void *q) { return p == a; }\n" MAIN(
        "order(b, b); qsort(a, 9, 8, order);"),
    "extern double c[9] __attribute__((alias(\"a\")));\n" MAIN("return c == x;"),
    "static void late(double **p) { b[0] = *p == a; }\n" MAIN(
        "double *z __attribute__((cleanup(late))) = a; late(&y);"),
    MAIN("void inner(void) { x = y; } inner(); return x == y;"),
    MAIN("\n#ifdef IN_PLACE\nx = y;\n#endif\nreturn x == y;"),
    MAIN("\n#ifdef IN_PLACE\n#include \"in_place.h\"\n#endif\nreturn x == y;"),
    MAIN("x =\n#ifdef IN_PLACE\ny\n#else\nx\n#endif\n; return x == y;"),
    "#ifdef IN_PLACE\n#define OTHER b\n#else\n#define OTHER a\n#endif\n" MAIN(
        "x = OTHER; return x == y;"),
    "#ifdef IN_PLACE\n#define OTHER b\n#else\n#define OTHER a\n#endif\n"
    "#define SET(p) argc++; p = OTHER\n" MAIN("SET(x); return x == y;"),
    "#define SECOND(p) p##2\n" MAIN(
        "double *x2 = a;\n#ifdef IN_PLACE\nSECOND(x) = y;\n#endif\nreturn x2 == y;"),
    "static int same(double *p, double *q) { return p == q; }\n" MAIN(
        "\n#ifdef CHECK\nsame(a, a);\n#endif\nreturn same(a, b);"),
    "static double *pick(void) {\n#ifdef IN_PLACE\nreturn b;\n#endif\nreturn a; }\n" MAIN(
        "return pick() == y;"),
    "#ifdef IN_PLACE\nstatic double *pick(double *p) { return p; }\n#else\n"
    "static double *pick(double *p) { return a; }\n#endif\n" MAIN("return pick(y) == y;"),
};

static const Node *find_comparison(const Node *node)
{
    const Node *found = is_binary(node, TOKEN_EQUAL) ? node : NULL;
    FOR_EACH_CHILD(child, node)
        found = found ? found : find_comparison(child);
    return found;
}

typedef struct {
    const World *world;
    const Targets *left, *right;
} Comparison;

static Comparison compare(const char *program)
{
    const Unit *unit = read_program(format_string(&arena, "%s%s", prelude, program), NULL);
    Analysis *file = find_loops(unit, &(AnalysisOptions){.trusts_types = true});
    const World *world = link_files(&arena, &file, 1);
    const Node *node = find_comparison(unit->root);
    return (Comparison){world, targets_of_pointer(world, node->binary.left),
                        targets_of_pointer(world, node->binary.right)};
}

START_TEST(proves_pointers_apart)
{
    const Comparison c = compare(apart[_i]);
    ck_assert_msg(!targets_may_meet(c.world, c.left, c.right), "%s", apart[_i]);
}
END_TEST

START_TEST(sees_that_pointers_may_meet)
{
    const Comparison c = compare(meeting[_i]);
    ck_assert_msg(targets_may_meet(c.world, c.left, c.right), "%s", meeting[_i]);
}
END_TEST

static const char *const only_left_starts[] = {
    MAIN("x = malloc(8); y = x + 1; return x == y;"),
    MAIN("y++; return &x[0] == y;"),
    MAIN("y += argc; return x == y;"),
    MAIN("return x == &y[argc];"),
    MAIN("struct { int n; double d[2]; } s; return x == s.d;"),
    MAIN("return x == (double *)argv;"),
    MAIN("\n#ifdef PAD\ny++;\n#endif\nreturn x == y;"),
};

START_TEST(knows_the_starts_of_objects)
{
    const Comparison c = compare(only_left_starts[_i]);
    ck_assert(targets_are_starts(c.left));
    ck_assert(!targets_are_starts(c.right));
}
END_TEST

START_TEST(lets_a_crowded_set_escape)
{
    Text program = text_new(&arena);
    text_add(&program, "int main(void) { double *x, *y;");
    for (int i = 0; i < 200; i++)
        text_add(&program, i == _i * 99 ? "x = y = malloc(8);" : "x = malloc(8);");
    text_add(&program, "return x == y; }");
    const Comparison c = compare(program.bytes);
    ck_assert(targets_may_meet(c.world, c.left, c.right));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("points-to");
    TCase *tests = add_case(suite);
    tcase_add_loop_test(tests, proves_pointers_apart, 0, COUNT_OF(apart));
    tcase_add_loop_test(tests, sees_that_pointers_may_meet, 0, COUNT_OF(meeting));
    tcase_add_loop_test(tests, knows_the_starts_of_objects, 0, COUNT_OF(only_left_starts));
    tcase_add_loop_test(tests, lets_a_crowded_set_escape, 0, 3);
    return suite;
}
