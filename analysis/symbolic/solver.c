/* Equations are removed exactly, by Euclid's algorithm on their columns. Inequalities are then
 * projected one unknown at a time (Fourier-Motzkin), each being rounded to the integers, as in the
 * "real shadow" of Pugh's Omega test. */
#include "analysis/symbolic/solver.h"

#include "support/checked.h"

#include <assert.h>

enum { MAX_COLUMNS = 32, MAX_ROWS = 192 };

typedef enum { UNDECIDED, IMPOSSIBLE, TOO_HARD } Progress;

/* at[0] + at[1]*x1 + at[2]*x2 + ... is zero, or is not negative. */
typedef struct {
    int64_t at[MAX_COLUMNS];
    bool is_equation;
} Row;

typedef struct {
    int row_count, column_count;
    const Term *unknowns[MAX_COLUMNS];
    Row rows[MAX_ROWS];
} Matrix;

static bool add_multiple(int64_t *sum, int64_t value, int64_t factor)
{
    int64_t product = 0;
    return checked_multiply(value, factor, &product) && checked_add(*sum, product, sum);
}

static void remove_row(Matrix *matrix, int row)
{
    matrix->rows[row] = matrix->rows[--matrix->row_count];
}

/* Divides a row by its coefficients' gcd. This is where integers differ from reals: 2x = 1 has no
 * solution, and 2x >= 1 becomes x >= 1. A row with no unknowns is checked and dropped. */
static Progress normalize(Matrix *matrix, int index)
{
    Row *row = &matrix->rows[index];
    int64_t divisor = 0;
    for (int c = 1; c < matrix->column_count && divisor != 1; c++)
        divisor = greatest_common_divisor(divisor, row->at[c]);
    if (divisor == 0) {
        const bool holds = row->is_equation ? row->at[0] == 0 : row->at[0] >= 0;
        remove_row(matrix, index);
        return holds ? UNDECIDED : IMPOSSIBLE;
    }
    if (row->is_equation && row->at[0] % divisor)
        return IMPOSSIBLE;
    for (int c = 0; c < matrix->column_count && divisor > 1; c++)
        row->at[c] = floor_divide(row->at[c], divisor);
    return UNDECIDED;
}

static Progress normalize_all(Matrix *matrix)
{
    for (int r = matrix->row_count - 1; r >= 0; r--)
        if (normalize(matrix, r) == IMPOSSIBLE)
            return IMPOSSIBLE;
    return UNDECIDED;
}

static bool are_parallel(const Matrix *matrix, const Row *a, const Row *b, int64_t sign)
{
    for (int c = 1; c < matrix->column_count; c++)
        if (a->at[c] != sign * b->at[c])
            return false;
    return true;
}

/* Of x >= 1 and x >= 3 only the second is kept, or the rows would multiply. And x >= 3 with x <= 3
 * is an equation, which can be removed exactly. */
static Progress merge_parallel_rows(Matrix *matrix)
{
    uint64_t hashes[MAX_ROWS];
    for (int r = 0; r < matrix->row_count; r++) {
        hashes[r] = 0;
        for (int c = 1; c < matrix->column_count; c++)
            hashes[r] = hashes[r] * 1000003 + (uint64_t)matrix->rows[r].at[c];
    }
    for (int r = matrix->row_count - 1; r > 0; r--)
        for (int earlier = 0; earlier < r; earlier++) {
            Row *kept = &matrix->rows[earlier];
            const Row *row = &matrix->rows[r];
            if (hashes[earlier] == hashes[r] && are_parallel(matrix, kept, row, 1)) {
                kept->at[0] = row->at[0] < kept->at[0] ? row->at[0] : kept->at[0];
                hashes[r] = hashes[matrix->row_count - 1];
                remove_row(matrix, r);
                break;
            }
        }
    for (int r = 1; r < matrix->row_count; r++)
        for (int earlier = 0; earlier < r; earlier++) {
            Row *a = &matrix->rows[earlier];
            const Row *b = &matrix->rows[r];
            if (hashes[earlier] != -hashes[r] || !are_parallel(matrix, a, b, -1))
                continue;
            if (a->at[0] < -b->at[0])
                return IMPOSSIBLE;
            a->is_equation |= a->at[0] == -b->at[0];
        }
    return UNDECIDED;
}

/* With p the unknown of the least coefficient, the change of variable p -> p - q*x keeps the
 * integer solutions and shrinks the coefficient of x. In the end p stands alone, with coefficient
 * 1 or -1; the last change of variable, by the constant, then leaves p = 0. */
static Progress reduce_equation(Matrix *matrix, const Row *equation)
{
    int pivot = 0;
    for (int c = 1; c < matrix->column_count; c++)
        if (equation->at[c] &&
            (!pivot || magnitude(equation->at[c]) < magnitude(equation->at[pivot])))
            pivot = c;
    const int64_t least = equation->at[pivot];
    assert(least != 0); /* normalize() has dropped the rows with no unknowns */
    for (int c = 0; c < matrix->column_count; c++) {
        const int64_t quotient = c == pivot ? 0 : equation->at[c] / least;
        for (int r = 0; r < matrix->row_count && quotient; r++)
            if (!add_multiple(&matrix->rows[r].at[c], matrix->rows[r].at[pivot], -quotient))
                return TOO_HARD;
    }
    if (magnitude(least) == 1)
        for (int r = 0; r < matrix->row_count; r++)
            matrix->rows[r].at[pivot] = 0;
    return UNDECIDED;
}

/* The unknown whose projection makes the fewest rows; 0 if none is left. A projection is exact if
 * all the coefficients on one side are 1, and such an unknown goes first: the rounding that follows
 * often settles what the others would have blurred. */
