#include "analysis/settings.h"

#include "analysis/body/body.h"
#include "analysis/program/hidden.h"
#include "analysis/proof.h"
#include "analysis/scalars/flow.h"
#include "analysis/scalars/usage.h"

#include <string.h>

enum { MAX_CONDITIONALS = 64 };

typedef struct {
    VEC(const Conditional *) items;
    bool overflowed;
} ConditionalSet;

/* Where, in one function or file, text that varies names a variable. */
typedef struct {
    ConditionalSet any;
    ConditionalSet address;    /* &name */
    ConditionalSet assignment; /* name = */
} HiddenMentions;

/* Each file is searched apart, since token numbers and conditionals are its own. */
typedef struct {
    Analysis *analysis;
    const Loop *loop; /* NULL if it is in another file */
    ConditionalSet found;
    Map seen; /* declarations */
} Search;

static bool ask_the_same(const Conditional *a, const Conditional *b)
{
    if (a->parent != b->parent || a->requirements.count != b->requirements.count ||
        a->influences.count != b->influences.count)
        return false;
    for (size_t i = 0; i < a->requirements.count; i++)
        if (strcmp(a->requirements.items[i].condition, b->requirements.items[i].condition) != 0)
            return false;
    for (size_t i = 0; i < a->influences.count; i++)
        if (a->influences.items[i] != b->influences.items[i])
            return false;
    return a == b || !a->influences.count;
}

static void set_add(Arena *arena, ConditionalSet *set, const Conditional *conditional)
{
    if (!conditional || set->overflowed)
        return;
    FOR_EACH(const Conditional *, old, set->items)
        if (*old == conditional || ask_the_same(*old, conditional))
            return;
    set->overflowed = set->items.count == MAX_CONDITIONALS;
    VEC_PUSH(arena, set->items, conditional);
}

static void set_add_all(Arena *arena, ConditionalSet *set, const ConditionalSet *more)
{
    FOR_EACH(const Conditional *const, conditional, more->items)
        set_add(arena, set, *conditional);
    set->overflowed |= more->overflowed;
}

typedef struct {
    const char *words;
    bool found;
    bool found_semicolon; /* since the last such word */
} WordSearch;

static void look_for_words(void *closure, const Token *token)
{
    WordSearch *search = closure;
    if (token->kind == TOKEN_NAME && is_one_of(token->text->text, search->words))
        *search = (WordSearch){search->words, .found = true};
    search->found_semicolon |= token->kind == TOKEN_SEMICOLON;
}

/* Might the variation end in one of the words, so that it bears on what follows? */
static bool leads_in_with(const Preprocessed *input, const Variation *variation, const char *words)
{
    WordSearch search = {.words = words};
    variation_visit(input, variation, look_for_words, &search);
    return search.found && !search.found_semicolon;
}

static bool ends_in_pragma(const Preprocessed *input, const Variation *variation)
{
    return leads_in_with(input, variation, "omp acc _Pragma ivdep unroll nounroll clang");
}

bool has_hidden_pragma(const Analysis *analysis, const Node *loop)
{
    const Preprocessed *input = analysis->unit->input;
    const Variations before = variations_in(input, loop->tokens.begin, loop->tokens.begin + 1);
    FOR_EACH_VARIATION(variation, before)
        if (ends_in_pragma(input, variation))
            return true;
    return false;
}

/* A build that has another pragma on the loop, or on one round it, must get the loop as it was. */
static void add_hidden_pragmas(Search *search)
{
    const Preprocessed *input = search->analysis->unit->input;
    for (const Loop *loop = search->loop; loop; loop = loop->parent) {
        const TokenIndex start = loop->node->tokens.begin;
        const Variations before = variations_in(input, start, start + 1);
        FOR_EACH_VARIATION(variation, before)
            if (ends_in_pragma(input, variation))
                set_add(search->analysis->arena, &search->found, variation->conditional);
    }
}

static const Token *token_at(const Search *search, TokenIndex index)
{
    return &search->analysis->unit->input->tokens.items[index];
}

/* What varies inside the tokens, or could join on to them from outside. */
static void add_variations(Search *search, TokenRange tokens)
{
    const Preprocessed *input = search->analysis->unit->input;
    Arena *arena = search->analysis->arena;
    const Token *first = token_at(search, tokens.begin);
    set_add(arena, &search->found, input->conditionals.items[first->conditional]);
    const Variations near = variations_in(input, tokens.begin, tokens.end + 1);
    FOR_EACH_VARIATION(variation, near) {
        bool matters = true;
        if (variation->at == tokens.end)
            matters = variation->text_length && name_is(variation->text->text, "else");
        else if (variation->at == tokens.begin && !(first->flags & TOKEN_FROM_MACRO))
            matters = leads_in_with(
                input, variation,
                "volatile _Atomic _Thread_local __thread thread_local static unsigned");
        if (matters)
            set_add(arena, &search->found, variation->conditional);
    }
}

