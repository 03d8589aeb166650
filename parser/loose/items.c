#include "parser/loose/items.h"

#include "parser/loose/notes.h"
#include "parser/loose/repair.h"
#include "parser/parse.tab.h"
#include "parser/reserved.h"
#include "support/limits.h"

enum {
    /* Each level holds a run of the grammar on C's stack. Deeper blocks must be plain C. */
    MOST_LEVELS = 100,
    /* To give up a statement token by token takes time quadratic in its length. */
    LONGEST_RETRY = 64,
};

/* A list of items as it is being read. */
typedef struct {
    Parser *p;
    NodeList items;
    bool takes_asides;
    TokenIndex next_anchor; /* the first token whose asides are still to be read */
} Reader;

static NodeList read_joined(Parser *p, TokenRange tokens, bool takes_asides);

/* Asides. Each goes after the item that it interrupts, in the innermost block around it. */

static void add_asides_up_to(Reader *reader, TokenIndex last)
{
    for (; reader->takes_asides && reader->next_anchor <= last; reader->next_anchor++) {
        const Aside *aside = reader->p->notes[reader->next_anchor].asides;
        for (; aside; aside = aside->next) {
            const NodeList more = read_joined(reader->p, aside->tokens, true);
            if (more.first)
                reader->items = (NodeList){append(reader->items, more.first).first, more.last};
        }
    }
}

static void add_asides_between_blocks(Reader *reader, const Node *node)
{
    const bool has_taken_its_own =
        node->kind == NODE_BLOCK && node->block.items &&
        node->block.items == reader->p->notes[node->tokens.begin].block_items;
    if (has_taken_its_own) {
        add_asides_up_to(reader, node->tokens.begin);
        reader->next_anchor = node->tokens.end;
        return;
    }
    FOR_EACH_CHILD(child, node)
        add_asides_between_blocks(reader, child);
}

static void add_item(Reader *reader, Node *item)
{
    Node *last = reader->items.last;
    if (item->kind == NODE_UNPARSED && last && last->kind == NODE_UNPARSED &&
        last->tokens.end == item->tokens.begin)
        last->tokens.end = item->tokens.end;
    else
        reader->items = append(reader->items, item);
    if (reader->takes_asides)
        add_asides_between_blocks(reader, item);
    add_asides_up_to(reader, item->tokens.end);
}

/* One item. */

static Node *unparsed(Parser *p, TokenIndex begin, TokenIndex end)
{
    return build(p, NODE_UNPARSED, (TokenRange){begin, end}, (Kids){{NULL}});
}

/* An `if` is worth keeping even if what follows its last `else` cannot be read. */
static Node *read_up_to_else(Parser *p, TokenRange failed)
{
    const TokenIndex level = p->notes[failed.begin].enclosing;
    for (TokenIndex end = failed.end; end > failed.begin + 1; end--)
        if (keyword_at(p, end - 1) == KEYWORD_ELSE && p->notes[end - 1].enclosing == level)
            return run_with_repairs(p, T_START_ITEM, (TokenRange){failed.begin, end - 1});
    return NULL;
}

/* At the next token if we can afford it, and else before any block. */
static TokenIndex place_to_resume(Parser *p, TokenRange failed)
{
    p->repair_steps -= failed.end - failed.begin;
    const bool may_go_back = p->repair_steps > 0;
    if (failed.end <= failed.begin + (may_go_back ? LONGEST_RETRY : 1))
        return failed.begin + 1;
    for (TokenIndex at = failed.begin + 1; may_go_back && at < failed.end; at++)
        if (kind_at(p, at) == TOKEN_LEFT_BRACE)
            return at;
    return failed.end;
}

static Node *read_item(Parser *p, TokenRange rest)
{
    /* An #if arm that begins with `&& x` does not mean the address of a label. */
    if (kind_at(p, rest.begin) == TOKEN_AND)
        return unparsed(p, rest.begin, rest.begin + 1);
    Node *item = run_with_repairs(p, T_START_ITEM, rest);
    if (item)
        return item;
    const TokenRange failed = {rest.begin, p->failure.at < rest.end ? p->failure.at : rest.end};
    item = read_up_to_else(p, failed);
    return item ? item : unparsed(p, rest.begin, place_to_resume(p, failed));
}

