#include "analysis/assertions/placement.h"

#include "analysis/assertions/syntax.h"
#include "analysis/linked/marks.h"
#include "analysis/loops/loop.h"

/* Each loop gets its own list of those around it. */
enum { MAX_IN_FORCE = 256 };

/* Where assertions stand. */
typedef enum {
    AT_LOOP = 1 << 0,
    AT_DEFINITION = 1 << 1,
    AT_BODY_START = 1 << 2,  /* before the first statement of a function */
    AT_DECLARATION = 1 << 3, /* of a function */
    AT_RECORD = 1 << 4,
} Stand;

static const char AROUND_LOOPS[] =
    "before a loop, before a function's definition, or at the start of its body";

static const struct {
    unsigned stands;
    const char *in_words;
} places[] = {
    [ASSERT_SERIAL] = {AT_LOOP | AT_DEFINITION, "before a loop or a function's definition"},
    [ASSERT_INDEPENDENT] = {AT_LOOP, "before a loop"},
    [ASSERT_PRIVATE] = {AT_LOOP, "before a loop"},
    [ASSERT_NOALIAS] = {AT_LOOP | AT_DEFINITION | AT_BODY_START, AROUND_LOOPS},
    [ASSERT_PURE] = {AT_DEFINITION | AT_DECLARATION,
                     "before the declaration or definition of a function"},
    [ASSERT_INJECTIVE] = {AT_LOOP | AT_DEFINITION | AT_BODY_START, AROUND_LOOPS},
    [ASSERT_ASSUME] = {AT_LOOP | AT_DEFINITION | AT_BODY_START, AROUND_LOOPS},
    [ASSERT_REGION] = {AT_RECORD, "before the declaration of a struct"},
};

typedef struct {
    Analysis *file;
    Context *context;
    const Token *tokens;
    SideFiles *side;
    Scopes scopes;       /* from names to Symbols */
    Assertions in_force; /* from the function and the loops around us */
    Map placed;          /* the pragma tokens that have been dealt with */
    Location last_loop;
    bool holds_generated_code;
} Walk;

static void visit(Walk *walk, const Node *node);

/* Reading */

static void read_line(Walk *walk, const char *line, Span span, unsigned stands, Assertions *out)
{
    /* To be in the wrong place is the worse fault, and often the cause of the other. */
    const Assertions unchecked = parse_assertions(walk->file->unit, NULL, line, span);
    FOR_EACH(const Assertion *const, each, unchecked)
        if (!(places[(*each)->kind].stands & stands))
            diag_error(&walk->context->diags, span, "'%s' is misplaced; it goes directly %s",
                       (*each)->text, places[(*each)->kind].in_words);
    const Assertions checked = parse_assertions(walk->file->unit, &walk->scopes, line, span);
    FOR_EACH(const Assertion *const, each, checked)
        VEC_PUSH(walk->file->arena, *out, *each);
}

static TokenIndex first_pragma_before(const Walk *walk, TokenIndex token)
{
    TokenIndex first = token;
    while (first > 0 && walk->tokens[first - 1].kind == TOKEN_PRAGMA)
        first--;
    return first;
}

/* Reads the pragmas in a range that have not been dealt with. */
static Assertions read_pragmas(Walk *walk, TokenRange range, unsigned stands)
{
    Assertions found = {0};
    for (TokenIndex at = range.begin; at < range.end && !walk->context->diags.failed; at++) {
        const Token *token = &walk->tokens[at];
        const char *line = assertions_in_pragma(walk->context, token);
        if (line && !map_get(&walk->placed, token)) {
            map_set(walk->file->arena, &walk->placed, token, token);
            read_line(walk, line, token->span, stands, &found);
        }
    }
    return found;
}

static Assertions read_pragmas_before(Walk *walk, const Node *node, unsigned stands)
{
    const TokenIndex begin = node->tokens.begin;
    return read_pragmas(walk, (TokenRange){first_pragma_before(walk, begin), begin}, stands);
}

/* Nothing is left to decide in our own output, or in what could not be parsed. That goes for the
 * pragmas that lead up to it too. */
static void ignore_pragmas(Walk *walk, TokenRange range)
{
    for (TokenIndex at = first_pragma_before(walk, range.begin); at < range.end; at++)
        if (walk->tokens[at].kind == TOKEN_PRAGMA)
            map_set(walk->file->arena, &walk->placed, &walk->tokens[at], walk);
}

/* What took the place of a loop may be a block that has our mark inside it. */
static void notice_generated_code(Walk *walk)
{
    for (TokenIndex at = 0; walk->tokens[at].kind != TOKEN_END; at++) {
        if (!(walk->tokens[at].flags & TOKEN_GENERATED) || walk->tokens[at].kind == TOKEN_PRAGMA)
            continue;
        walk->holds_generated_code = true;
        const TokenIndex first = first_pragma_before(walk, at);
        if (first > 0 && walk->tokens[first - 1].kind == TOKEN_LEFT_BRACE)
            ignore_pragmas(walk, (TokenRange){first - 1, first - 1});
    }
}

