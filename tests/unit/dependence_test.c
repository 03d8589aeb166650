/* Random affine nests, two deep, go through the whole analysis. Running their subscripts tells
 * which iterations really meet. No proof may be wrong, and nearly every true one must be found. */
#include "analysis/proof.h"
#include "support/random.h"
#include "tests/unit/parser_fixture.h"

enum { OUTER, INNER, LEVELS };
enum { RANK = 2, REFERENCES = 3, CENTRE = 100, MAX_POINTS = 16 * 32, TRIALS = 1500 };

typedef struct {
    int per[LEVELS], constant;
} Affine;

/* for (index = first; index <= last; index += step), or >= for a negative step */
typedef struct {
    Affine first, last;
    int step;
} Bounds;

/* a[..][..] = a[..][..] + a[..][..] */
typedef struct {
    Bounds loops[LEVELS];
    Affine subscripts[REFERENCES][RANK];
} Nest;

typedef struct {
    int at[LEVELS];
} Point;

/* Which pairs of iterations touch one element, one of them writing it? */
typedef struct {
    bool across_rows, within_a_row;
    bool backwards; /* the later row's comes earlier in the inner loop */
} Meetings;

typedef struct {
    int true_claims, found;
} Score;

static int between(Random *random, int low, int high)
{
    return low + (int)random_below(random, (size_t)high - (size_t)low + 1);
}

static Bounds random_bounds(Random *random, bool may_slant)
{
    Affine low = {.constant = between(random, -2, 2)}, high = {.constant = between(random, 4, 8)};
    if (may_slant && between(random, 0, 3) == 0)
        (between(random, 0, 1) ? &low : &high)->per[OUTER] = 1;
    const int step = between(random, 0, 3) ? 1 : between(random, 2, 3);
    return between(random, 0, 3) ? (Bounds){low, high, step} : (Bounds){high, low, -step};
}

/* Reads are often shifts of the write, as in stencils. */
static Nest random_nest(Random *random)
{
    Nest nest = {0};
    for (int level = OUTER; level < LEVELS; level++)
        nest.loops[level] = random_bounds(random, level == INNER);
    const bool is_plain = between(random, 0, 1);
    for (int r = 0; r < REFERENCES; r++) {
        const bool is_shift = r > 0 && between(random, 0, 3) > 0;
        for (int d = 0; d < RANK; d++) {
            Affine *subscript = &nest.subscripts[r][d];
            for (int level = OUTER; level < LEVELS; level++)
                subscript->per[level] = is_shift             ? nest.subscripts[0][d].per[level]
                                        : is_plain && r == 0 ? level == d
                                                             : between(random, -3, 3);
            subscript->constant = CENTRE + (between(random, 0, 1) ? between(random, -3, 3) : 0);
        }
    }
    return nest;
}

static const char *affine_text(Affine affine)
{
    Text text = text_new(&arena);
    text_format(&text, "%d", affine.constant);
    for (int level = OUTER; level < LEVELS; level++)
        if (affine.per[level])
            text_format(&text, " + %d * %c", affine.per[level], 'i' + level);
    return text.bytes;
}

static const char *nest_text(const Nest *nest)
{
    Text text = text_new(&arena);
    text_format(&text, "double a[%d][%d];\nvoid f(void)\n{\n", 2 * CENTRE, 2 * CENTRE);
    for (int level = OUTER; level < LEVELS; level++) {
        const Bounds *loop = &nest->loops[level];
        const char index = (char)('i' + level);
        text_format(&text, "for (int %c = %s; %c %s %s; %c += %d)\n", index,
                    affine_text(loop->first), index,
                    loop->step > 0 ? "<=" : ">=", affine_text(loop->last), index, loop->step);
    }
    static const char *const after[REFERENCES] = {" = 1 / ", " + 1 / ", ";\n}\n"};
    for (int r = 0; r < REFERENCES; r++)
        text_format(&text, "a[%s][%s]%s", affine_text(nest->subscripts[r][0]),
                    affine_text(nest->subscripts[r][1]), after[r]);
    return text.bytes;
}

