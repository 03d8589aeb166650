/* The new nest is the user's statements and comments under new headers. It declares the indices,
 * shorthands and temporaries afresh, so each of their names must have one meaning. */
#include "analysis/regular/steps.h"
#include "analysis/scalars/usage.h"
#include "ast/print.h"

#include <string.h>

/* Its length; 0 if none starts here, or if it is continued by a backslash. */
static size_t comment_length(const char *at)
{
    if (starts_with(at, "/*")) {
        const char *end = strstr(at + 2, "*/");
        return end ? (size_t)(end + 2 - at) : 0;
    }
    const size_t length = starts_with(at, "//") ? strcspn(at, "\r\n") : 0;
    return memchr(at, '\\', length) ? 0 : length;
}

/* False if anything but comments and blanks stands between the token and the one before it. */
static bool read_gap(RegularNest *nest, TokenIndex index, Spans *comments)
{
    const Preprocessed *input = nest->analysis->unit->input;
    const Token *token = &input->tokens.items[index];
    if ((token->flags & TOKEN_POSITIONAL) || token->kind == TOKEN_PRAGMA)
        return false;
    for (Position at = token[-1].span.end; at < token->span.begin;) {
        const char *bytes = source_bytes(input->source, at);
        const Position length = (Position)comment_length(bytes);
        if (length)
            VEC_PUSH(nest->arena, *comments, (Span){at, at + length});
        else if (!strchr(" \t\r\n\f\v", *bytes))
            return false;
        at += length ? length : 1;
    }
    return true;
}

static void read_statement_text(RegularNest *nest, Statement *statement)
{
    const TokenRange tokens = statement_tokens(statement);
    statement->can_reprint = true;
    for (TokenIndex at = tokens.begin + 1; at < tokens.end; at++)
        statement->can_reprint &= read_gap(nest, at, &statement->inner_comments);
    FOR_EACH_PART_OF(item, statement)
        statement->can_reprint &= can_print(nest->analysis->unit, item);
    if (statement->first->kind != NODE_INIT_DECLARATOR &&
        unit_editable(nest->analysis->unit, tokens, &statement->bytes))
        return;
    statement->bytes = (Span){0};
    if (!statement->can_reprint)
        refuse_nest(nest, "a statement of it cannot be taken out of its macro");
}

/* A comment goes with the statement that ends on its line, or else with the next. */
static void share_out_comments(RegularNest *nest)
{
    const Preprocessed *input = nest->analysis->unit->input;
    const TokenRange whole = nest->loop->node->tokens;
    const Statements *all = &nest->statements;
    TokenIndex at = whole.begin + 1;
    for (size_t i = 0; i <= all->count; i++) {
        Statement *previous = i ? all->items[i - 1] : NULL;
        Statement *next = i < all->count ? all->items[i] : previous;
        const unsigned line =
            source_line_number(input->source, input->tokens.items[at - 1].span.end);
        Spans comments = {0};
        for (; at < (i < all->count ? next->first->tokens.begin + 1 : whole.end); at++)
            if (!read_gap(nest, at, &comments))
                refuse_nest(nest, "a directive or a macro stands between its statements");
        FOR_EACH(const Span, comment, comments) {
            const bool trails =
                previous && source_line_number(input->source, comment->begin) == line;
            Statement *owner = trails ? previous : next;
            VEC_PUSH(nest->arena, owner->comments, *comment);
        }
        at = next->last->tokens.end;
    }
}

typedef struct {
    RegularNest *nest;
    Map ours; /* from a name that is declared afresh to one of its variables */
} Namer;

static void refuse_name(RegularNest *nest, const Name *name)
{
    refuse_nest(nest, "the name '%s' has more than one meaning", name->text);
}

static void claim_name(Namer *namer, const Symbol *variable)
{
    RegularNest *nest = namer->nest;
    const Symbol *other = map_get(&namer->ours, variable->name);
    if ((other && !type_same(other->type, variable->type)) ||
        is_ever_macro(nest->analysis->unit->input, variable->name))
        refuse_name(nest, variable->name);
    map_set(nest->arena, &namer->ours, variable->name, variable);
}

/* Gives the temporary that the name stands for in the statement, or NULL. */
static const Temporary *temporary_named(const Statement *statement, const Symbol *variable)
{
    FOR_EACH(const Touch, touch, statement->touches)
        if (touch->temporary && touch->temporary->variable == variable)
            return touch->temporary;
    return NULL;
}

