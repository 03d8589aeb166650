#include "ast/print.h"

#include <string.h>

enum {
    DEEPEST_INDENTATION = 40, /* keeps the output linear in the input */
    LINE_WIDTH = 100,
    LONGEST_EXCERPT = 60,
};

static const char *const forms[] = {
#define NODE(kind, member, form, children) form,
#include "ast/nodes.def"
#undef NODE
};

/* White space is held back until the next word shows whether it is wanted. */
typedef enum { GAP_NONE, GAP_SPACE, GAP_LINE, GAP_BLANK_LINE } Gap;

typedef struct {
    Text *out;
    const Unit *unit;
    const char *indent;
    size_t start;      /* where our output begins in `out` */
    size_t line_start; /* likewise, the current line */
    size_t limit;      /* beyond this length the rest is not needed */
    int depth;
    Gap gap;
    bool keeps_spelling;
    bool is_faithful;
    const Map *substitutes; /* or NULL */
} Printer;

static void print_node(Printer *printer, const Node *node);

/* Words and the space between them. */

static void leave_gap(Printer *printer, Gap gap)
{
    if (gap > printer->gap)
        printer->gap = gap;
}

static void begin_line(Printer *printer)
{
    text_add(printer->out, printer->gap == GAP_BLANK_LINE ? "\n\n" : "\n");
    printer->line_start = printer->out->length;
    for (int level = 0; level < printer->depth && level < DEEPEST_INDENTATION; level++)
        text_add(printer->out, printer->indent);
}

static bool needs_space(Gap gap, char before, char after)
{
    if (gap == GAP_SPACE)
        return !strchr(",;)]", after);
    return (is_word_byte(before) && (is_word_byte(after) || after == '"' || after == '\'')) ||
           (before == after && strchr("+-&", after));
}

static void put_bytes(Printer *printer, const char *bytes, size_t length)
{
    Text *out = printer->out;
    if (length == 0)
        return;
    if (out->length > printer->start) {
        if (printer->gap >= GAP_LINE)
            begin_line(printer);
        else if (needs_space(printer->gap, out->bytes[out->length - 1], bytes[0]))
            text_add_char(out, ' ');
    }
    printer->gap = GAP_NONE;
    text_add_bytes(out, bytes, length);
}

static void put(Printer *printer, const char *word)
{
    put_bytes(printer, word, strlen(word));
}

static void put_name(Printer *printer, const Name *name)
{
    if (name)
        put_bytes(printer, name->text, name->length);
}

static void put_pragma(Printer *printer, const Name *text)
{
    leave_gap(printer, GAP_LINE);
    put(printer, "#pragma");
    leave_gap(printer, GAP_SPACE);
    put_name(printer, text);
    leave_gap(printer, GAP_LINE);
}

/* A name that survived preprocessing although it is a macro would be expanded a second time.
 * The digits of an overridable constant would no longer follow -DN=... */
static void note_expanded(Printer *printer, const Token *token)
{
    if ((token->flags & TOKEN_NEVER_EXPANDS) ||
        (token->constant && token->constant->is_overridable && token->kind == TOKEN_NUMBER))
        printer->is_faithful = false;
}

static void print_tokens(Printer *printer, TokenRange range)
{
    for (TokenIndex index = range.begin; index < range.end; index++) {
        const Token *token = &printer->unit->input->tokens.items[index];
        note_expanded(printer, token);
        if (index > range.begin) {
            const TokenKind before = token[-1].kind;
            const bool is_tight = before == TOKEN_LEFT_PAREN || before == TOKEN_LEFT_BRACKET ||
                                  token->kind == TOKEN_LEFT_PAREN || before == TOKEN_COLON ||
                                  token->kind == TOKEN_COLON;
            const bool ends_line = before == TOKEN_SEMICOLON || before == TOKEN_LEFT_BRACE;
            leave_gap(printer, ends_line ? GAP_LINE : is_tight ? GAP_NONE : GAP_SPACE);
        }
        if (token->kind == TOKEN_PRAGMA)
            put_pragma(printer, token->text);
        else if (token->text)
            put_name(printer, token->text);
        else
            put(printer, token_spelling(token->kind));
    }
}

/* Lists and bodies. */

static void print_spaced(Printer *printer, const Node *list)
{
    for (const Node *item = list; item; item = item->next) {
        print_node(printer, item);
        const bool is_designator =
            item->kind == NODE_FIELD_DESIGNATOR || item->kind == NODE_INDEX_DESIGNATOR;
        if (item->next && !is_designator)
            leave_gap(printer, GAP_SPACE);
    }
}

static void print_with_commas(Printer *printer, const Node *list)
{
    const int depth = printer->depth;
    for (const Node *item = list; item; item = item->next) {
        print_node(printer, item);
        if (!item->next)
            break;
        put(printer, ",");
        const bool is_full = printer->out->length - printer->line_start > LINE_WIDTH - 20;
        const bool wraps = is_full && !printer->keeps_spelling;
        if (wraps)
            printer->depth = depth + 1;
        leave_gap(printer, wraps ? GAP_LINE : GAP_SPACE);
    }
    printer->depth = depth;
}

