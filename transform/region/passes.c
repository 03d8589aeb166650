#include "transform/region/passes.h"

#include "analysis/expression.h"
#include "analysis/running/keys.h"
#include "ast/print.h"

/* With more, a table is likely to be declared far larger than it is used. */
enum { MAX_DECLARED_KEYS = 1 << 16 };

typedef struct {
    Arena *arena;
    const Unit *unit;
    const RunningSum *sum;
    Passes *passes;
    int depth;
    bool is_faithful;
} Speller;

static const char *spell_with(Speller *speller, const Node *node, const Map *substitutes)
{
    Text text = text_new(speller->arena);
    if (!node)
        return "";
    speller->is_faithful &= print_substituted(&text, speller->unit, node, "", substitutes);
    for (TokenIndex at = node->tokens.begin; at < node->tokens.end; at++)
        speller->is_faithful &= !(speller->unit->input->tokens.items[at].flags & TOKEN_POSITIONAL);
    return text.bytes;
}

static const char *spell(Speller *speller, const Node *node)
{
    return spell_with(speller, node, NULL);
}

static const char *spell_replacing(Speller *speller, const Node *node, const Node *part,
                                   const char *text)
{
    Map substitutes = {0};
    map_set(speller->arena, &substitutes, part, text);
    return spell_with(speller, node, &substitutes);
}

static void add_line(Speller *speller, const char *text)
{
    VEC_PUSH(speller->arena, speller->passes->first_body, (PassLine){speller->depth, .text = text});
}

/* What a recurrence assigns, in terms of a variable that holds the element before. */
static const char *spell_next_sum(Speller *speller)
{
    const RunningSum *sum = speller->sum;
    const Node *value = sum->update->assign.value;
    const char *text = spell_replacing(speller, value, sum->previous, PASS_SUM);
    if (is_plain_assignment(sum->update))
        return text;
    return format_string(speller->arena, value == sum->previous ? "%s + %s" : "%s + (%s)",
                         spell(speller, sum->total), text);
}

/* As the first pass makes it. */
static const char *spell_update(Speller *speller, const RunningSum *sum)
{
    static const char bin[] = PASS_BINS ".c2omp_sums[" PASS_KEY "]";
    Arena *arena = speller->arena;
    if (sum->previous)
        return format_string(arena, PASS_SUM " = %s;", spell_next_sum(speller));
    if (sum->kind == RUNNING_SCATTER || counts_all_first(sum))
        return format_string(arena, "%s++;", sum->entry ? bin : PASS_SUM);
    if (sum->step)
        return format_string(arena, "%s%s;", sum->variable->name->text,
                             sum->step > 0 ? "++" : "--");
    Map substitutes = {0};
    FOR_EACH(const Node *const, mention, sum->mentions)
        map_set(arena, &substitutes, *mention, bin);
    return format_string(arena, "%s;", spell_with(speller, sum->update, &substitutes));
}

/* The update that a statement or declarator holds, or NULL. */
static const RunningSum *update_in(const Speller *speller, const Node *step)
{
    FOR_EACH_UPDATE(each, speller->sum)
        if (step == step_holding(each->update))
            return each;
    return NULL;
}

static void add_update(Speller *speller, const RunningSum *sum)
{
    const PassLine line = {speller->depth, spell_update(speller, sum), true,
                           sum->entry ? spell(speller, sum->entry->index.subscript) : NULL};
    VEC_PUSH(speller->arena, speller->passes->first_body, line);
}

static bool is_kept(const Speller *speller, const Node *node)
{
    return node && map_get(&speller->sum->first_pass, node);
}

static void add_statement(Speller *speller, const Node *statement);

static void add_inside(Speller *speller, const Node *statement)
{
    speller->depth++;
    if (statement->kind == NODE_BLOCK)
        FOR_EACH_ITEM(item, statement->block.items)
            add_statement(speller, item);
    else
        add_statement(speller, statement);
    speller->depth--;
}

