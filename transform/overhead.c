#include "transform/overhead.h"

#include "transform/simd/simd.h"

#include <math.h>

enum {
    PAYOFF = 4, /* the loop does this many times the overhead, so that even two cores gain */
    ORDER_SCAN_WORK = 2, /* for each entry */
    SET_SCAN_WORK = 4,
    COMBINE_WORK = 2, /* to clear an element, and add it up */
    HUNDREDTHS = 100,
    FEW_THREADS = 2,
    USUAL_THREADS = 8,
    MANY_THREADS = 64,
};

typedef struct {
    Amount amount;
    bool is_per_thread;
    bool is_scan;
} Cost;

typedef VEC(Cost) Costs;

static void multiply_by_count(Arena *arena, Amount *amount, const Poly *first, const Poly *last)
{
    const Poly *count = poly_offset(arena, poly_subtract(arena, last, first), 1);
    int64_t value = 0;
    if (poly_is_constant(poly_fold(arena, count, CONSTANT_DERIVED), &value))
        amount->unit *= value > 0 ? (double)value : 0;
    else if (count)
        amount->factors[amount->count++] = count;
}

/* An unknown length counts as 1. */
static double count_numbers(const Type *type)
{
    const int64_t size = type_size(type);
    return size == UNKNOWN_SIZE       ? 1
           : type->kind == TYPE_ARRAY ? (double)type->length * count_numbers(type->base)
                                      : ceil((double)size / 8);
}

static void add_scan(Arena *arena, const Check *check, Costs *costs)
{
    for (int side = 0; side < 2; side++) {
        const Footprint *table = &check->footprints[side];
        const bool has_rows = check->kind == CHECK_ROWS_APART;
        if (has_rows ? !table->first_row : side > 0)
            continue;
        Amount amount = {.unit = check->kind == CHECK_MONOTONIC ? ORDER_SCAN_WORK : SET_SCAN_WORK};
        multiply_by_count(arena, &amount, has_rows ? table->first_row : table->first,
                          has_rows ? table->last_row : table->last);
        VEC_PUSH(arena, *costs, (Cost){amount, .is_scan = true});
    }
}

static bool is_on_heap(const Option *option, const Copy *copy)
{
    return option->region &&
           option->region->storage.items[copy - option->proof->copies.items].home == HOME_HEAP;
}

/* Threads fill the copies that clauses make all at once, and those are small. */
static void add_copy(Arena *arena, const Option *option, const Copy *copy, Costs *costs)
{
    const Footprint *extent = &copy->extent;
    if (!copy->reduction && !(copy->needs_old_values && is_on_heap(option, copy)))
        return;
    Amount amount = {.unit = copy->reduction ? COMBINE_WORK : 1};
    if (is_variable_copy(copy) || copy->place->outer) {
        amount.unit *= count_numbers(copy->place->type);
    } else {
        amount.unit *= count_numbers(footprint_element(*extent));
        multiply_by_count(arena, &amount, extent->first, extent->last);
        multiply_by_count(arena, &amount, extent->first_row, extent->last_row);
    }
    VEC_PUSH(arena, *costs, (Cost){amount, .is_per_thread = true});
}

static void drop_factor(Amount *amount, int position)
{
    amount->factors[position] = amount->factors[--amount->count];
}

/* n - 2 rows of work against n rows of scanning: near enough the same. */
static void cancel_factors(Margin *margin)
{
    int64_t gap = 0;
    for (int i = margin->cost.count - 1; i >= 0; i--)
        for (int j = 0; j < margin->work.count; j++)
            if (poly_differ_by_constant(margin->cost.factors[i], margin->work.factors[j], &gap)) {
                drop_factor(&margin->cost, i);
                drop_factor(&margin->work, j);
                break;
            }
}

static bool same_factors(const Amount *a, const Amount *b)
{
    for (int i = 0; i < a->count && a->count == b->count; i++)
        if (!poly_equal(a->factors[i], b->factors[i]))
            return false;
    return a->count == b->count;
}

bool demand_margin(Option *option, Margin margin)
{
    cancel_factors(&margin);
    if (margin.work.unit == 0)
        return false;
    margin.cost.unit /= margin.work.unit;
    margin.work.unit = 1;
    if (!margin.cost.count) {
        if (margin.cost.unit * (margin.is_per_thread ? MANY_THREADS : 1) <= 1)
            return true;
        if (!margin.work.count && margin.cost.unit * (margin.is_per_thread ? FEW_THREADS : 1) > 1)
            return false;
    }
    margin.cost.unit = rounded_up(margin.cost.unit * HUNDREDTHS) / HUNDREDTHS;
    if (!margin.cost.count && !margin.is_per_thread)
        margin.cost.unit = ceil(margin.cost.unit);
    for (int i = 0; i < margin.work.count; i++)
        if (!guard_admit(&option->guard, margin.work.factors[i]))
            return false;
    VEC_PUSH(option->guard.arena, option->margins, margin);
    return true;
}

/* Costs that grow alike become one. */
static Costs add_up(Arena *arena, const Costs *costs)
{
    Costs sums = {0};
    FOR_EACH(const Cost, cost, *costs) {
        size_t at = 0;
        while (at < sums.count && (sums.items[at].is_per_thread != cost->is_per_thread ||
                                   !same_factors(&sums.items[at].amount, &cost->amount)))
            at++;
        if (at == sums.count)
            VEC_PUSH(arena, sums, *cost);
        else
            sums.items[at].amount.unit += cost->amount.unit;
    }
    return sums;
}

const char *weigh_overhead(const Sites *sites, const Site *site, Option *option)
{
    Arena *arena = sites->analysis->arena;
    if (sites->min_work == 0)
        return NULL;
    Costs costs = {0};
    FOR_EACH(const Check, check, option->guard.checks)
        if (check_scans(check))
            add_scan(arena, check, &costs);
    if (option->proof)
        FOR_EACH(const Copy, copy, option->proof->copies)
            add_copy(arena, option, copy, &costs);

    const Costs sums = add_up(arena, &costs);
    FOR_EACH(const Cost, cost, sums) {
        Margin margin = {estimate_work(site->loop->body->range, true, &option->guard), cost->amount,
                         cost->is_per_thread};
        margin.cost.unit *= PAYOFF;
        if (!cost->amount.count) {
            option->overhead += cost->amount.unit * (cost->is_per_thread ? USUAL_THREADS : 1);
            /* The threshold already asks for more. */
            if (margin.cost.unit * (cost->is_per_thread ? MANY_THREADS : 1) <=
                (double)sites->min_work)
                continue;
        }
        margin.work.unit /= (double)gain_from_vectors(sites, site->loop->body->range);
        if (!demand_margin(option, margin))
            return cost->is_scan
                       ? "checking its table beforehand would take about as long as it does"
                       : "making each thread's copies would take about as long as it does";
    }
    return NULL;
}

static void add_factors(Text *out, const Amount *amount)
{
    const bool is_product = out->length || amount->count > 1;
    for (int i = 0; i < amount->count; i++) {
        text_separate(out, " * ");
        text_format(out, is_product && amount->factors[i]->count > 1 ? "(%s)" : "%s",
                    poly_text(out->arena, amount->factors[i]));
    }
}

const char *margin_text(Arena *arena, const Margin *margin)
{
    Text work = text_new(arena), cost = text_new(arena);
    add_factors(&work, &margin->work);
    text_format(&cost, "%.9g", margin->cost.unit);
    add_factors(&cost, &margin->cost);
    return format_string(arena, "%s >= %s%s", work.length ? work.bytes : "1", cost.bytes,
                         margin->is_per_thread ? " * threads" : "");
}
