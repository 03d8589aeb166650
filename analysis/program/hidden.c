#include "analysis/program/hidden.h"

#include "analysis/expression.h"
#include "analysis/program/libc.h"

enum { MAX_STEPS = 4000000, MAX_STEMS = 256 };

static const char type_words[] =
    "void char short int long float double signed unsigned _Bool _Complex const volatile static "
    "extern inline __inline __inline__ register restrict __restrict __restrict__";
static const char words_before_parentheses[] =
    "if else while for do switch case return sizeof _Alignof typeof __typeof__ __extension__ "
    "__attribute__ _Pragma _Static_assert aligned";

struct Hidden {
    Map anywhere;    /* from a name to its HiddenUse */
    Map by_function; /* the same for each FUNCTION node */
    Map unsettled;
    NameVec stems; /* with which ## may begin a name */
    const Name *return_word;
    bool has_unseen_call;
    bool is_unreadable; /* so it may do anything */
};

/* What the text of one variation holds. */
typedef struct {
    NameVec names;
    bool is_active;     /* it may move a pointer */
    bool has_operands;  /* more than types and literals */
    bool is_unfinished; /* it would join on to the tokens after it */
} Reading;

typedef struct {
    const World *world;
    Hidden *hidden;
    Arena *scratch;
    const Preprocessed *input;
    Map symbols;       /* those at file scope, by name */
    Map hidden_bodies; /* names of the functions that skipped text defines */
    Reading *readings; /* one for each variation */
    size_t steps;
} Finder;

typedef struct {
    Finder *finder;
    Reading *reading;
    const Token *last, *last_but_one;
    bool pastes;
} Scan;

static void raise_use(Arena *arena, Map *uses, const Name *name, HiddenUse use)
{
    HiddenUse *old = map_get(uses, name);
    if (!old)
        map_set(arena, uses, name, arena_copy(arena, &use, sizeof use));
    else if (*old < use)
        *old = use;
}

static void note_use(const Finder *finder, const Node *function, const Name *name, HiddenUse use)
{
    Arena *arena = finder->world->arena;
    Hidden *hidden = finder->hidden;
    raise_use(arena, &hidden->anywhere, name, use);
    if (!function)
        return;
    if (!map_get(&hidden->by_function, function))
        map_set(arena, &hidden->by_function, function, ARENA_NEW(arena, Map));
    raise_use(arena, map_get(&hidden->by_function, function), name, use);
}

static const Symbol *symbol_named(const Finder *finder, const Name *name)
{
    const Linkage *linkage = name_table_get(&finder->world->external_symbols, name);
    const Symbol *own = map_get(&finder->symbols, name);
    return own || !linkage ? own : linkage->chosen;
}

static bool is_type_name(const Finder *finder, const Name *name)
{
    const Symbol *symbol = symbol_named(finder, name);
    return symbol ? symbol->kind == SYMBOL_TYPEDEF : is_one_of(name->text, type_words);
}

static bool is_harmless_function(const Finder *finder, const Name *name)
{
    const Symbol *symbol = symbol_named(finder, name);
    const LibcRole role = libc_role(name);
    return (role == LIBC_HARMLESS || role == LIBC_PRINTS) &&
           !(symbol && bodies_of(finder->world, symbol).count);
}

static void scan_name(const Scan *scan, const Name *name)
{
    const Finder *finder = scan->finder;
    Reading *reading = scan->reading;
    const Symbol *symbol = symbol_named(finder, name);
    VEC_PUSH(finder->scratch, reading->names, name);
    const bool is_function = symbol ? symbol->kind == SYMBOL_FUNCTION : is_libc_name(name);
    reading->is_active |=
        name == finder->hidden->return_word || (is_function && !is_harmless_function(finder, name));
    reading->has_operands |=
        !is_type_name(finder, name) && (symbol || !is_ever_macro(finder->input, name));
}