/* A statement's own `i` would capture that in `t_tile[i - ii]`, or clash with a shorthand. */
static void check_declaration(RegularNest *nest, const Statement *statement, const Symbol *own)
{
    bool clashes = false;
    for (const Range *range = statement->range; range; range = range->parent)
        clashes |= index_variable(range)->name == own->name;
    FOR_EACH(const Shorthand *const, shorthand, nest->shorthands)
        clashes |= (*shorthand)->variable->name == own->name;
    if (clashes)
        refuse_name(nest, own->name);
}

/* `statement` is NULL for an invariant in a bound. */
static void check_names(Namer *namer, const Statement *statement, const Node *node)
{
    FOR_EACH_CHILD(child, node)
        check_names(namer, statement, child);
    if (statement && node != statement->first && node->symbol &&
        (node->kind == NODE_INIT_DECLARATOR || node->kind == NODE_ENUMERATOR))
        check_declaration(namer->nest, statement, node->symbol);
    const Shorthand *shorthand = shorthand_at(namer->nest, node);
    if (shorthand && statement)
        check_names(namer, statement, shorthand->value);
    if ((node->kind != NODE_IDENTIFIER && node->kind != NODE_TYPEDEF_NAME) ||
        !map_get(&namer->ours, node->name))
        return;
    const Temporary *temporary = statement ? temporary_named(statement, node->symbol) : NULL;
    if (!statement || !node->symbol ||
        !(shorthand || (temporary && temporary->home) ||
          range_counted_by(statement, node->symbol) ||
          is_declared_in(node->symbol, statement_tokens(statement))))
        refuse_name(namer->nest, node->name);
}

/* Two variables of one name may serve different loops, but not the same statement. */
static void check_shadows(RegularNest *nest)
{
    Symbols variables = {0};
    FOR_EACH(const Range *const, range, nest->ranges)
        VEC_PUSH(nest->arena, variables, index_variable(*range));
    FOR_EACH(const Shorthand *const, shorthand, nest->shorthands)
        VEC_PUSH(nest->arena, variables, (*shorthand)->variable);
    FOR_EACH(Statement *const, statement, nest->statements)
        FOR_EACH(const Touch, touch, (*statement)->touches)
            if (touch->temporary)
                VEC_PUSH(nest->arena, variables, touch->temporary->variable);
    FOR_EACH(const Symbol *const, inner, variables)
        FOR_EACH(const Symbol *const, outer, variables) {
            if (*inner == *outer || (*inner)->name != (*outer)->name)
                continue;
            const Node *scope = (*outer)->declarations.items[0]->parent;
            if (!scope || !lies_within(scope, nest->loop->node->tokens) ||
                is_declared_in(*inner, scope->tokens))
                refuse_name(nest, (*inner)->name);
        }
}

/* An invariant that was found in a callee is spelt with names that its node does not hold. */
static void check_spelling(const Namer *namer, const char *text)
{
    RegularNest *nest = namer->nest;
    for (const char *at = text; *at;) {
        size_t length = 1;
        while (is_word_byte(*at) && is_word_byte(at[length]))
            length++;
        const char *word = arena_string(nest->arena, at, length);
        const Name *name = names_find(&nest->analysis->unit->context->names, word);
        if (name && map_get(&namer->ours, name) && (at == text || !strchr(".>", at[-1])))
            refuse_name(nest, name);
        at += length;
    }
}

static void check_bound(Namer *namer, const Poly *bound)
{
    FOR_EACH_ATOM(atom, bound) {
        if (!atom->range && atom->node)
            check_names(namer, NULL, atom->node);
        if (!atom->range && atom->text)
            check_spelling(namer, atom->text);
    }
}

void find_wording(RegularNest *nest)
{
    Namer namer = {.nest = nest};
    if (!nest->statements.count)
        return;
    FOR_EACH(const Range *const, range, nest->ranges)
        claim_name(&namer, index_variable(*range));
    FOR_EACH(const Shorthand *const, shorthand, nest->shorthands) {
        claim_name(&namer, (*shorthand)->variable);
        if (!can_print(nest->analysis->unit, (*shorthand)->declarator
                                                 ? (*shorthand)->declarator->parent
                                                 : (*shorthand)->value))
            refuse_nest(nest, "a statement of it cannot be taken out of its macro");
    }
    FOR_EACH(Statement *const, statement, nest->statements) {
        read_statement_text(nest, *statement);
        FOR_EACH(const Touch, touch, (*statement)->touches)
            if (touch->temporary && touch->temporary->home)
                claim_name(&namer, touch->temporary->variable);
    }
    FOR_EACH(Statement *const, statement, nest->statements)
        FOR_EACH_PART_OF(item, *statement)
            check_names(&namer, *statement, item);
    FOR_EACH(const Range *const, range, nest->ranges) {
        check_bound(&namer, (*range)->low);
        check_bound(&namer, (*range)->high);
    }
    check_shadows(nest);
    share_out_comments(nest);
}