static void read_side_entries(Walk *walk, Addressee addressee, Stand stand, Assertions *out)
{
    const SideEntries entries = side_entries_for(walk->side, addressee);
    FOR_EACH(SideEntry *const, each, entries) {
        SideEntry *entry = *each;
        if (walk->holds_generated_code && !walk->file->unit->input->source->origins &&
            (stand == AT_LOOP || side_entry_names_line(entry)))
            diag_error(&walk->context->diags, entry->span,
                       "'%s' lies in a file that is already translated, so it may have moved",
                       entry->address);
        read_line(walk, entry->assertions, entry->span, stand, out);
        entry->is_fulfilled = true;
    }
}

/* Scopes */

static void bind(Walk *walk, Symbol *symbol)
{
    if (symbol && symbol->name)
        scopes_bind(walk->file->arena, &walk->scopes, symbol->name, symbol);
}

/* An inner declaration may have given one of its names another meaning. */
static bool still_applies(const Walk *walk, const Assertion *assertion)
{
    FOR_EACH(const Symbol *const, symbol, assertion->symbols)
        if (scopes_find(&walk->scopes, (*symbol)->name) != *symbol)
            return false;
    return true;
}

static void put_in_force(Walk *walk, const Assertion *assertion)
{
    if (walk->in_force.count < MAX_IN_FORCE)
        VEC_PUSH(walk->file->arena, walk->in_force, assertion);
    else
        diag_error(&walk->context->diags, assertion->span,
                   "more than %d assertions are in force here", MAX_IN_FORCE);
}

static void visit_children(Walk *walk, const Node *node)
{
    FOR_EACH_CHILD(child, node)
        visit(walk, child);
}

static void visit_in_own_scope(Walk *walk, const Node *node)
{
    const ScopeMark outer = scopes_mark(&walk->scopes);
    visit_children(walk, node);
    scopes_leave(walk->file->arena, &walk->scopes, outer);
}

/* Loops */

static Addressee loop_addressee(Walk *walk, const Loop *loop)
{
    const Position keyword = walk->tokens[loop->keyword].span.begin;
    const Location before = walk->last_loop, here = source_locate(&walk->context->sources, keyword);
    walk->last_loop = here;
    return (Addressee){loop->id, keyword, here.source != before.source || here.line != before.line,
                       keyword};
}

static void give_to_loop(Walk *walk, Loop *loop, const Assertion *assertion)
{
    VEC_PUSH(walk->file->arena, loop->assertions, assertion);
    if (assertion->kind == ASSERT_SERIAL)
        loop->why_left_alone = "an assertion says so";
}

static void visit_loop(Walk *walk, Loop *loop)
{
    const size_t outer_count = walk->in_force.count;
    FOR_EACH(const Assertion *const, each, walk->in_force)
        if (still_applies(walk, *each))
            give_to_loop(walk, loop, *each);

    Assertions own = read_pragmas_before(walk, loop->node, AT_LOOP);
    read_side_entries(walk, loop_addressee(walk, loop), AT_LOOP, &own);
    FOR_EACH(const Assertion *const, each, own) {
        give_to_loop(walk, loop, *each);
        const bool is_about_data = places[(*each)->kind].stands & AT_BODY_START;
        if (is_about_data)
            put_in_force(walk, *each);
    }
    visit_in_own_scope(walk, loop->node);
    walk->in_force.count = outer_count;
}

/* Functions */

static Addressee function_addressee(const Walk *walk, const Symbol *function,
                                    const Node *declarator)
{
    const Unit *unit = walk->file->unit;
    const Position name = unit_span(unit, declarator_name(declarator)).begin;
    const bool has_twins = function->storage != STORAGE_EXTERNAL && function->declarations.count;
    return (Addressee){function->name->text, name, true,
                       has_twins ? unit_span(unit, function->declarations.items[0]).begin : 0};
}

static void give_to_function(Walk *walk, const Symbol *function, const Assertions *assertions)
{
    FOR_EACH(const Assertion *const, each, *assertions)
        if ((*each)->kind == ASSERT_PURE)
            assert_purity(walk->file, function, *each);
        else if ((*each)->kind != ASSERT_REGION)
            put_in_force(walk, *each);
}