static void add_declarations_used(Search *search, const Node *node);

static void add_declaration(Search *search, const Node *declaration)
{
    if (!declaration || declaration->kind == NODE_FUNCTION || map_get(&search->seen, declaration))
        return;
    map_set(search->analysis->arena, &search->seen, declaration, declaration);
    add_variations(search, declaration->tokens);
    if (declaration->kind == NODE_DECLARATION)
        FOR_EACH_ITEM(specifier, declaration->declaration.specifiers)
            add_declarations_used(search, specifier);
    else
        add_declarations_used(search, declaration);
}

static void add_declarations_used(Search *search, const Node *node)
{
    if ((node->kind == NODE_IDENTIFIER || node->kind == NODE_TYPEDEF_NAME) && node->symbol &&
        !map_get(&search->seen, node->symbol)) {
        map_set(search->analysis->arena, &search->seen, node->symbol, node);
        FOR_EACH(const Node *const, declaration, node->symbol->declarations)
            add_declaration(search, *declaration);
    }
    if (node->kind == NODE_MEMBER && node->field)
        add_declaration(search, node->field->owner->definition);
    FOR_EACH_CHILD(child, node)
        add_declarations_used(search, child);
}

typedef struct {
    Arena *arena;
    Map *by_name;
    const Conditional *conditional;
    bool follows_ampersand;
    HiddenMentions *previous; /* of the token just before, if that was a name */
} MentionScan;

static void note_mention(void *closure, const Token *token)
{
    MentionScan *scan = closure;
    if (token->kind == TOKEN_ASSIGN && scan->previous)
        set_add(scan->arena, &scan->previous->assignment, scan->conditional);
    scan->previous = NULL;
    if (token->kind == TOKEN_NAME) {
        if (!map_get(scan->by_name, token->text))
            map_set(scan->arena, scan->by_name, token->text,
                    ARENA_NEW(scan->arena, HiddenMentions));
        scan->previous = map_get(scan->by_name, token->text);
        set_add(scan->arena, &scan->previous->any, scan->conditional);
        if (scan->follows_ampersand)
            set_add(scan->arena, &scan->previous->address, scan->conditional);
    }
    if (token->kind != TOKEN_LEFT_PAREN)
        scan->follows_ampersand = token->kind == TOKEN_AMPERSAND;
}

/* A bare `if (...)` makes the next assignment uncertain, so it is filed with the mentions of goto.
 */
static const Name *jump_key(const Analysis *analysis)
{
    return intern_string(&analysis->unit->context->names, "goto");
}

/* `scope` is a FUNCTION or the UNIT. */
static const Map *mentions_in(Analysis *analysis, const Node *scope)
{
    Map *by_name = map_get(&analysis->hidden_mentions, scope);
    if (by_name)
        return by_name;
    by_name = ARENA_NEW(analysis->arena, Map);
    map_set(analysis->arena, &analysis->hidden_mentions, scope, by_name);
    const Preprocessed *input = analysis->unit->input;
    const Variations inside =
        scope->kind == NODE_UNIT
            ? variations_in(input, 0, (TokenIndex)input->tokens.count)
            : variations_in(input, scope->function.body->tokens.begin + 1, scope->tokens.end);
    HiddenMentions *jumps = ARENA_NEW(analysis->arena, HiddenMentions);
    map_set(analysis->arena, by_name, jump_key(analysis), jumps);
    FOR_EACH_VARIATION(variation, inside) {
        variation_visit(input, variation, note_mention,
                        &(MentionScan){.arena = analysis->arena,
                                       .by_name = by_name,
                                       .conditional = variation->conditional});
        if (leads_in_with(input, variation, "if else for while"))
            set_add(analysis->arena, &jumps->any, variation->conditional);
    }
    return by_name;
}

/* Elsewhere in the function, another build may read a variable that we found dead, take its
 * address, or point a pointer at something else. */