static void add_declaration(Speller *speller, const Node *declaration)
{
    FOR_EACH_ITEM(declarator, declaration->declaration.declarators) {
        if (update_in(speller, declarator))
            add_update(speller, update_in(speller, declarator));
        if (!is_kept(speller, declarator))
            continue;
        Text text = text_new(speller->arena);
        FOR_EACH_ITEM(specifier, declaration->declaration.specifiers)
            text_format(&text, "%s ", spell(speller, specifier));
        text_format(&text, "%s;", spell(speller, declarator));
        add_line(speller, text.bytes);
    }
}

/* Gives `if (test) { n++; }`, if those are the lines from `first` on, as `n += !!(test);`, which
 * compilers make into far better vector code. */
static void drop_branch(Speller *speller, const Node *control, size_t first)
{
    const RunningSum *sum = speller->sum;
    Passes *passes = speller->passes;
    if (sum->kind != RUNNING_FILTER || control->kind != NODE_IF ||
        passes->first_body.count != first + 3 || !passes->first_body.items[first + 1].is_update)
        return;
    const bool counts = counts_all_first(sum);
    passes->first_body.count = first;
    add_line(speller,
             format_string(speller->arena, "%s %c= !!(%s);",
                           counts ? PASS_SUM : sum->variable->name->text,
                           counts || sum->step > 0 ? '+' : '-', spell(speller, control->kids[0])));
}

static void add_control(Speller *speller, const Node *control)
{
    Arena *arena = speller->arena;
    const size_t first = speller->passes->first_body.count;
    if (control->kind == NODE_BLOCK) {
        add_line(speller, "{");
        add_inside(speller, control);
    } else if (control->kind == NODE_FOR) {
        add_line(speller,
                 format_string(arena, "for (%s %s; %s) {", spell(speller, control->for_loop.init),
                               spell(speller, control->for_loop.condition),
                               spell(speller, control->for_loop.step)));
        add_inside(speller, control->for_loop.body);
    } else {
        add_line(speller,
                 format_string(arena, "%s (%s) {", control->kind == NODE_IF ? "if" : "while",
                               spell(speller, control->kids[0])));
        add_inside(speller, control->kids[1]);
    }
    if (control->kind == NODE_IF && control->branch.otherwise &&
        (is_kept(speller, control->branch.otherwise) ||
         update_in(speller, control->branch.otherwise))) {
        add_line(speller, "} else {");
        add_inside(speller, control->branch.otherwise);
    }
    add_line(speller, "}");
    drop_branch(speller, control, first);
}

static void add_statement(Speller *speller, const Node *statement)
{
    if (update_in(speller, statement))
        add_update(speller, update_in(speller, statement));
    else if (!is_kept(speller, statement))
        return;
    else if (statement->kind == NODE_DECLARATION)
        add_declaration(speller, statement);
    else if (statement->kind == NODE_BLOCK || statement->kind == NODE_IF || node_is_loop(statement))
        add_control(speller, statement);
    else
        add_line(speller, spell(speller, statement));
}

static void respell(Speller *speller, const Node *node, const char *text)
{
    Respelling respelling = {.text = text};
    speller->is_faithful &= unit_editable(speller->unit, node->tokens, &respelling.span);
    /* A macro may use its argument twice. */
    FOR_EACH(const Respelling, old, speller->passes->second_body)
        speller->is_faithful &=
            old->span.end <= respelling.span.begin || respelling.span.end <= old->span.begin;
    VEC_PUSH(speller->arena, speller->passes->second_body, respelling);
}

