/* dump.c - The assertions that hold for each function and loop, as text. */
#include "analysis/dump.h"
#include "analysis/assertions/placement.h"
#include "analysis/loops/loop.h"

#include <inttypes.h>

static void dump_sum(Text *out, const AssumedSum *sum)
{
    text_add(out, "        0 <=");
    FOR_EACH(const AssumedTerm, term, *sum) {
        text_format(out, " %+" PRId64, term->coefficient);
        FOR_EACH(const char *const, factor, term->factors)
            text_format(out, " * %s", *factor);
    }
    text_add(out, sum->count ? "\n" : " 0\n");
}

static void dump_assertion(Text *out, const Analysis *file, const Assertion *assertion)
{
    text_format(out, "    %s, from line %u", assertion->text,
                source_locate(&file->unit->context->sources, assertion->span.begin).line);
    FOR_EACH(const char *const, operand, assertion->operands)
        text_format(out, "%s%s", operand == assertion->operands.items ? ": " : " ", *operand);
    text_add_char(out, '\n');
    FOR_EACH(const AssumedSum, sum, assertion->sums)
        dump_sum(out, sum);
}

void dump_assertions(Text *out, const Analysis *file)
{
    FOR_EACH(Symbol *const, symbol, file->unit->symbols)
        if ((*symbol)->kind == SYMBOL_FUNCTION && purity_in_file(file, *symbol))
            text_format(out, "%s: pure\n", (*symbol)->name->text);
    FOR_EACH(Loop *const, loop, file->loops) {
        dump_loop_label(out, file, *loop);
        text_format(out, "%zu in force\n", (*loop)->assertions.count);
        FOR_EACH(const Assertion *const, assertion, (*loop)->assertions)
            dump_assertion(out, file, *assertion);
    }
}