/* A parenthesis has opened. */
static void scan_call(const Scan *scan)
{
    const Finder *finder = scan->finder;
    const Token *last = scan->last, *before = scan->last_but_one;
    if (last->kind == TOKEN_RIGHT_BRACKET) {
        scan->reading->is_active = true;
    } else if (last->kind == TOKEN_RIGHT_PAREN && before) {
        const bool is_cast = before->kind == TOKEN_STAR || is_type_name(finder, before->text);
        scan->reading->is_active |= !is_cast;
    } else if (last->kind == TOKEN_NAME && !is_ever_macro(finder->input, last->text) &&
               !is_one_of(last->text->text, words_before_parentheses) &&
               !is_type_name(finder, last->text) && !is_harmless_function(finder, last->text)) {
        scan->reading->is_active = true;
        const bool is_member = before && (before->kind == TOKEN_DOT || before->kind == TOKEN_ARROW);
        finder->hidden->has_unseen_call |= !is_member && !symbol_named(finder, last->text) &&
                                           !is_libc_name(last->text) &&
                                           !map_get(&finder->hidden_bodies, last->text);
    }
}

static void scan_token(void *closure, const Token *token)
{
    Scan *scan = closure;
    scan->finder->steps++;
    if (scan->last && token != scan->last + 1)
        scan->last = NULL; /* the body of another macro begins */
    if (token->kind == TOKEN_NAME)
        scan_name(scan, token->text);
    else if (token->kind == TOKEN_LEFT_PAREN && scan->last)
        scan_call(scan);
    else if (token->kind != TOKEN_NUMBER && token->kind != TOKEN_STRING)
        scan->reading->has_operands = true;
    scan->reading->is_active |= is_one_of(token->text->text, "= += -= ++ --");
    scan->pastes |= name_is(token->text, "##");
    scan->last_but_one = scan->last;
    scan->last = token;
}

/* Directives are left out: where a macro that they define is used, there is a variation too. */
static TokenVec code_of(const Finder *finder, const Variation *variation)
{
    TokenVec code = {0};
    bool is_directive = false;
    for (size_t i = 0; i < variation->text_length; i++) {
        const Token *token = &variation->text[i];
        if (variation->kind == VARIATION_SKIPPED_ARM && (token->flags & TOKEN_STARTS_LINE))
            is_directive = token->kind == TOKEN_HASH;
        if (!is_directive)
            VEC_PUSH(finder->scratch, code, *token);
    }
    return code;
}

static bool includes_file(const Variation *variation)
{
    const TokenSlice text = {variation->text, variation->text_length};
    for (size_t i = 0; i < text.count; i++)
        if (text.items[i].kind == TOKEN_HASH && token_is_word(text, i + 1, "include"))
            return true;
    return false;
}

/* Outside braces, a name before a parenthesis is that of a function being declared. */
static void note_declarations(Finder *finder, const TokenVec *code)
{
    const Name *declared = NULL;
    int depth = 0;
    for (size_t i = 0; i < code->count; i++) {
        const Token *token = &code->items[i];
        if (depth == 0 && token->kind == TOKEN_NAME &&
            token_kind_at(tokens_of(code), i + 1) == TOKEN_LEFT_PAREN) {
            declared = token->text;
            note_use(finder, NULL, declared, HIDDEN_REDECLARED);
        }
        if (depth == 0 && token->kind == TOKEN_LEFT_BRACE && declared)
            map_set(finder->scratch, &finder->hidden_bodies, declared, declared);
        depth += token->kind == TOKEN_LEFT_BRACE || token->kind == TOKEN_LEFT_PAREN;
        depth -= token->kind == TOKEN_RIGHT_BRACE || token->kind == TOKEN_RIGHT_PAREN;
    }
}

static void note_stems(const Finder *finder, const NameVec *names)
{
    NameVec *stems = &finder->hidden->stems;
    FOR_EACH(const Name *const, name, *names) {
        size_t i = 0;
        while (i < stems->count && stems->items[i] != *name)
            i++;
        if (i == stems->count && i <= MAX_STEMS)
            VEC_PUSH(finder->world->arena, *stems, *name);
    }
}