static void add_hidden_uses(Search *search)
{
    Analysis *analysis = search->analysis;
    const Map *by_name = mentions_in(analysis, search->loop->function);
    const HiddenMentions *jumps = map_get(by_name, jump_key(analysis));
    FOR_EACH(ScalarUse *const, use, search->loop->body->scalars) {
        const Symbol *variable = symbol_in(analysis, (*use)->variable);
        if (!variable)
            continue;
        const HiddenMentions *mentions = map_get(by_name, variable->name);
        const bool is_dead =
            (*use)->first_write && !is_live_after(analysis, variable, search->loop);
        if (is_dead && !is_declared_in(variable, search->loop->node->tokens))
            set_add_all(analysis->arena, &search->found, &jumps->any);
        if (!mentions)
            continue;
        set_add_all(analysis->arena, &search->found, is_dead ? &mentions->any : &mentions->address);
        if (variable->type->kind == TYPE_POINTER)
            set_add_all(analysis->arena, &search->found, &mentions->assignment);
    }
}

/* Another build may read scratch memory that we found dead, or not overwrite it first. */
static void add_hidden_readers(Search *search, const Symbol *variable)
{
    Analysis *analysis = search->analysis;
    const Analysis *home =
        variable->function ? file_of(analysis->world, variable->function) : analysis;
    if (home != analysis || (variable->storage == STORAGE_STATIC && !symbol_in(analysis, variable)))
        return;
    const Map *by_name =
        mentions_in(analysis, variable->function ? variable->function : analysis->unit->root);
    const HiddenMentions *mentions = map_get(by_name, variable->name);
    if (mentions)
        set_add_all(analysis->arena, &search->found, &mentions->any);
    if (search->loop) {
        mentions = map_get(mentions_in(analysis, search->loop->function), jump_key(analysis));
        set_add_all(analysis->arena, &search->found, &mentions->any);
    }
}

static void add_readers_of_names(Search *search, const Node *node)
{
    if (node->kind == NODE_IDENTIFIER && node->symbol && node->symbol->kind == SYMBOL_VARIABLE)
        add_hidden_readers(search, node->symbol);
    FOR_EACH_CHILD(child, node)
        add_readers_of_names(search, child);
}

static void add_dead_copies(Search *search, const Proof *proof)
{
    if (!proof)
        return;
    FOR_EACH(const Copy, copy, proof->copies) {
        if (copy->reduction || copy->is_wanted_afterwards)
            continue;
        if (copy->place->base.object)
            add_hidden_readers(search, copy->place->base.object);
        else
            FOR_EACH(const Mention, mention, copy->mentions)
                add_readers_of_names(search, mention->node);
    }
}

static const ConditionalSet *conditionals_of(const Function *callee)
{
    Analysis *analysis = callee->file;
    Search *search = map_get(&analysis->callee_settings, callee);
    if (!search) {
        search = arena_copy(analysis->arena, &(Search){.analysis = analysis}, sizeof *search);
        add_variations(search, callee->node->tokens);
        add_declarations_used(search, callee->node);
        map_set(analysis->arena, &analysis->callee_settings, callee, search);
    }
    return &search->found;
}

static bool has_all(const StringVec *conditions, const StringVec *wanted)
{
    FOR_EACH(const char *const, condition, *wanted)
        if (!strings_contain(conditions, *condition))
            return false;
    return true;
}

bool settings_imply(const Settings *outer, const Settings *inner)
{
    return has_all(&outer->here, &inner->here) && has_all(&outer->at_top, &inner->at_top);
}

/* The last -D or -U of the macro, or "" if there is none or it is a -U. */
static const char *given_definition(const Analysis *file, const char *name, size_t length)
{
    const char *definition = "";
    FOR_EACH(const MacroOption, macro, file->unit->input->options->macros)
        if (strncmp(macro->text, name, length) == 0 && !is_word_byte(macro->text[length]))
            definition = macro->undefines ? "" : macro->text;
    return definition;
}

/* Files may have flags of their own. What one of them requires of those, another cannot test. */
static bool is_testable_in(const Analysis *file, const Analysis *owner, const char *condition)
{
    for (const char *at = condition; *at && file != owner;) {
        size_t length = 0;
        while (is_word_byte(at[length]))
            length++;
        if (length &&
            strcmp(given_definition(file, at, length), given_definition(owner, at, length)) != 0)
            return false;
        at += length ? length : 1;
    }
    return true;
}

