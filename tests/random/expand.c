#include "tests/random/expand.h"

#include "support/algorithms/random.h"
#include "support/text.h"

#include <ctype.h>
#include <string.h>

enum { MAX_DEPTH = 3 };
typedef enum { TOP, START, BODY, END, CLOSE, SECTION_COUNT } Section;

static const char *const section_names[SECTION_COUNT] = {"top", "start", "body", "end", "close"};
static const char *const counters[MAX_DEPTH + 1] = {"1", "i", "j", "k"};

typedef struct {
    Grammar *grammar;
    Request request;
    Text sections[SECTION_COUNT];
    Map flags, declared; /* sets of names */
    Map settled;         /* the text of each name with a capital */
    unsigned part_count;
} Program;

/* The expansion of a part, a declaration or the frame. Each has random numbers of its own, so that
 * leaving one part out does not change the others. */
typedef struct {
    Program *program;
    Random random;
    Map chosen;
    Text sections[SECTION_COUNT];
    Section section;
    size_t depth;
    bool is_definition;
} Scope;

static void expand(Scope *scope, const char *text);

static Arena *arena_of(const Scope *scope)
{
    return scope->program->grammar->arena;
}

static const Name *name_of(const Scope *scope, const char *text)
{
    return intern_string(&scope->program->grammar->names, text);
}

static Scope new_scope(Program *program, const char *label)
{
    Scope scope = {.program = program, .random = {program->request.number}};
    for (; *label; label++)
        scope.random.state = random_below(&scope.random, SIZE_MAX) + (unsigned char)*label;
    for (int i = 0; i < SECTION_COUNT; i++)
        scope.sections[i] = text_new(program->grammar->arena);
    return scope;
}

/* What a declaration needs is finished first, and so comes before it. */
static void finish_scope(const Scope *scope)
{
    for (int i = 0; i < SECTION_COUNT; i++)
        text_format(&scope->program->sections[i], "%s ", scope->sections[i].bytes);
}

static bool flag_is_set(const Scope *scope, const Name *flag)
{
    if (name_is(flag, "shallow"))
        return scope->depth < MAX_DEPTH;
    if (name_is(flag, "definition"))
        return scope->is_definition;
    if (name_is(flag, "floating"))
        return scope->program->request.is_floating;
    return map_get(&scope->program->flags, flag) != NULL;
}

static unsigned weight_of(const Scope *scope, const Production *production)
{
    FOR_EACH(const Requirement, requirement, production->requirements)
        if (flag_is_set(scope, requirement->flag) != requirement->is_set)
            return 0;
    return production->weight;
}

static const char *choose_production(Scope *scope, const char *symbol)
{
    const Productions *all = map_get(&scope->program->grammar->productions, name_of(scope, symbol));
    size_t total = 0;
    if (all)
        FOR_EACH(const Production, production, *all)
            total += weight_of(scope, production);
    if (total == 0)
        grammar_fail("no production is open", symbol);
    const Production *production = all->items;
    for (size_t left = random_below(&scope->random, total); left >= weight_of(scope, production);
         production++)
        left -= weight_of(scope, production);
    return production->text;
}

static const char *choose_alternative(Scope *scope, const char *alternatives)
{
    size_t count = 1;
    for (const char *at = alternatives; *at; at++)
        count += *at == '|';
    for (size_t skip = random_below(&scope->random, count); skip > 0; skip--)
        alternatives = strchr(alternatives, '|') + 1;
    return arena_string(arena_of(scope), alternatives, strcspn(alternatives, "|"));
}

static const char *choose(Scope *scope, const char *name)
{
    return strchr(name, '|') ? choose_alternative(scope, name) : choose_production(scope, name);
}

static const char *choose_as_before(Scope *scope, const char *name)
{
    const Name *key = name_of(scope, name);
    if (!map_get(&scope->chosen, key))
        map_set(arena_of(scope), &scope->chosen, key, choose(scope, name));
    return map_get(&scope->chosen, key);
}

