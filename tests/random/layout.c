#include "tests/random/layout.h"

#include <string.h>

static const char accumulator_marks[] =
    "SUM PRODUCT MIN MAX ALL ANY FLAG BIT_AND BIT_OR BIT_XOR COMPANION";

typedef struct {
    Text *out;
    bool is_twin;
    int blocks;          /* that are open */
    bool wants_new_line; /* before the next token */
} Layout;

/* The first of the `stops` that is not within brackets. */
static const char *find_outside(const char *at, const char *stops)
{
    for (int depth = 0; *at && (depth > 0 || !strchr(stops, *at)); at++)
        depth += (strchr("({", *at) != NULL) - (strchr(")}", *at) != NULL);
    return at;
}

static const char *word_at(Arena *arena, const char *at)
{
    size_t length = 0;
    while (is_word_byte(at[length]))
        length++;
    return arena_string(arena, at, length ? length : 1);
}

static void add(Layout *layout, const char *token)
{
    Text *out = layout->out;
    if (layout->wants_new_line)
        text_format(out, "\n%*s", 4 * layout->blocks, "");
    layout->wants_new_line = false;
    text_add(out, token);
}

/* Copies text that stays on one line. */
static void add_expression(Layout *layout, const char *at, const char *end)
{
    while (at < end) {
        const char *word = word_at(layout->out->arena, at);
        at += strlen(word);
        if (layout->is_twin || !is_one_of(word, accumulator_marks)) {
            add(layout, word);
        } else {
            const char *close = find_outside(at + 1, ")");
            add_expression(layout, at + 1, close);
            at = close + 1;
        }
    }
}

/* The variable that a `for` sets first may be declared there, where no mark can stand. */
static void watch_counter(Layout *layout, const char *open)
{
    const char *end = strchr(open, '=') - 1, *name = end;
    while (is_word_byte(name[-1]))
        name--;
    text_format(layout->out, "%.*s, ", (int)(end - name), name);
}

/* `open` is the parenthesis after the keyword. Returns what follows the header. */
static const char *add_loop_header(Layout *layout, const char *keyword, const char *open)
{
    const bool is_for = strcmp(keyword, "for") == 0;
    const char *close = find_outside(open + 1, ")");
    const char *condition = (is_for ? find_outside(open + 1, ";") : open) + 1;
    const char *condition_end = is_for ? find_outside(condition, ";") : close;
    const bool is_traced = layout->is_twin && close[1] != ';'; /* not the end of a `do` */

    layout->wants_new_line = true;
    add(layout, is_traced ? "LOOP " : "");
    text_format(layout->out, "%s ", keyword);
    add_expression(layout, open, condition);
    add(layout, !is_traced ? "" : is_for ? "COUNTS_ON(" : "GOES_ON(");
    if (is_traced && is_for)
        watch_counter(layout, open);
    add(layout, is_traced ? "(" : "");
    add_expression(layout, condition, condition_end);
    add(layout, is_traced ? "))" : "");
    add_expression(layout, condition_end, close + 1);
    return close + 1;
}

/* Returns what follows the piece. */
static const char *add_piece(Layout *layout, const char *at)
{
    const char *word = word_at(layout->out->arena, at), *next = at + strlen(word);
    if (is_one_of(word, "for while"))
        return add_loop_header(layout, word, next + 1);
    if (strcmp(word, "WATCH") == 0) {
        next = find_outside(next + 1, ")") + 1;
        if (layout->is_twin)
            text_format(layout->out, " %.*s", (int)(next - at), at);
    } else if (*at == '(' || is_one_of(word, accumulator_marks)) {
        next = find_outside(strchr(at, '(') + 1, ")") + 1;
        add_expression(layout, at, next);
    } else if (*at == '{' && (at[-1] == ')' || at[-2] == '=')) { /* an initializer */
        next = find_outside(next, "}") + 1;
        add_expression(layout, at, next);
    } else if (*at != ' ' || (!layout->wants_new_line && *next != ' ')) {
        layout->blocks -= *at == '}';
        add(layout, word);
        layout->blocks += *at == '{';
        layout->wants_new_line = strchr("{};", *at) != NULL;
    }
    return next;
}

void lay_out(Text *out, const char *program, bool is_twin)
{
    Layout layout = {.out = out, .is_twin = is_twin, .wants_new_line = true};
    for (const char *at = program; *at;)
        at = add_piece(&layout, at);
    text_add_char(out, '\n');
}
