/* Random affine nests, two deep, go through the whole analysis. Running their subscripts tells
 * which iterations really meet. No proof may be wrong, and nearly every true one must be found. */
#include "analysis/memory/direction.h"
#include "analysis/proof.h"
#include "support/algorithms/random.h"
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

static bool is_same_element(const Nest *nest, int first, Point at_first, int second,
                            Point at_second)
{
    for (int d = 0; d < RANK; d++)
        if (value_at(nest->subscripts[first][d], at_first) !=
            value_at(nest->subscripts[second][d], at_second))
            return false;
    return true;
}

static bool writes_what_it_touches(const Nest *nest, Point writer, Point other)
{
    for (int r = 0; r < REFERENCES; r++)
        if (is_same_element(nest, 0, writer, r, other))
            return true;
    return false;
}

/* How far the second is ahead, in the direction in which that loop runs. */
static int lead(const Nest *nest, int level, Point first, Point second)
{
    return (second.at[level] - first.at[level]) * (nest->loops[level].step > 0 ? 1 : -1);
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
            meetings.backwards |= lead(nest, INNER, *early, *late) < 0;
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
    Score outer_loops = {0}, inner_loops = {0}, pipelines = {0}, collapses = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        const Nest nest = random_nest(&random);
        const Meetings meetings = enumerate(&nest);
        const char *program = nest_text(&nest);
        const Analysis *analysis = analyse(program);
        const Loop *outer = analysis->loops.items[OUTER], *inner = analysis->loops.items[INNER];
        judge(&outer_loops, outer->proof, !meetings.across_rows, program);
        judge(&inner_loops, inner->proof, !meetings.within_a_row, program);
        /* These are looked for only in a rectangle, and where they could be of use. */
        const Bounds *columns = &nest.loops[INNER];
        const bool is_rectangle = !columns->first.per[OUTER] && !columns->last.per[OUTER];
        if (outer->pipeline || (is_rectangle && !is_parallel(outer->proof)))
            judge(&pipelines, outer->pipeline, !meetings.backwards, program);
        if (outer->collapsed || is_rectangle)
            judge(&collapses, outer->collapsed, !meetings.across_rows && !meetings.within_a_row,
                  program);
        free_arena();
    }
    require_percentage(pipelines, 95, "pipelines");
    require_percentage(collapses, 95, "collapsed nests");
    require_percentage(outer_loops, 98, "outer loops");
    require_percentage(inner_loops, 90, "inner loops");
}
END_TEST

/* False if the sink never touches, in a later row, what the source did. */
static bool measure(const Nest *nest, int source, int sink, Direction *directions)
{
    Point points[MAX_POINTS];
    const int count = list_iterations(nest, points);
    bool is_found = false;
    for (const Point *late = points; late < points + count; late++)
        for (const Point *early = points; early->at[OUTER] != late->at[OUTER]; early++) {
            if (!is_same_element(nest, source, *early, sink, *late))
                continue;
            for (int level = OUTER; level < LEVELS; level++) {
                Direction *seen = &directions[level];
                const int distance = lead(nest, level, *early, *late);
                *seen = (Direction){
                    seen->may_be_later || distance > 0, seen->may_be_same || distance == 0,
                    seen->may_be_earlier || distance < 0,
                    !is_found || (seen->has_distance && seen->distance == distance), distance};
            }
            is_found = true;
        }
    return is_found;
}

static bool allows(Direction claim, Direction truth)
{
    return claim.may_be_later >= truth.may_be_later && claim.may_be_same >= truth.may_be_same &&
           claim.may_be_earlier >= truth.may_be_earlier &&
           (!claim.has_distance || (truth.has_distance && claim.distance == truth.distance));
}

/* Each reference follows one more division than the last. */
static int reference_of(const Unit *unit, const Access *access)
{
    int divisions = 0;
    for (TokenIndex at = 0; at < access->node->tokens.begin; at++)
        divisions += unit->input->tokens.items[at].kind == TOKEN_SLASH;
    return divisions;
}

static void judge_directions(Score *score, const Nest *nest, const Unit *unit, Dependence claim)
{
    Direction truth[LEVELS] = {0};
    if (!measure(nest, reference_of(unit, claim.source), reference_of(unit, claim.sink), truth))
        return;
    ck_assert_msg(claim.loops.count == LEVELS, "no directions for:\n%s", nest_text(nest));
    for (int level = OUTER; level < LEVELS; level++) {
        ck_assert_msg(allows(claim.loops.items[level], truth[level]), "not %s:\n%s",
                      dependence_text(&arena, &claim), nest_text(nest));
        score->true_claims++;
        score->found += allows(truth[level], claim.loops.items[level]);
    }
}

/* These are what --dump=deps prints. */
START_TEST(directions_and_distances_agree_with_enumeration)
{
    Random random = {2};
    Score directions = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        const Nest nest = random_nest(&random);
        const Analysis *analysis = analyse(nest_text(&nest));
        const Body *body = analysis->loops.items[OUTER]->body;
        FOR_EACH(const Access, write, body->accesses)
            FOR_EACH(const Access, other, body->accesses)
                if (write->writes)
                    judge_directions(&directions, &nest, analysis->unit,
                                     describe_dependence(&arena, write, other));
        free_arena();
    }
    require_percentage(directions, 95, "directions");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("dependence");
    TCase *tests = add_case(suite);
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, proofs_agree_with_enumeration);
    tcase_add_test(tests, directions_and_distances_agree_with_enumeration);
    return suite;
}