static void note_reading(Finder *finder, const Reading *reading, const Node *function,
                         HiddenUse use)
{
    finder->steps += reading->names.count;
    FOR_EACH(const Name *const, name, reading->names)
        note_use(finder, function, *name, use);
}

/* `item` is the definition or declaration that the variation lies in or just before. */
static void read_variation(Finder *finder, const Variation *variation, const Node *item)
{
    Reading *reading = &finder->readings[variation - finder->input->variations.items];
    reading->has_operands = variation->kind == VARIATION_TAKEN_ARM;
    if (variation->kind == VARIATION_TAKEN_ARM || finder->steps > MAX_STEPS)
        return;
    const TokenVec code = code_of(finder, variation);
    reading->is_unfinished = variation->kind == VARIATION_MACRO ||
                             (code.count && !is_one_of(VEC_LAST(code).text->text, "; { }"));
    const bool is_inside = item && (variation->at > item->tokens.begin || reading->is_unfinished);
    const Node *function = is_inside && item->kind == NODE_FUNCTION ? item : NULL;
    if (function && variation->at > function->function.body->tokens.begin)
        finder->hidden->is_unreadable |= includes_file(variation);
    else if (variation->kind == VARIATION_SKIPPED_ARM)
        note_declarations(finder, &code);

    Scan scan = {.finder = finder, .reading = reading};
    variation_visit(finder->input, &(Variation){.text = code.items, .text_length = code.count},
                    scan_token, &scan);
    if (scan.pastes)
        note_stems(finder, &reading->names);
    note_reading(finder, reading, function, reading->is_active ? HIDDEN_DISTURBED : HIDDEN_NAMED);
}

static bool may_hold_pointers(const Type *type)
{
    type = innermost_element(type);
    return type->kind == TYPE_POINTER || type->kind == TYPE_RECORD || type->kind == TYPE_UNKNOWN;
}

static bool moves_pointers(const Finder *finder, const Node *node)
{
    bool moves = false;
    if (node->kind == NODE_CALL)
        moves = !callee_of(node) || !is_harmless_function(finder, callee_of(node)->name);
    else if (modified_operand(node))
        moves = may_hold_pointers(node->type);
    else if (node->kind == NODE_CAST)
        moves = type_is_integer(node->type) && may_hold_pointers(node->cast.operand->type);
    else if (node->kind == NODE_INIT_DECLARATOR && node->init_declarator.initializer)
        moves = may_hold_pointers(node->symbol->type);
    FOR_EACH_CHILD(child, node)
        moves = moves || moves_pointers(finder, child);
    return moves;
}

/* The variations inside the node, or that may join on to it. */
static Variations variations_of(const Finder *finder, const Node *node)
{
    const Preprocessed *input = finder->input;
    const Token *tokens = input->tokens.items, *first = &tokens[node->tokens.begin];
    Variations near =
        variations_in(input, node->tokens.begin, node->tokens.end + node_is_expression(node));
    /* Those in a macro's expansion are recorded where it begins. */
    while ((first->flags & TOKEN_FROM_MACRO) && near.begin != input->variations.items &&
           tokens[near.begin[-1].at].span.begin == first->span.begin)
        near.begin--;
    return near;
}

static void disturb_tokens(const Finder *finder, const Node *node, const Node *function)
{
    for (TokenIndex at = node->tokens.begin; at < node->tokens.end; at++)
        if (finder->input->tokens.items[at].kind == TOKEN_NAME)
            note_use(finder, function, finder->input->tokens.items[at].text, HIDDEN_DISTURBED);
}

static void check_whole(Finder *finder, const Node *node, const Node *function)
{
    const Variations near = variations_of(finder, node);
    if (near.begin == near.end)
        return;
    const bool moves =
        moves_pointers(finder, node) ||
        (node->kind == NODE_RETURN && function && may_hold_pointers(function->symbol->type->base));
    bool is_disturbed = false;
    FOR_EACH_VARIATION(variation, near) {
        const Reading *reading = &finder->readings[variation - finder->input->variations.items];
        finder->steps++;
        if (!reading->has_operands ||
            (variation->at <= node->tokens.begin && !reading->is_unfinished))
            continue;
        map_set(finder->world->arena, &finder->hidden->unsettled, node, node);
        if (moves || reading->is_active) {
            note_reading(finder, reading, function, HIDDEN_DISTURBED);
            is_disturbed = true;
        }
    }
    if (is_disturbed)
        disturb_tokens(finder, node, function);
}