static bool is_label(const Node *node)
{
    return node->kind == NODE_LABEL || node->kind == NODE_CASE;
}

static void print_lines(Printer *printer, const Node *owner, const Node *list)
{
    const int depth = printer->depth;
    for (const Node *item = list; item; item = item->next) {
        const Gap gap = item->kind == NODE_FUNCTION ? GAP_BLANK_LINE : GAP_LINE;
        printer->depth = owner->kind == NODE_UNIT || is_label(item) ? depth : depth + 1;
        leave_gap(printer, item == list ? GAP_LINE : gap);
        print_node(printer, item);
        if (item->kind == NODE_ENUMERATOR && item->next)
            put(printer, ",");
        leave_gap(printer, item->next ? gap : GAP_LINE);
    }
    printer->depth = depth;
    if (owner->kind == NODE_FUNCTION)
        leave_gap(printer, GAP_LINE);
}

static void print_body(Printer *printer, const Node *owner, const Node *body)
{
    const bool is_else_if =
        owner->kind == NODE_IF && body == owner->branch.otherwise && body->kind == NODE_IF;
    const bool shares_line = body->kind == NODE_BLOCK || is_else_if;
    const Gap gap = shares_line ? GAP_SPACE : GAP_LINE;
    printer->depth += !shares_line;
    leave_gap(printer, gap);
    print_node(printer, body);
    leave_gap(printer, gap);
    printer->depth -= !shares_line;
}

/* Forms. */

static const char *keyword_text(const Node *node)
{
    if (node->kind == NODE_CASE)
        return node->case_label.value ? "case" : "default";
    return node->keyword == KEYWORD_UNION ? "union" : "struct";
}

static const char *form_of(const Node *node)
{
    if (node->kind == NODE_SIZEOF && node->size_of.operand->kind == NODE_TYPE_NAME)
        return "$(@)";
    if (node->kind == NODE_SIZEOF && node->size_of.operand->kind != NODE_PAREN)
        return "$ @";
    if (node->kind == NODE_GENERIC && node->keyword == KEYWORD_EXTENSION)
        return "$ @@";
    if (node->kind == NODE_FOR && node->for_loop.init && node->for_loop.init->kind == NODE_ELLIPSIS)
        return "for (@@@)^";
    if (node->kind == NODE_FOR && !node->for_loop.init)
        return "for (@;< @>;< @>)^";
    if (node->kind == NODE_ELLIPSIS && node->name)
        return "$";
    if (node->kind == NODE_DEFINE && node->op == TOKEN_LEFT_PAREN)
        return "\\#define $(%)< @>";
    return forms[node->kind];
}

/* Prints a whole word, or one other character. Returns its length. */
static size_t put_literal(Printer *printer, const char *form)
{
    const size_t word = strspn(form, "&_abcdefghijklmnopqrstuvwxyz");
    const size_t length = word > 0 ? word : 1;
    put_bytes(printer, form, length);
    return length;
}

/* The operator may be one that the user never wrote beside the macro. */
static void print_operand(Printer *printer, const Node *parent, const Node *list)
{
    const bool binds = parent->kind == NODE_BINARY || parent->kind == NODE_UNARY ||
                       parent->kind == NODE_CAST || parent->kind == NODE_CONDITIONAL;
    const NamedConstant *constant =
        binds && list && printer->keeps_spelling ? unit_named_constant(printer->unit, list) : NULL;
    const bool needs_parentheses = constant && constant->is_overridable;
    if (needs_parentheses)
        put(printer, "(");
    print_spaced(printer, list);
    if (needs_parentheses)
        put(printer, ")");
}

static void print_form(Printer *printer, const Node *node)
{
    Node *const *kid = node->kids;
    for (const char *at = form_of(node); *at; at++) {
        switch (*at) {
        case '<':
            if (!*kid) {
                at = strchr(at, '>');
                kid++;
            }
            break;
        case '>':
            break;
        case '\\':
            put_bytes(printer, ++at, 1);
            break;
        case '@':
            print_operand(printer, node, *kid++);
            break;
        case '%':
            print_with_commas(printer, *kid++);
            break;
        case '#':
            print_lines(printer, node, *kid++);
            break;
        case '^':
            print_body(printer, node, *kid++);
            break;
        case '$':
            put_name(printer, node->name);
            break;
        case '~':
            if (node->op != TOKEN_NONE)
                put(printer, token_spelling(node->op));
            break;
        case '!':
            put(printer, keyword_text(node));
            break;
        case '`':
            print_tokens(printer, node->tokens);
            break;
        case ' ':
        case '\n':
            leave_gap(printer, *at == ' ' ? GAP_SPACE : GAP_LINE);
            break;
        default:
            at += put_literal(printer, at) - 1;
        }
    }
}

