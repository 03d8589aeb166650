#include "parser/loose/items.h"

#include "parser/loose/notes.h"
#include "parser/loose/repair.h"
#include "parser/parse.tab.h"

enum {
    /* Each level holds a run of the grammar on C's stack. Deeper blocks must be plain C. */
    MOST_LEVELS = 100,
    /* To give up a statement token by token takes time quadratic in its length. */
    LONGEST_RETRY = 64,
};

static NodeList concatenate(NodeList front, NodeList back)
{
    return back.first ? (NodeList){append(front, back.first).first, back.last} : front;
}

static NodeList append_unparsed(Parser *p, NodeList items, TokenRange tokens)
{
    if (items.last && items.last->kind == NODE_UNPARSED && items.last->tokens.end == tokens.begin) {
        items.last->tokens.end = tokens.end;
        return items;
    }
    return append(items, build(p, NODE_UNPARSED, tokens, (Kids){{NULL}}));
}

/* Those that stood before any token from `first` to `last`, unless a block there has taken them. */
static NodeList append_asides(Parser *p, NodeList items, TokenIndex first, TokenIndex last)
{
    for (TokenIndex at = first; at <= last; at++) {
        Note *note = &p->notes[at];
        const Aside *aside = note->asides;
        for (note->asides = NULL; aside; aside = aside->next)
            items = concatenate(items, read_items(p, aside->tokens));
        const bool opens_block = kind_at(p, at) == TOKEN_LEFT_BRACE && note->partner <= last &&
                                 p->notes[note->partner].reading.node;
        if (opens_block)
            at = note->partner;
    }
    return items;
}

static NodeList append_next(Parser *p, NodeList items, TokenRange rest)
{
    Node *item = run_with_repairs(p, T_START_ITEM, rest);
    if (item)
        return append(items, item);
    const TokenIndex reached = p->failure.at < rest.end ? p->failure.at : rest.end;
    const TokenIndex end = reached > rest.begin + LONGEST_RETRY ? reached : rest.begin + 1;
    return append_unparsed(p, items, (TokenRange){rest.begin, end});
}

NodeList read_items(Parser *p, TokenRange tokens)
{
    NodeList items = {0};
    if (p->item_levels > MOST_LEVELS)
        return append_unparsed(p, items, tokens);
    p->item_levels++;
    items = append_asides(p, items, tokens.begin, tokens.begin);
    for (TokenIndex at = tokens.begin; at < tokens.end && !p->is_too_deep;) {
        items = append_next(p, items, (TokenRange){at, tokens.end});
        const TokenIndex end = items.last->tokens.end;
        items = append_asides(p, items, at, end);
        at = end;
    }
    p->item_levels--;
    return items;
}

NodeList begin_block_items(Parser *p, TokenRange here)
{
    const bool recovers = p->notes && !p->is_pattern && p->item_levels < MOST_LEVELS;
    const TokenIndex opening = p->cursor.previous;
    const TokenIndex closing = recovers ? p->notes[opening].partner : NO_TOKEN;
    if (closing >= p->cursor.end)
        return begin_items(p, here, PLACE_STATEMENT);

    /* Each try at the statement around the block comes here again. */
    Node **items = &p->notes[closing].reading.node;
    if (!*items) {
        const bool was_in_block = p->is_in_block;
        p->is_in_block = true;
        *items = read_items(p, (TokenRange){opening + 1, closing}).first;
        p->is_in_block = was_in_block;
    }
    p->cursor.next = p->cursor.supplied_before = closing;
    return list_of(*items);
}
