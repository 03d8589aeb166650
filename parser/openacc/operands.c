#include "parser/openacc/operands.h"

#include "ast/fold.h"
#include "lexer/openacc.h"
#include "parser/parse.tab.h"
#include "parser/reserved.h"

#include <string.h>

static const char *word_at(const AccReader *r, TokenRange tokens)
{
    return tokens.begin < tokens.end ? acc_token(r, tokens.begin)->text->text : NULL;
}

static const Symbol *look_up(const AccReader *r, TokenIndex name)
{
    return scopes_find(&r->resolver->names, acc_token(r, name)->text);
}

/* Expressions */

static bool is_ordinary_name(const AccReader *r, const Parser *p, TokenIndex at)
{
    return acc_token(r, at)->kind == TOKEN_NAME && keyword_at(p, at) == KEYWORD_NONE &&
           !is_one_of(acc_token(r, at - 1)->text->text, ". -> struct union enum");
}

/* Tells the parser which names are types. Gives the first that is not declared, or NO_TOKEN. */
static TokenIndex declare_names(const AccReader *r, Parser *p, TokenRange tokens)
{
    for (TokenIndex at = tokens.begin; at < tokens.end; at++) {
        if (!is_ordinary_name(r, p, at))
            continue;
        const Name *name = acc_token(r, at)->text;
        const Symbol *symbol = look_up(r, at);
        if (symbol)
            declare_name(p, name, symbol->kind == SYMBOL_TYPEDEF);
        else if (!starts_with(name->text, "__builtin_"))
            return at;
    }
    return NO_TOKEN;
}

/* The resolver finds its tokens through its unit, so it is lent ours. */
static bool resolve_expression(AccReader *r, Node *node)
{
    Resolver *resolver = r->resolver;
    Unit *file = resolver->unit;
    const TokenIndex pragmas_read = resolver->pragmas_read;
    Diagnostics *diags = &file->context->diags;
    const DiagTopic outer = diag_begin_topic(diags, acc_topic(r));
    r->unit.symbols = file->symbols;
    resolver->unit = &r->unit;
    resolve_node(resolver, node);
    resolver->unit = file;
    resolver->pragmas_read = pragmas_read;
    file->symbols = r->unit.symbols;
    return diag_end_topic(diags, outer);
}

static AccValue *new_value(const AccReader *r, TokenRange tokens)
{
    AccValue *value = ARENA_NEW(r->arena, AccValue);
    Text text = text_new(r->arena);
    spell_with_constants(
        &text, tokens_between(tokens_of(&r->unit.input->tokens), tokens.begin, tokens.end));
    value->text = text.bytes;
    return value;
}

/* NULL after an error. */
static AccValue *read_expression(AccReader *r, TokenRange tokens, bool must_be_integer)
{
    AccValue *value = new_value(r, tokens);
    Parser parser = parser_new(r->unit.context, r->unit.input);
    const TokenIndex unknown = declare_names(r, &parser, tokens);
    if (unknown != NO_TOKEN && r->unit.input->has_missing_header)
        return value;
    if (unknown != NO_TOKEN) {
        acc_error(r, unknown, "'%s' is not declared", acc_token(r, unknown)->text->text);
        return NULL;
    }
    /* Braces could declare things, which would then be found in none of the file's tokens. */
    Node *node = strchr(value->text, '{') ? NULL : run_grammar(&parser, T_START_EXPRESSION, tokens);
    if (!node)
        acc_error(r, tokens.begin, "'%s' is not an expression", value->text);
    if (!node || !resolve_expression(r, node))
        return NULL;
    const Type *type = node->type;
    const bool is_scalar = type->kind != TYPE_RECORD && type->kind != TYPE_VOID;
    if (type->kind != TYPE_UNKNOWN && !(must_be_integer ? type_is_integer(type) : is_scalar)) {
        acc_error(r, tokens.begin, "'%s' is not %s", value->text,
                  must_be_integer ? "an integer" : "a condition");
        return NULL;
    }
    value->node = node;
    value->is_constant = fold_integer(node, &value->value);
    return value;
}

bool add_value(AccReader *r, TokenRange modifier, TokenRange expression)
{
    AccClause *clause = current_clause(r);
    const char *word = word_at(r, modifier);
    const bool may_be_star = clause->kind == ACC_TILE || (word && strcmp(word, "static") == 0);
    const bool is_star = expression.end == expression.begin + 1 &&
                         acc_token(r, expression.begin)->kind == TOKEN_STAR;
    AccValue *value =
        may_be_star && is_star
            ? new_value(r, expression)
            : read_expression(r, expression, clause->kind != ACC_IF && clause->kind != ACC_SELF);
    if (!value)
        return false;
    value->modifier = word;
    VEC_PUSH(r->arena, clause->values, *value);
    return true;
}

/* Words */