static int value_at(Affine affine, Point point)
{
    return affine.constant + affine.per[OUTER] * point.at[OUTER] +
           affine.per[INNER] * point.at[INNER];
}

static bool goes_on(const Nest *nest, int level, Point point)
{
    const Bounds *loop = &nest->loops[level];
    return (value_at(loop->last, point) - point.at[level]) * loop->step >= 0;
}

/* In the order in which they run. */
static int list_iterations(const Nest *nest, Point *points)
{
    const Bounds *outer = &nest->loops[OUTER], *inner = &nest->loops[INNER];
    int count = 0;
    for (Point p = {{outer->first.constant}}; goes_on(nest, OUTER, p); p.at[OUTER] += outer->step)
        for (p.at[INNER] = value_at(inner->first, p); goes_on(nest, INNER, p);
             p.at[INNER] += inner->step)
            points[count++] = p;
    return count;
}

static bool writes_what_it_touches(const Nest *nest, Point writer, Point other)
{
    const Affine *write = nest->subscripts[0];
    for (int r = 0; r < REFERENCES; r++)
        if (value_at(write[0], writer) == value_at(nest->subscripts[r][0], other) &&
            value_at(write[1], writer) == value_at(nest->subscripts[r][1], other))
            return true;
    return false;
}

static Meetings enumerate(const Nest *nest)
{
    Point points[MAX_POINTS];
    const int count = list_iterations(nest, points);
    Meetings meetings = {0};
    for (const Point *late = points; late < points + count; late++)
        for (const Point *early = points; early < late; early++) {
            if (!writes_what_it_touches(nest, *early, *late) &&
                !writes_what_it_touches(nest, *late, *early))
                continue;
            const bool same_row = early->at[OUTER] == late->at[OUTER];
            meetings.within_a_row |= same_row;
            meetings.across_rows |= !same_row;
            meetings.backwards |=
                (late->at[INNER] - early->at[INNER]) * nest->loops[INNER].step < 0;
        }
    return meetings;
}

static const Analysis *analyse(const char *program)
{
    Analysis *analysis = find_loops(read_program(program, NULL), &(AnalysisOptions){0});
    find_calls(&arena, &analysis, 1);
    collect_accesses(analysis);
    find_dependences(analysis);
    return analysis;
}

/* A proof that needs a check or a copy does not claim that no iterations meet. */
static void judge(Score *score, const Proof *proof, bool is_true, const char *program)
{
    const bool is_claimed = proof && proof->verdict == VERDICT_INDEPENDENT && !proof->copies.count;
    ck_assert_msg(is_true || !is_claimed, "a wrong proof for:\n%s", program);
    score->true_claims += is_true;
    score->found += is_claimed;
}

static void require_percentage(Score score, int percentage, const char *what)
{
    ck_assert_msg(score.true_claims >= TRIALS / 20 &&
                      100 * score.found >= percentage * score.true_claims,
                  "%s: found %d of %d", what, score.found, score.true_claims);
}

START_TEST(proofs_agree_with_enumeration)
{
    Random random = {1};
    Score outer_loops = {0}, inner_loops = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        const Nest nest = random_nest(&random);
        const Meetings meetings = enumerate(&nest);
        const char *program = nest_text(&nest);
        const Analysis *analysis = analyse(program);
        const Loop *outer = analysis->loops.items[OUTER], *inner = analysis->loops.items[INNER];
        judge(&outer_loops, outer->proof, !meetings.across_rows, program);
        judge(&inner_loops, inner->proof, !meetings.within_a_row, program);
        free_arena();
    }
    require_percentage(outer_loops, 98, "outer loops");
    require_percentage(inner_loops, 90, "inner loops");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("dependence");
    TCase *tests = add_case(suite);
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, proofs_agree_with_enumeration);
    return suite;
}