/* The user's own spelling. */

static bool is_plain_line(const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        const bool opens_comment = bytes[i] == '/' && (bytes[i + 1] == '*' || bytes[i + 1] == '/');
        if (bytes[i] == '\n' || bytes[i] == '\r' || opens_comment)
            return false;
    }
    return true;
}

static bool print_spelling(Printer *printer, const Node *node)
{
    Span span;
    if (!unit_editable(printer->unit, node->tokens, &span))
        return false;
    const char *bytes = source_bytes(printer->unit->input->source, span.begin);
    size_t length = span_length(span);
    TokenRange tokens = node->tokens;
    if (length > printer->limit) {
        length = printer->limit;
        tokens.end = tokens.begin;
    }
    if (!is_plain_line(bytes, length))
        return false;
    for (TokenIndex index = tokens.begin; index < tokens.end; index++) {
        const Token *token = &printer->unit->input->tokens.items[index];
        if ((token->flags & TOKEN_POSITIONAL) || token->kind == TOKEN_PRAGMA)
            return false;
    }
    put_bytes(printer, bytes, length);
    return true;
}

static bool holds_substitute(const Map *substitutes, const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (map_get(substitutes, child) || holds_substitute(substitutes, child))
            return true;
    return false;
}

static void print_node(Printer *printer, const Node *node)
{
    const char *substitute = printer->substitutes ? map_get(printer->substitutes, node) : NULL;
    if (substitute) {
        put_bytes(printer, substitute, strlen(substitute));
        return;
    }
    const bool is_whole = !printer->substitutes || !holds_substitute(printer->substitutes, node);
    if (printer->out->length > printer->limit ||
        (printer->keeps_spelling && is_whole && print_spelling(printer, node)))
        return;
    const NamedConstant *constant = printer->keeps_spelling && node->tokens.end
                                        ? unit_named_constant(printer->unit, node)
                                        : NULL;
    if (constant) {
        put_name(printer, constant->name);
        return;
    }
    if (node->name && node->tokens.begin < node->tokens.end) {
        const Token *tokens = printer->unit->input->tokens.items;
        note_expanded(printer, &tokens[node->tokens.begin]);
        note_expanded(printer, &tokens[node->tokens.end - 1]);
    }
    if (node->kind == NODE_PRAGMA)
        put_pragma(printer, node->name);
    else
        print_form(printer, node);
}

static Printer printer_new(Text *out, const Unit *unit, const char *indent)
{
    return (Printer){.out = out,
                     .unit = unit,
                     .indent = indent,
                     .start = out->length,
                     .line_start = out->length,
                     .limit = SIZE_MAX,
                     .is_faithful = true};
}

void print_pretty(Text *out, const Unit *unit, const Node *node)
{
    Printer printer = printer_new(out, unit, "    ");
    print_node(&printer, node);
    if (node->kind == NODE_UNIT && out->length > printer.start)
        text_add_char(out, '\n');
}

bool print_as_written(Text *out, const Unit *unit, const Node *node, const char *indent)
{
    return print_substituted(out, unit, node, indent, NULL);
}

bool print_substituted(Text *out, const Unit *unit, const Node *node, const char *indent,
                       const Map *substitutes)
{
    Printer printer = printer_new(out, unit, indent);
    printer.substitutes = substitutes;
    printer.keeps_spelling = true;
    print_node(&printer, node);
    return printer.is_faithful;
}

const char *print_excerpt(const Unit *unit, const Node *node)
{
    Text text = text_new(unit->context->arena);
    Printer printer = printer_new(&text, unit, "");
    printer.keeps_spelling = true;
    printer.limit = LONGEST_EXCERPT + 1;
    print_node(&printer, node);
    if (text.length > LONGEST_EXCERPT) {
        size_t length = LONGEST_EXCERPT - strlen("...");
        while (length > 0 && ((unsigned char)text.bytes[length] & 0xC0) == 0x80)
            length--; /* not in the middle of a UTF-8 character */
        text_truncate(&text, length);
        text_add(&text, "...");
    }
    for (char *end = strchr(text.bytes, '\n'); end; end = strchr(end, '\n'))
        *end = ' ';
    return text.bytes;
}

bool can_print(const Unit *unit, const Node *node)
{
    Text ignored = text_new(unit->context->arena);
    return print_as_written(&ignored, unit, node, "");
}

const char *node_as_written(const Unit *unit, const Node *node)
{
    Text text = text_new(unit->context->arena);
    print_as_written(&text, unit, node, "");
    return text.bytes;
}

const char *constant_operand(Arena *arena, const NamedConstant *constant)
{
    return constant->is_overridable ? format_string(arena, "(%s)", constant->name->text)
                                    : constant->name->text;
}