static void check_statements(Finder *finder, const Node *node, const Node *function)
{
    if (finder->steps > MAX_STEPS)
        return;
    if (node_is_expression(node) || node->kind == NODE_DECLARATION || node->kind == NODE_RETURN)
        check_whole(finder, node, function);
    else
        FOR_EACH_CHILD(child, node)
            check_statements(finder, child, node->kind == NODE_FUNCTION ? node : function);
}

static void search_file(Finder *finder, const Unit *unit)
{
    const Preprocessed *input = finder->input = unit->input;
    finder->symbols = (Map){0};
    finder->readings = ARENA_ARRAY(finder->scratch, Reading, input->variations.count);
    FOR_EACH(Symbol *const, symbol, unit->symbols)
        if (!(*symbol)->function && (*symbol)->storage != STORAGE_PARAMETER)
            map_set(finder->scratch, &finder->symbols, (*symbol)->name, *symbol);

    const Node *item = unit->root->unit.items;
    FOR_EACH(const Variation, variation, input->variations) {
        while (item && item->tokens.end <= variation->at)
            item = item->next;
        read_variation(finder, variation, item);
    }
    check_statements(finder, unit->root, NULL);

    /* What it calls may lie in a header that was skipped, of which only the names are known. */
    if (finder->hidden->has_unseen_call)
        FOR_EACH(Symbol *const, symbol, unit->symbols)
            if (!(*symbol)->function && is_in_skipped_text(input, (*symbol)->name))
                note_use(finder, NULL, (*symbol)->name, HIDDEN_DISTURBED);
}

Hidden *find_hidden(const World *world)
{
    Arena scratch = {0};
    Finder finder = {
        .world = world, .hidden = ARENA_NEW(world->arena, Hidden), .scratch = &scratch};
    FOR_EACH(Analysis *const, file, world->files) {
        finder.hidden->return_word = intern_string(&(*file)->unit->context->names, "return");
        finder.steps = 0;
        if ((*file)->unit->input->variations.count)
            search_file(&finder, (*file)->unit);
        finder.hidden->is_unreadable |= finder.steps > MAX_STEPS;
    }
    finder.hidden->is_unreadable |= finder.hidden->stems.count > MAX_STEMS;
    arena_free(&scratch);
    return finder.hidden;
}

static HiddenUse use_in(const Hidden *hidden, const Node *function, const Name *name)
{
    if (hidden->is_unreadable)
        return HIDDEN_REDECLARED;
    const Map *uses = function ? map_get(&hidden->by_function, function) : &hidden->anywhere;
    const HiddenUse *use = uses ? map_get(uses, name) : NULL;
    return use ? *use : HIDDEN_NOT;
}

HiddenUse hidden_use(const World *world, const Symbol *symbol)
{
    const HiddenUse use = use_in(world->hidden, symbol->function, symbol->name);
    if (use < HIDDEN_DISTURBED)
        FOR_EACH(const Name *const, stem, world->hidden->stems)
            if (*stem != symbol->name && starts_with(symbol->name->text, (*stem)->text) &&
                use_in(world->hidden, symbol->function, *stem) != HIDDEN_NOT)
                return HIDDEN_DISTURBED;
    return use;
}

bool has_hidden_return(const World *world, const Function *function)
{
    return use_in(world->hidden, function->node, world->hidden->return_word) != HIDDEN_NOT;
}

bool is_unsettled(const World *world, const Node *node)
{
    return world->hidden->is_unreadable || map_get(&world->hidden->unsettled, node);
}

bool hides_unseen_call(const World *world)
{
    return world->hidden->has_unseen_call || world->hidden->is_unreadable;
}