static const char *settled_text(const Scope *user, const char *name)
{
    Map *settled = &user->program->settled;
    const Name *key = name_of(user, name);
    if (!map_get(settled, key)) {
        Scope scope = new_scope(user->program, name);
        expand(&scope, choose(&scope, name));
        map_set(arena_of(user), settled, key, scope.sections[TOP].bytes);
    }
    return map_get(settled, key);
}

static void declare(const Scope *user, const char *name)
{
    const Name *key = name_of(user, name);
    if (map_get(&user->program->declared, key))
        return;
    map_set(arena_of(user), &user->program->declared, key, key);
    Scope scope = new_scope(user->program, name);
    scope.is_definition = true;
    expand(&scope, choose(&scope, name));
    finish_scope(&scope);
}

static void expand_part(Program *program, const char *symbol)
{
    const char label[] = {(char)('1' + program->part_count++), '\0'};
    if (program->request.parts && !strstr(program->request.parts, label))
        return;
    Scope scope = new_scope(program, label);
    scope.section = BODY;
    expand(&scope, choose(&scope, symbol));
    finish_scope(&scope);
}

/* NULL if the name is not one of those that stand for a counter. */
static const char *counter_named(Scope *scope, const char *name)
{
    const size_t depth = scope->depth;
    if (strcmp(name, "i") == 0)
        return counters[depth];
    if (strcmp(name, "o") == 0)
        return counters[depth ? depth - 1 : 0];
    if (strcmp(name, "any") == 0)
        return counters[depth ? 1 + random_below(&scope->random, depth) : 0];
    return NULL;
}

/* What the frame has written so far must come before what parts and declarations add. */
static bool switch_section(Scope *scope, const char *name)
{
    for (Section section = TOP; section < SECTION_COUNT; section++)
        if (strcmp(name, section_names[section]) == 0) {
            if (!scope->is_definition) {
                finish_scope(scope);
                text_truncate(&scope->sections[scope->section], 0);
            }
            scope->section = section;
            return true;
        }
    return false;
}

static void expand_symbol(Scope *scope, const char *name)
{
    const char *counter = counter_named(scope, name);
    const bool is_choice = strchr(name, '|');
    if (counter) {
        expand(scope, counter);
    } else if (name[0] == '=' && name[1] != '=') {
        expand(scope, choose_as_before(scope, name + 1));
    } else if (is_choice || name[0] == ' ') {
        expand(scope, is_choice ? choose(scope, name) : name);
    } else if (name[0] == '>') {
        scope->depth++;
        expand_symbol(scope, name + 1);
        scope->depth--;
    } else if (name[0] == '!') {
        expand_part(scope->program, name + 1);
    } else if (name[0] == '+') {
        map_set(arena_of(scope), &scope->program->flags, name_of(scope, name + 1), name);
    } else if (isupper((unsigned char)name[0])) {
        expand(scope, settled_text(scope, name));
    } else if (!switch_section(scope, name)) {
        expand(scope, choose(scope, name));
    }
}

static void expand(Scope *scope, const char *text)
{
    for (const char *at = text; *at; at++) {
        Text *out = &scope->sections[scope->section];
        if (*at == '@') {
            const size_t length = strcspn(at + 1, "@");
            if (!at[length + 1])
                grammar_fail("an @ is not closed", text);
            expand_symbol(scope, arena_string(arena_of(scope), at + 1, length));
            at += length + 1;
        } else if (*at == '$') {
            const char *word = at;
            while (word > text && is_word_byte(word[-1]))
                word--;
            declare(scope, arena_string(arena_of(scope), word, (size_t)(at + 1 - word)));
            text_format(out, "_%u", scope->program->request.number);
        } else {
            text_add_char(out, *at);
        }
    }
}

const char *expand_program(Grammar *grammar, Request request)
{
    Program program = {.grammar = grammar, .request = request};
    for (int i = 0; i < SECTION_COUNT; i++)
        program.sections[i] = text_new(grammar->arena);
    Scope frame = new_scope(&program, "program");
    expand(&frame, choose(&frame, "program"));
    finish_scope(&frame);

    Text whole = text_new(grammar->arena);
    for (int i = 0; i < SECTION_COUNT; i++)
        text_add(&whole, program.sections[i].bytes);
    return whole.bytes;
}