static void spell_table(Speller *speller)
{
    Arena *arena = speller->arena;
    const RunningSum *sum = speller->sum;
    const Node *key = sum->entry->index.subscript;
    Passes *passes = speller->passes;
    passes->table =
        format_string(arena, "&%s, sizeof %s", spell_replacing(speller, sum->total, key, "0"),
                      spell_replacing(speller, sum->entry, key, "0"));
    const Node *origin = sum->origin.node;
    passes->origins = sum->origin.kind == ORIGIN_TABLE
                          ? format_string(arena, "%s, 0", spell(speller, origin->index.base))
                      : origin ? format_string(arena, "0, (long)(%s)", spell(speller, origin))
                               : "0, 0";
    passes->may_cancel =
        sum->kind == RUNNING_HISTOGRAM && sum->late_guard.checks.count &&
        (sum->next || sum->update->kind == NODE_ASSIGN || sum->total->type->bits < 32);
}

/* Each block of the second pass has sums of its own, in place of those in memory. */
static void respell_sum(Speller *speller, const RunningSum *sum)
{
    Arena *arena = speller->arena;
    if (sum->previous)
        respell(speller, sum->update,
                format_string(arena, "%s = " PASS_SUM " = %s", spell(speller, sum->total),
                              spell_next_sum(speller)));
    FOR_EACH(const Node *const, mention, sum->mentions)
        if (sum->cell)
            respell(speller, *mention, PASS_SUM);
        else if (sum->kind == RUNNING_SCATTER)
            respell(speller, *mention,
                    format_string(arena, PASS_CURSORS "[%s]",
                                  spell(speller, sum->entry->index.subscript)));
}

/* The first pass of a loop that overwrites its own keys may see some that its table lacks. */
static const char *spell_key_limit(Speller *speller, int64_t limit)
{
    const RunningSum *sum = speller->sum;
    const Node *table = node_strip(sum->entry->index.base);
    if (limit)
        return format_string(speller->arena, "%d", (int)limit);
    if (!variable_of(table) || table->type->kind != TYPE_ARRAY || table->type->length < 1 ||
        table->type->length > MAX_DECLARED_KEYS || sum->late_guard.checks.count)
        return NULL;
    const char *name = spell(speller, table);
    return format_string(speller->arena, "sizeof %s / sizeof %s[0]", name, name);
}

static bool holds_comma(const Unit *unit, const Node *node)
{
    for (TokenIndex at = node->tokens.begin; at < node->tokens.end; at++)
        if (unit->input->tokens.items[at].kind == TOKEN_COMMA ||
            unit->input->tokens.items[at].conditional !=
                unit->input->tokens.items[node->tokens.begin].conditional)
            return true;
    return false;
}

/* Those that can be made the argument of a macro. With one update, one of each array will do. */
static void find_streams(const Speller *speller)
{
    FOR_EACH(const CursorSlot, slot, speller->sum->slots) {
        const Node *element = slot->element, *array = slot->array;
        const CursorSlot *first = speller->sum->slots.items;
        while (first != slot && !node_equal(first->array, array))
            first++;
        Span span;
        if ((first == slot || speller->sum->next) &&
            (variable_of(array) || array->type->kind == TYPE_POINTER) &&
            type_size(element->type) != UNKNOWN_SIZE && !holds_comma(speller->unit, element) &&
            unit_editable(speller->unit, element->tokens, &span))
            VEC_PUSH(speller->arena, speller->passes->streams, span);
    }
}

const char *spell_passes(const Analysis *analysis, const Loop *loop, Passes *passes)
{
    const Unit *unit = analysis->unit;
    const RunningSum *sum = passes->sum;
    Speller speller = {unit->context->arena, unit, sum, passes, .depth = -1, .is_faithful = true};
    add_inside(&speller, loop_statement(loop));
    if (sum->kind == RUNNING_SCATTER)
        find_streams(&speller);
    if (sum->entry)
        passes->key_limit = spell_key_limit(&speller, find_key_limit(analysis, loop, sum));
    if (sum->entry)
        spell_table(&speller);
    if (counts_all_first(sum))
        passes->total = spell(&speller, sum->total);
    FOR_EACH_UPDATE(each, sum)
        respell_sum(&speller, each);
    return speller.is_faithful ? NULL : "it has to be rewritten, and a macro is in the way";
}