/* An entry may also say things that must wait for the definition. */
static void read_declaration_entries(Walk *walk, const Node *declarator)
{
    const Symbol *function = declarator->symbol;
    const SideEntries entries = side_entries_for(
        walk->side, function_addressee(walk, function, declarator->init_declarator.declarator));
    FOR_EACH(SideEntry *const, entry, entries) {
        const Assertions said =
            parse_assertions(walk->file->unit, NULL, (*entry)->assertions, (*entry)->span);
        bool says_only_pure = true;
        FOR_EACH(const Assertion *const, each, said)
            if ((*each)->kind == ASSERT_PURE)
                assert_purity(walk->file, function, *each);
            else
                says_only_pure = false;
        (*entry)->is_fulfilled |= says_only_pure;
    }
}

static bool declares_function(const Node *declarator)
{
    return declarator->symbol && declarator->symbol->kind == SYMBOL_FUNCTION;
}

/* `stands` is what else the place before the declaration is. */
static void visit_declaration(Walk *walk, const Node *declaration, unsigned stands)
{
    const Node *first = declaration->declaration.declarators;
    const Symbol *function =
        first && !first->next && declares_function(first) ? first->symbol : NULL;
    const Record *record = declared_record(declaration);
    const Assertions said = read_pragmas_before(
        walk, declaration, stands | (function ? AT_DECLARATION : 0) | (record ? AT_RECORD : 0));
    FOR_EACH(const Assertion *const, each, said)
        if ((*each)->kind == ASSERT_REGION && record)
            mark_node_type(record);
    give_to_function(walk, function, &said);
    FOR_EACH_ITEM(declarator, declaration->declaration.declarators)
        if (declares_function(declarator))
            read_declaration_entries(walk, declarator);
    visit_children(walk, declaration);
}

static bool is_ignored(const Walk *walk, const Node *node)
{
    return node->kind == NODE_UNPARSED || walk->tokens[node->tokens.begin].flags & TOKEN_GENERATED;
}

static void visit_body(Walk *walk, const Node *body)
{
    const Node *item = body->block.items;
    for (; item && !is_ignored(walk, item) && !node_is_loop(item); item = item->next) {
        if (item->kind == NODE_DECLARATION) {
            visit_declaration(walk, item, AT_BODY_START);
        } else if (item->kind != NODE_PRAGMA) {
            const Assertions said = read_pragmas_before(walk, item, AT_BODY_START);
            FOR_EACH(const Assertion *const, each, said)
                put_in_force(walk, *each);
            break;
        }
    }
    for (; item; item = item->next)
        visit(walk, item);
}

static void visit_function(Walk *walk, const Node *node)
{
    bind(walk, node->symbol);
    const ScopeMark outer_scope = scopes_mark(&walk->scopes);
    const Assertions outer = walk->in_force;
    walk->in_force = (Assertions){0};
    FOR_EACH_ITEM(parameter,
                  declarator_function(node->function.declarator)->function_declarator.parameters)
        bind(walk, parameter->symbol);
    FOR_EACH_ITEM(declaration, node->function.old_parameters)
        visit(walk, declaration);

    Assertions said = read_pragmas_before(walk, node, AT_DEFINITION);
    read_side_entries(walk, function_addressee(walk, node->symbol, node->function.declarator),
                      AT_DEFINITION, &said);
    give_to_function(walk, node->symbol, &said);
    visit_body(walk, node->function.body);
    walk->in_force = outer;
    scopes_leave(walk->file->arena, &walk->scopes, outer_scope);
}

static void visit(Walk *walk, const Node *node)
{
    if (node->kind == NODE_PRAGMA || node->kind == NODE_FUNCTION_DECLARATOR)
        return;
    Loop *loop = node_is_loop(node) ? analysis_loop(walk->file, node) : NULL;
    if (is_ignored(walk, node)) {
        ignore_pragmas(walk, node->tokens);
    } else if (loop) {
        visit_loop(walk, loop);
    } else if (node->kind == NODE_FUNCTION && node->symbol) {
        visit_function(walk, node);
    } else if (node->kind == NODE_DECLARATION) {
        visit_declaration(walk, node, 0);
    } else if (node->kind == NODE_BLOCK) {
        visit_in_own_scope(walk, node);
    } else {
        if (node->kind == NODE_INIT_DECLARATOR || node->kind == NODE_ENUMERATOR)
            bind(walk, node->symbol);
        visit_children(walk, node);
    }
}

void place_assertions(Analysis *file, SideFiles *side)
{
    const Unit *unit = file->unit;
    Walk walk = {file, unit->context, unit->input->tokens.items, .side = side};
    bool has_assertions = side->entries.count > 0;
    FOR_EACH(const Token, token, unit->input->tokens)
        has_assertions |= assertions_in_pragma(unit->context, token) != NULL;
    if (!has_assertions)
        return;
    notice_generated_code(&walk);
    visit_children(&walk, unit->root);
    read_pragmas(&walk, unit->root->tokens, 0); /* those that are left stand before nothing */
}