static int cheapest_column(const Matrix *matrix)
{
    int best = 0, best_cost = 0;
    for (int c = 1; c < matrix->column_count; c++) {
        int lower = 0, upper = 0;
        bool has_steep_lower = false, has_steep_upper = false;
        for (int r = 0; r < matrix->row_count; r++) {
            const int64_t slope = matrix->rows[r].at[c];
            lower += slope > 0;
            upper += slope < 0;
            has_steep_lower |= slope > 1;
            has_steep_upper |= slope < -1;
        }
        const int cost = lower * upper + (has_steep_lower && has_steep_upper ? MAX_ROWS / 2 : 0);
        if (lower + upper && (!best || cost < best_cost)) {
            best = c;
            best_cost = cost;
        }
    }
    return best;
}

/* An x between all its lower and upper bounds exists only if each lower is below each upper. */
static Progress project(Matrix *matrix, int column)
{
    const int old_count = matrix->row_count;
    for (const Row *lower = matrix->rows; lower < matrix->rows + old_count; lower++)
        for (const Row *upper = matrix->rows; upper < matrix->rows + old_count; upper++) {
            if (lower->at[column] <= 0 || upper->at[column] >= 0)
                continue;
            if (matrix->row_count == MAX_ROWS)
                return TOO_HARD;
            Row *row = &matrix->rows[matrix->row_count++];
            *row = (Row){0};
            for (int c = 0; c < matrix->column_count; c++)
                if (!add_multiple(&row->at[c], lower->at[c], -upper->at[column]) ||
                    !add_multiple(&row->at[c], upper->at[c], lower->at[column]))
                    return TOO_HARD;
        }
    for (int r = old_count - 1; r >= 0; r--)
        if (matrix->rows[r].at[column])
            remove_row(matrix, r);
    return UNDECIDED;
}

static const Row *first_equation(const Matrix *matrix)
{
    for (int r = 0; r < matrix->row_count; r++)
        if (matrix->rows[r].is_equation)
            return &matrix->rows[r];
    return NULL;
}

/* MAX_COLUMNS if there is no room. */
static int column_of(Matrix *matrix, const Term *term)
{
    if (term->degree == 0)
        return 0;
    int column = 1;
    while (column < matrix->column_count && !term_same_atoms(matrix->unknowns[column], term))
        column++;
    if (column == matrix->column_count && column < MAX_COLUMNS)
        matrix->unknowns[matrix->column_count++] = term;
    return column;
}

static bool add_row(Matrix *matrix, Constraint constraint)
{
    if (matrix->row_count == MAX_ROWS)
        return false;
    Row *row = &matrix->rows[matrix->row_count++];
    *row = (Row){.is_equation = constraint.is_equation};
    for (int t = 0; t < constraint.poly->count; t++) {
        const int column = column_of(matrix, &constraint.poly->terms[t]);
        if (column == MAX_COLUMNS)
            return false;
        row->at[column] = constraint.poly->terms[t].coefficient;
    }
    return true;
}

static bool fill(Matrix *matrix, const System *system, const Poly *not_negative)
{
    matrix->row_count = 0;
    matrix->column_count = 1;
    FOR_EACH(const Constraint, constraint, system->constraints)
        if (!add_row(matrix, *constraint))
            return false;
    return !not_negative || add_row(matrix, (Constraint){not_negative, false});
}

/* `not_negative` is one more constraint, or NULL. */
static bool may_hold_with(const System *system, const Poly *not_negative)
{
    Matrix matrix;
    Progress progress = fill(&matrix, system, not_negative) ? normalize_all(&matrix) : TOO_HARD;
    while (progress == UNDECIDED && matrix.row_count) {
        if (!first_equation(&matrix) && merge_parallel_rows(&matrix) == IMPOSSIBLE)
            return false;
        const Row *equation = first_equation(&matrix);
        progress = equation ? reduce_equation(&matrix, equation)
                            : project(&matrix, cheapest_column(&matrix));
        if (progress == UNDECIDED)
            progress = normalize_all(&matrix);
    }
    return progress != IMPOSSIBLE;
}

static void add(System *system, const Poly *poly, bool is_equation)
{
    poly = poly_fold(system->arena, poly, system->trusted);
    if (poly)
        VEC_PUSH(system->arena, system->constraints, (Constraint){poly, is_equation});
}

void system_add_not_negative(System *system, const Poly *poly)
{
    add(system, poly, false);
}

void system_add_zero(System *system, const Poly *poly)
{
    add(system, poly, true);
}

bool system_may_hold(const System *system)
{
    return may_hold_with(system, NULL);
}

bool system_allows(const System *system, const Poly *poly)
{
    return may_hold_with(system, poly_fold(system->arena, poly, system->trusted));
}

bool system_implies(const System *system, const Poly *poly)
{
    Arena *arena = system->arena;
    return poly && !system_allows(system, poly_offset(arena, poly_scale(arena, poly, -1), -1));
}

bool system_fixes(const System *system, const Poly *poly, int64_t *value)
{
    enum { LIMIT = 1 << 20 };
    Arena *arena = system->arena;
    int64_t low = -LIMIT, high = LIMIT; /* the greatest value that it may reach lies between them */
    while (low < high) {
        const int64_t middle = low + (high - low + 1) / 2;
        if (system_allows(system, poly_offset(arena, poly, -middle)))
            low = middle;
        else
            high = middle - 1;
    }
    *value = low;
    return magnitude(low) < LIMIT && system_implies(system, poly_offset(arena, poly, -low));
}
