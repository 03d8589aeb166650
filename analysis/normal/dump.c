/* Prints each nest's normal form, or why it has none, for --dump=normal. */
#include "analysis/dump.h"

#include "analysis/normal/separable.h"
#include "ast/print.h"

static void add_indices(Text *out, const NormalNest *nest, const Range *range)
{
    Arena *arena = out->arena;
    if (range->parent)
        add_indices(out, nest, range->parent);
    text_format(out, "%s %s in %s .. %s", range->parent ? "," : "    for",
                normal_index(nest, range)->name->text,
                poly_text(arena, range->counts_up ? range->low : range->high),
                poly_text(arena, range->counts_up ? range->high : range->low));
}

static void dump_nest(Text *out, Analysis *analysis, const NormalNest *nest)
{
    Proof *proof = prove_separable(analysis, nest, NULL, false);
    guard_simplify(&proof->guard);
    if (proof->reason)
        text_format(out, "cannot run in this form: %s\n", proof->reason);
    else
        text_format(out, "%s%s%s\n", nest->keeps_bits ? "the same bits" : "may round differently",
                    proof->guard.checks.count ? ", if " : "", guard_text(&proof->guard));
    FOR_EACH(const NormalStatement, statement, nest->statements) {
        add_indices(out, nest, statement->range);
        text_add(out, ":\n        ");
        print_as_written(out, analysis->unit, statement->target, "");
        text_format(out, " %s ", token_spelling(statement->op));
        print_as_written(out, analysis->unit, statement->value, "");
        text_add_char(out, '\n');
    }
}

static void dump_from(Text *out, Analysis *analysis, const Loop *loop)
{
    const NormalNest *nest = normalize_nest(analysis, loop);
    dump_loop_label(out, analysis, loop);
    if (nest) {
        dump_nest(out, analysis, nest);
        return;
    }
    text_format(out, "no normal form: %s\n", why_no_normal_form(analysis, loop));
    FOR_EACH(Loop *const, inner, loop->children)
        dump_from(out, analysis, *inner);
}

void dump_normal_forms(Text *out, Analysis *analysis)
{
    FOR_EACH(Loop *const, loop, analysis->loops)
        if (!(*loop)->parent)
            dump_from(out, analysis, *loop);
}