/* `{1, "a"}, {2, "b"},` or `.size = 0`, as one statement */
static Node *read_rows(Parser *p, TokenRange tokens)
{
    const ScopeMark scope = scopes_mark(&p->scopes);
    Node *list = close_scope(p, scope, run_once(p, T_START_INITIALIZERS, tokens));
    const Node *first = list ? list->initializer_list.items : NULL;
    if (!first || (first->tokens.end == tokens.end && first->kind != NODE_DESIGNATED))
        return NULL;
    return build(p, NODE_EXPRESSION_STATEMENT, tokens, (Kids){{list}});
}

/* Lists of items. */

static NodeList read_items(Reader reader, TokenRange tokens, bool may_be_rows)
{
    Parser *p = reader.p;
    if (p->item_levels > MOST_LEVELS)
        return list_of(tokens.begin < tokens.end ? unparsed(p, tokens.begin, tokens.end) : NULL);
    p->item_levels++;
    reader.next_anchor = tokens.begin;
    add_asides_up_to(&reader, tokens.begin);
    for (TokenIndex at = tokens.begin; at < tokens.end && !p->is_too_deep;) {
        Node *item = may_be_rows && at == tokens.begin ? read_rows(p, tokens) : NULL;
        if (!item)
            item = read_item(p, (TokenRange){at, tokens.end});
        at = item->tokens.end;
        add_item(&reader, item);
    }
    p->item_levels--;
    return reader.items;
}

static bool holds_operand(const Parser *p, TokenRange tokens)
{
    for (TokenIndex at = tokens.begin; at < tokens.end; at++) {
        const TokenKind kind = kind_at(p, at);
        if (is_identifier_at(p, at) || kind == TOKEN_NUMBER || kind == TOKEN_CHARACTER ||
            kind == TOKEN_STRING)
            return true;
    }
    return false;
}

/* Items that are joined to code elsewhere, and so may begin or end in the middle of a statement. */
static NodeList read_joined(Parser *p, TokenRange tokens, bool takes_asides)
{
    const NodeList items = read_items((Reader){p, .takes_asides = takes_asides}, tokens, true);
    FOR_EACH_ITEM(item, items.first) {
        const bool is_at_edge =
            item->tokens.begin == tokens.begin || item->tokens.end == tokens.end;
        if (item->kind == NODE_UNPARSED && is_at_edge && !holds_operand(p, item->tokens))
            item->op = kind_at(p, item->tokens.begin);
    }
    return items;
}

NodeList read_file_items(Parser *p, TokenRange tokens)
{
    return read_items((Reader){p, .takes_asides = true}, tokens, true);
}

NodeList read_macro_items(Parser *p, TokenRange tokens)
{
    return read_joined(p, tokens, false);
}

NodeList begin_block_items(Parser *p, TokenRange here)
{
    const bool recovers = p->notes && !p->is_pattern && p->item_levels < MOST_LEVELS;
    const TokenIndex opening = p->cursor.previous;
    const TokenRange inside = {opening + 1, recovers ? p->notes[opening].partner : NO_TOKEN};
    if (inside.end >= p->cursor.end)
        return begin_items(p, here, PLACE_STATEMENT);

    /* Each try at the statement around the block comes here again. */
    Node **items = &p->notes[opening].block_items;
    if (!*items) {
        if (inside.begin < inside.end)
            p->repair_steps = (p->repair_steps > 0 ? p->repair_steps : 0) + REPAIR_STEPS_PER_BLOCK;
        const bool was_in_block = p->is_in_block;
        p->is_in_block = true;
        *items = read_items((Reader){p, .takes_asides = true}, inside, false).first;
        p->is_in_block = was_in_block;
    }
    p->cursor.next = p->cursor.supplied_before = inside.end;
    return list_of(*items);
}