/* `edited` is the file that will test them. */
static void add_requirements(Settings *settings, Search *search, const Analysis *edited)
{
    Arena *arena = search->analysis->arena;
    const Loop *loop = search->loop;
    bool tests_at_top = false;
    for (size_t i = 0; i < search->found.items.count; i++) {
        const Conditional *conditional = search->found.items.items[i];
        /* The edit lies in that very arm, so it is compiled only when the arm is. */
        if (loop && conditional->tokens.begin <= loop->keyword &&
            loop->keyword < conditional->tokens.end)
            continue;
        FOR_EACH(const ArmRequirement, requirement, conditional->requirements) {
            if (!loop && search->analysis->unit->input->options->has_several_builds)
                settings->problem = "it calls into a file that is built with several settings";
            if (!is_testable_in(edited, search->analysis, requirement->condition))
                continue;
            const bool is_early = requirement->is_changed_later || !loop;
            strings_add_once(arena, is_early ? &settings->at_top : &settings->here,
                             requirement->condition);
            tests_at_top |= is_early;
        }
        set_add(arena, &search->found, conditional->parent);
        FOR_EACH(const Conditional *const, influence, conditional->influences)
            set_add(arena, &search->found, *influence);
    }
    if (search->found.overflowed)
        settings->problem = "its meaning depends on too many #if groups";
    else if (strings_contain(&settings->here, "0") || strings_contain(&settings->at_top, "0"))
        settings->problem = "its meaning depends on an #if that cannot be tested again";
    else if (tests_at_top && search->analysis->unit->input->has_missing_header)
        settings->problem = "its meaning depends on macros that the missing header may set";
}

Settings loop_settings(Analysis *analysis, const Loop *loop)
{
    Settings settings = {0};
    FOR_EACH(Analysis *const, file, analysis->world->files) {
        Search search = {.analysis = *file, .loop = *file == analysis ? loop : NULL};
        if (*file == analysis) {
            add_variations(&search, loop->node->tokens);
            add_declarations_used(&search, loop->node);
            add_hidden_uses(&search);
            add_hidden_pragmas(&search);
        }
        FOR_EACH(const Function *const, callee, loop->body->callees)
            if ((*callee)->file == *file)
                set_add_all(analysis->arena, &search.found, conditionals_of(*callee));
        add_dead_copies(&search, loop->proof);
        add_dead_copies(&search, loop->pipeline);
        add_dead_copies(&search, loop->collapsed);
        add_dead_copies(&search, loop->rehearsed);
        add_requirements(&settings, &search, analysis);
    }
    return settings;
}

Settings function_settings(Analysis *analysis, const Loop *loop)
{
    Settings settings = {0};
    Search search = {.analysis = analysis, .loop = loop};
    set_add_all(analysis->arena, &search.found,
                conditionals_of(function_at(analysis->world, loop->function)));
    add_requirements(&settings, &search, analysis);
    return settings;
}

bool varies_by_whole_statements(const Function *function)
{
    const TokenRange body = function->node->function.body->tokens;
    const Variations inside = variations_in(function->file->unit->input, body.begin + 1, body.end);
    FOR_EACH_VARIATION(variation, inside) {
        if (variation->kind == VARIATION_MACRO || !variation->text_length)
            continue;
        const Token *first = variation->text, *last = first + variation->text_length - 1;
        if ((first->kind == TOKEN_NAME && name_is(first->text, "else")) ||
            (last->kind != TOKEN_SEMICOLON && last->kind != TOKEN_RIGHT_BRACE))
            return false;
    }
    return true;
}

static bool holds_variation(const Analysis *analysis, const Node *node)
{
    const Variations inside =
        variations_in(analysis->unit->input, node->tokens.begin + 1, node->tokens.end);
    return inside.begin != inside.end;
}

bool function_varies(const Function *function)
{
    const Preprocessed *input = function->file->unit->input;
    const Conditional *arm =
        input->conditionals.items[input->tokens.items[function->node->tokens.begin].conditional];
    return (arm && arm->may_vary) || holds_variation(function->file, function->node);
}

bool varies_between_builds(const Analysis *analysis, const Loop *loop)
{
    FOR_EACH(const Function *const, callee, loop->body->callees)
        if (function_varies(*callee))
            return true;
    return holds_variation(analysis, loop->node);
}

bool is_named_in_other_builds(const World *world, const Symbol *symbol)
{
    if (!symbol->function)
        FOR_EACH(Analysis *const, file, world->files)
            if ((symbol->storage == STORAGE_EXTERNAL || symbol_in(*file, symbol)) &&
                is_in_skipped_text((*file)->unit->input, symbol->name))
                return true;
    return hidden_use(world, symbol) != HIDDEN_NOT;
}
