#include "driver/verify/prices.h"

#include "driver/files/words.h"
#include "driver/trial/options.h"

static void read_offer(Context *context, const Words *words, Offers *offers)
{
    int64_t cores = 0;
    double price = 0;
    if (words->count != 3)
        diag_error(&context->diags, words->items[0].span,
                   "expected a machine's name, its cores and the price of an hour");
    else if (!read_whole_number(words->items[1].text, 1, MAX_THREADS, &cores))
        diag_error(&context->diags, words->items[1].span, "expected from 1 to %d cores",
                   MAX_THREADS);
    else if (!read_real_number(words->items[2].text, 0, 1e12, &price))
        diag_error(&context->diags, words->items[2].span, "expected a price, with no currency");
    else
        VEC_PUSH(context->arena, *offers,
                 (Offer){quoted_word(context->arena, words->items[0].text), (int)cores, price});
}

bool prices_read(Context *context, const char *path, Offers *offers)
{
    *offers = (Offers){0};
    const Source *source = path ? context_read(context, path, (Span){0}) : NULL;
    for (unsigned line = 1; source && line <= source->line_starts.count; line++) {
        const Words words = words_of_line(context->arena, source, line);
        if (words.count)
            read_offer(context, &words, offers);
    }
    if (source && !offers->count)
        diag_error(&context->diags, (Span){0}, "'%s' lists no machine", path);
    return !context->diags.failed;
}
