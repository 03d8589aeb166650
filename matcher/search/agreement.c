#include "matcher/search/agreement.h"

const Constant *binding_constant(Searcher *searcher, const Binding *binding)
{
    const Node *node = binding_node(binding);
    return node ? constant_of(searcher->constants, node) : NULL;
}

const Symbol *named_symbol(const Node *name)
{
    while (name->parent && name->kind >= NODE_NAME_DECLARATOR &&
           name->kind <= NODE_ATTRIBUTED_DECLARATOR && !name->symbol)
        name = name->parent;
    return name->symbol;
}

static bool same_tokens(Searcher *searcher, TokenRange a, TokenRange b)
{
    const Token *tokens = searcher->outline->unit->input->tokens.items;
    for (; a.begin < a.end && b.begin < b.end && spend(searcher, 1); a.begin++, b.begin++)
        if (tokens[a.begin].text != tokens[b.begin].text)
            return false;
    return a.begin == a.end && b.begin == b.end;
}

static bool same_runs(Searcher *searcher, NodeRun a, NodeRun b)
{
    for (; a.first != a.end && b.first != b.end; a.first = a.first->next, b.first = b.first->next)
        if (!same_code(searcher, a.first, b.first))
            return false;
    return a.first == a.end && b.first == b.end;
}

bool same_code(Searcher *searcher, const Node *a, const Node *b)
{
    if (!spend(searcher, node_steps(a->height > b->height ? a : b)))
        return false;
    a = without_parentheses(a);
    b = without_parentheses(b);
    if (a->kind != b->kind || a->op != b->op || a->keyword != b->keyword)
        return false;
    if (is_literal(a) && is_literal(b) &&
        constants_equal(constant_of(searcher->constants, a), constant_of(searcher->constants, b)))
        return true;
    if (a->name != b->name)
        return false;
    if (a->kind == NODE_UNPARSED)
        return same_tokens(searcher, a->tokens, b->tokens);
    for (int slot = 0; slot < MAX_KIDS; slot++)
        if (!same_runs(searcher, (NodeRun){a->kids[slot], NULL}, (NodeRun){b->kids[slot], NULL}))
            return false;
    return true;
}

static bool name_holds(Searcher *searcher, const Binding *name, const Binding *literal)
{
    const Node *node = binding_node(literal);
    return node && is_literal(node) &&
           constants_equal(binding_constant(searcher, name), binding_constant(searcher, literal));
}

bool bindings_agree(Searcher *searcher, const Binding *a, const Binding *b)
{
    if (!a->spelling && !b->spelling)
        return same_runs(searcher, a->code, b->code);
    if (!a->spelling || !b->spelling)
        return a->spelling ? name_holds(searcher, a, b) : name_holds(searcher, b, a);
    if (a->spelling != b->spelling)
        return false;
    const Symbol *one = a->code.first ? named_symbol(a->code.first) : NULL;
    const Symbol *other = b->code.first ? named_symbol(b->code.first) : NULL;
    return !one || !other || one == other;
}

static uint32_t hash_run(Searcher *searcher, NodeRun run)
{
    uint32_t hash = 0;
    for (const Node *item = run.first; item != run.end && spend(searcher, node_steps(item));
         item = item->next) {
        const Node *node = without_parentheses(item);
        const Constant *value = is_literal(node) ? constant_of(searcher->constants, node) : NULL;
        hash = hash * 31 + node->kind;
        if (value) {
            hash += value->contents ? value->contents->hash : (uint32_t)value->integer * 64;
            continue;
        }
        hash += node->name ? node->name->hash : 0;
        for (int slot = 0; slot < MAX_KIDS; slot++)
            hash = hash * 31 + hash_run(searcher, (NodeRun){node->kids[slot], NULL});
    }
    return hash;
}

uint32_t binding_hash(Searcher *searcher, const Binding *binding)
{
    return binding->spelling ? binding->spelling->hash : hash_run(searcher, binding->code);
}