bool name_routine(AccReader *r, TokenRange name)
{
    const Symbol *symbol = look_up(r, name.begin);
    r->directive->function = symbol;
    return (symbol && symbol->kind == SYMBOL_FUNCTION) ||
           acc_error(r, name.begin, "'%s' is not a declared function", word_at(r, name));
}

void set_modifier(AccReader *r, TokenRange modifier)
{
    current_clause(r)->modifier = word_at(r, modifier);
}

/* `-` is not in the standard, but compilers take it, and it gives a sum. */
bool set_operator(AccReader *r, TokenRange word)
{
    const char *spelling = word_at(r, word);
    current_clause(r)->modifier = strcmp(spelling, "-") == 0 ? "+" : spelling;
    return is_one_of(spelling, "+ - * max min & | ^ && ||") ||
           acc_error(r, word.begin, "'%s' is none of the operators + * max min & | ^ && ||",
                     spelling);
}

void add_word(AccReader *r, TokenRange word)
{
    VEC_PUSH(r->arena, current_clause(r)->words, word_at(r, word));
}

/* Variables */

bool add_variable(AccReader *r, TokenRange name)
{
    const Symbol *symbol = look_up(r, name.begin);
    if (!symbol || symbol->kind != SYMBOL_VARIABLE)
        return acc_error(r, name.begin, "'%s' is not %s", word_at(r, name),
                         symbol ? "a variable" : "declared");
    VEC_PUSH(r->arena, current_clause(r)->variables,
             (AccVariable){symbol, .type = symbol->type, .text = symbol->name->text,
                           .span = acc_token(r, name.begin)->span});
    return true;
}

static AccVariable *last_variable(const AccReader *r)
{
    return &VEC_LAST(current_clause(r)->variables);
}

static void add_step(AccReader *r, AccStep step, const Type *type, const char *text)
{
    AccVariable *variable = last_variable(r);
    step.base = variable->text;
    step.base_type = variable->type;
    VEC_PUSH(r->arena, variable->steps, step);
    variable->type = type;
    variable->text = format_string(r->arena, "%s%s", variable->text, text);
}

static bool is_indexable(const Type *type)
{
    return type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY;
}

bool add_member(AccReader *r, AccStepKind kind, TokenRange name)
{
    const AccVariable *variable = last_variable(r);
    const Name *member = acc_token(r, name.begin)->text;
    const Type *holder = kind == STEP_DOT               ? variable->type
                         : is_indexable(variable->type) ? variable->type->base
                                                        : type_basic(BASIC_INT);
    const Field *field =
        holder->kind == TYPE_RECORD ? map_get(&holder->record->fields_by_name, member) : NULL;
    const char *text = format_string(r->arena, "%s%s", kind == STEP_DOT ? "." : "->", member->text);
    if (!field && holder->kind != TYPE_UNKNOWN && variable->type->kind != TYPE_UNKNOWN)
        return acc_error(r, name.begin, "'%s' has no member '%s'", variable->text, text);
    add_step(r, (AccStep){kind, .member = member}, field ? field->type : type_unknown(), text);
    return true;
}

/* NULL after an error. */
static const Type *element_type(const AccReader *r, TokenIndex at)
{
    const AccVariable *variable = last_variable(r);
    if (is_indexable(variable->type))
        return variable->type->base;
    if (variable->type->kind == TYPE_UNKNOWN)
        return variable->type;
    acc_error(r, at, "'%s' is neither an array nor a pointer", variable->text);
    return NULL;
}

bool add_element(AccReader *r, TokenRange subscript)
{
    const Type *element = element_type(r, subscript.begin);
    const AccValue *first = element ? read_expression(r, subscript, true) : NULL;
    if (first)
        add_step(r, (AccStep){STEP_ELEMENT, .first = first}, element,
                 format_string(r->arena, "[%s]", first->text));
    return first != NULL;
}

static bool read_bound(AccReader *r, TokenRange tokens, const AccValue **bound)
{
    if (tokens.begin < tokens.end)
        *bound = read_expression(r, tokens, true);
    return *bound || tokens.begin == tokens.end;
}

bool add_section(AccReader *r, TokenRange first, TokenRange length)
{
    const AccVariable *variable = last_variable(r);
    const Type *element = element_type(r, first.begin);
    AccStep step = {.kind = STEP_SECTION};
    if (!element || !read_bound(r, first, &step.first) || !read_bound(r, length, &step.length))
        return false;
    if (!step.length && (variable->type->kind == TYPE_POINTER || variable->type->lacks_length))
        return acc_error(r, length.begin, "the section of '%s' needs a length", variable->text);
    if (step.length && step.length->is_constant && step.length->value < 0)
        return acc_error(r, length.begin, "the section of '%s' has a negative length",
                         variable->text);
    add_step(r, step, element,
             format_string(r->arena, "[%s:%s]", step.first ? step.first->text : "",
                           step.length ? step.length->text : ""));
    return true;
}
