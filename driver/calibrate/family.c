#include "driver/calibrate/family.h"

#include "driver/calibrate/formula.h"
#include "emitter/prologue/template.h"
#include "support/algorithms/spelling.h"
#include "support/embedded.h"
#include "support/hash.h"

#include <string.h>

static const struct {
    const char *name;
    int rank;
    bool is_held_out;
} families[] = {
#define FAMILY(name, rank, is_held_out, elements) {#name, rank, is_held_out},
#include "driver/calibrate/families.def"
#undef FAMILY
};

const char *family_name(Family family)
{
    return families[family].name;
}

Family family_named(const char *name)
{
    Family family = 0;
    while (family < FAMILY_COUNT && strcmp(families[family].name, name) != 0)
        family++;
    return family;
}

int family_rank(Family family)
{
    return families[family].rank;
}

FamilySet usually_held_out(void)
{
    FamilySet set;
    for (Family family = 0; family < FAMILY_COUNT; family++)
        set.has[family] = families[family].is_held_out;
    return set;
}

static const char *list_families(Arena *arena)
{
    Text names = text_new(arena);
    for (Family family = 0; family < FAMILY_COUNT; family++) {
        text_separate(&names, ", ");
        text_add(&names, family_name(family));
    }
    return names.bytes;
}

bool family_set_read(Context *context, const char *option, const char *list, FamilySet *set)
{
    for (Family family = 0; family < FAMILY_COUNT; family++)
        set->has[family] = strcmp(list, "all") == 0;
    for (const char *rest = is_one_of(list, "all none") ? NULL : list; rest;) {
        const size_t length = strcspn(rest, ",");
        const char *name = arena_string(context->arena, rest, length);
        const Family family = family_named(name);
        if (family == FAMILY_COUNT) {
            Suggestion suggestion = {.typed = name};
            for (Family known = 0; known < FAMILY_COUNT; known++)
                suggestion_offer(&suggestion, family_name(known));
            diag_error(&context->diags, (Span){0}, "%s: there is no family '%s', but only %s%s",
                       option, name, list_families(context->arena),
                       suggestion_hint(context->arena, &suggestion));
            return false;
        }
        set->has[family] = true;
        rest = rest[length] ? rest + length + 1 : NULL;
    }
    return true;
}

/* A template names the terms of its formulas P, Q, R and so on. */
static int count_terms(Arena *arena, const char *template)
{
    int count = 0;
    while (strstr(template, format_string(arena, "#define %c ", FIRST_TERM + count)))
        count++;
    return count;
}

static int side_of(int width)
{
    return 2 + width % 3;
}

TestKernel make_kernel(Arena *arena, Family family, int number, uint64_t seed)
{
    static const int widths[] = {2, 3, 3, 4, 5, 7, 9, 16};
    const char *label = format_string(arena, "%s %d", family_name(family), number);
    Random random = {hash_bytes(EMPTY_HASH ^ seed, label, strlen(label))};
    const char *template =
        embedded_text(format_string(arena, "calibration/families/%s.c", family_name(family)));
    const bool is_single = random_below(&random, 3) == 0;
    const char *suffix = is_single ? "f" : "";
    const int width = widths[random_below(&random, COUNT_OF(widths))];
    const int terms = count_terms(arena, template);
    const char *first = random_formula(arena, &random, terms, suffix);
    const char *second = random_formula(arena, &random, terms, suffix);
    const char *real = is_single ? "float" : "double";
    const Hole holes[] = {{"HOLE_REAL", real},
                          {"HOLE_WIDTH", format_string(arena, "%d", width)},
                          {"HOLE_SIDE", format_string(arena, "%d", side_of(width))},
                          {"HOLE_FORMULA", first},
                          {"HOLE_SECOND", second},
                          {"HOLE_SQRT", format_string(arena, "sqrt%s", suffix)},
                          {"HOLE_EXP", format_string(arena, "exp%s", suffix)},
                          {"HOLE_LOG", format_string(arena, "log%s", suffix)},
                          {0}};
    Text text = text_new(arena);
    template_fill(&text, embedded_text("calibration/preamble.c"), holes);
    template_fill(&text, template, holes);
    return (TestKernel){family, number, real, width, text.bytes, random};
}

double elements_needed(const TestKernel *kernel, const int *sizes)
{
    const double n = sizes[0], m = sizes[1], k = sizes[2], w = kernel->width,
                 side = side_of(kernel->width);
    const double counts[] = {
#define FAMILY(name, rank, is_held_out, elements) elements,
#include "driver/calibrate/families.def"
#undef FAMILY
    };
    return counts[kernel->family];
}
