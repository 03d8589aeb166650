/* compile.c - From the tree of a regular expression to its instructions. */
#include "matcher/regex/program.h"

#include <string.h>

/* A counted repeat is written out, so nested counts multiply. */
enum { MAX_TERMS_WRITTEN = 200000, VARIABLE_WIDTH = -1 };

typedef struct {
    RegexParser *parser; /* for its arena and its problem */
    Regex *regex;
    size_t terms_written;
} Compiler;

typedef VEC(uint32_t) Addresses;

static void add_term(Compiler *compiler, const Term *term);

static uint32_t next_address(const Compiler *compiler)
{
    return (uint32_t)compiler->regex->program.count;
}

/* Gives its address. */
static uint32_t add(Compiler *compiler, Opcode opcode, uint32_t number, const Term *term)
{
    VEC_PUSH(compiler->parser->arena, compiler->regex->program,
             (Instruction){.opcode = opcode, .number = number, .term = term});
    return next_address(compiler) - 1;
}

static void aim(Compiler *compiler, uint32_t address, uint32_t target)
{
    compiler->regex->program.items[address].target = target;
}

static void aim_all_here(Compiler *compiler, Addresses addresses)
{
    FOR_EACH(const uint32_t, address, addresses)
        aim(compiler, *address, next_address(compiler));
}

/* How many characters every match has. */
static int64_t width_of(const Term *term)
{
    switch (term->kind) {
    case TERM_SET:
        return 1;
    case TERM_ANCHOR:
    case TERM_LOOKAHEAD:
    case TERM_LOOKBEHIND:
        return 0;
    case TERM_BACKREFERENCE:
        return VARIABLE_WIDTH;
    default:
        break;
    }
    int64_t width = 0;
    for (size_t i = 0; i < term->parts.count; i++) {
        const int64_t part = width_of(term->parts.items[i]);
        if (part == VARIABLE_WIDTH || (term->kind == TERM_CHOICE && i > 0 && part != width))
            return VARIABLE_WIDTH;
        width = term->kind == TERM_CHOICE ? part : width + part;
    }
    if (term->kind == TERM_REPEAT && width)
        width = term->least == term->most ? width * term->least : VARIABLE_WIDTH;
    return width > MAX_REPEAT ? VARIABLE_WIDTH : width;
}

/* Adds the ASCII characters that a match can start with. True if it can also be empty. */
static bool add_first(const Term *term, CharSet *first)
{
    switch (term->kind) {
    case TERM_SET:
        for (size_t i = 0; i < COUNT_OF(first->ascii); i++)
            first->ascii[i] |= term->set.ascii[i];
        return false;
    case TERM_BACKREFERENCE:
        memset(first->ascii, 0xFF, sizeof first->ascii);
        return true;
    case TERM_ANCHOR:
    case TERM_LOOKAHEAD:
    case TERM_LOOKBEHIND:
        return true;
    case TERM_CHOICE: {
        bool may_be_empty = false;
        FOR_EACH(const Term *const, part, term->parts)
            may_be_empty |= add_first(*part, first);
        return may_be_empty;
    }
    default:
        FOR_EACH(const Term *const, part, term->parts)
            if (!add_first(*part, first))
                return term->kind == TERM_REPEAT && term->least == 0;
        return true;
    }
}

/* In a lookbehind, each alternative first steps back by its own width. */
static void add_choice(Compiler *compiler, const Term *choice, const Term *lookbehind)
{
    Addresses exits = {0};
    FOR_EACH(const Term *const, part, choice->parts) {
        const bool is_last = part == &VEC_LAST(choice->parts);
        const uint32_t fork = is_last ? 0 : add(compiler, OP_FORK, 0, NULL);
        const int64_t width = lookbehind ? width_of(*part) : 0;
        if (width == VARIABLE_WIDTH)
            regex_refuse(compiler->parser, lookbehind->at,
                         "each alternative of a lookbehind must have a fixed length");
        else if (width)
            add(compiler, OP_STEP_BACK, (uint32_t)width, NULL);
        add_term(compiler, *part);
        if (!is_last) {
            VEC_PUSH(compiler->parser->arena, exits, add(compiler, OP_JUMP, 0, NULL));
            aim(compiler, fork, next_address(compiler));
        }
    }
    aim_all_here(compiler, exits);
}

/* x{2,4} becomes xx(x(x)?)?, and x{2,} becomes xx+. */
static void add_repeat(Compiler *compiler, const Term *repeat)
{
    Arena *arena = compiler->parser->arena;
    const Term *body = repeat->parts.items[0];
    const Opcode fork = repeat->is_lazy ? OP_LAZY_FORK : OP_FORK;
    const bool loops = repeat->most == UNBOUNDED;
    const uint32_t copies = !loops ? repeat->most : repeat->least ? repeat->least : 1;
    Addresses exits = {0};
    for (uint32_t copy = 1; copy <= copies && !compiler->parser->problem; copy++) {
        if (copy > repeat->least)
            VEC_PUSH(arena, exits, add(compiler, fork, 0, NULL));
        if (!loops || copy < copies)
            add_term(compiler, body);
    }
    if (loops) {
        /* A turn that consumes nothing is the last, or (a?)* would never end. */
        const uint32_t top = next_address(compiler);
        const bool may_stick = body->kind != TERM_SET;
        const uint32_t mark = may_stick ? compiler->regex->register_count++ : 0;
        if (may_stick)
            add(compiler, OP_MARK, mark, NULL);
        add_term(compiler, body);
        if (may_stick)
            VEC_PUSH(arena, exits, add(compiler, OP_IF_STUCK, mark, NULL));
        aim(compiler, add(compiler, repeat->is_lazy ? OP_FORK : OP_LAZY_FORK, 0, NULL), top);
    }
    aim_all_here(compiler, exits);
}

/* The group keeps its old range until it is complete, for a backreference inside it. */
static void add_capture(Compiler *compiler, const Term *capture)
{
    const uint32_t mark = compiler->regex->register_count++;
    add(compiler, OP_MARK, mark, NULL);
    add_term(compiler, capture->parts.items[0]);
    add(compiler, OP_CAPTURE, mark, capture);
}

static void add_submatch(Compiler *compiler, const Term *term)
{
    const uint32_t start = add(compiler, OP_SUBMATCH, 0, term);
    if (term->kind == TERM_LOOKBEHIND)
        add_choice(compiler, term->parts.items[0], term);
    else
        add_term(compiler, term->parts.items[0]);
    add(compiler, OP_SUCCEED, 0, NULL);
    aim(compiler, start, next_address(compiler));
}

static void add_term(Compiler *compiler, const Term *term)
{
    if (++compiler->terms_written > MAX_TERMS_WRITTEN)
        regex_refuse(compiler->parser, NULL, "it is too long once its counts are written out");
    if (compiler->parser->problem)
        return;
    switch (term->kind) {
    case TERM_SET:
        add(compiler, OP_SET, 0, term);
        break;
    case TERM_ANCHOR:
        add(compiler, OP_ANCHOR, 0, term);
        break;
    case TERM_BACKREFERENCE:
        if (term->group >= compiler->parser->group_names.count)
            regex_refuse(compiler->parser, term->at, "there is no such group");
        add(compiler, OP_BACKREFERENCE, 0, term);
        break;
    case TERM_SEQUENCE:
        FOR_EACH(const Term *const, part, term->parts)
            add_term(compiler, *part);
        break;
    case TERM_CHOICE:
        add_choice(compiler, term, NULL);
        break;
    case TERM_REPEAT:
        add_repeat(compiler, term);
        break;
    case TERM_CAPTURE:
        add_capture(compiler, term);
        break;
    case TERM_ATOMIC:
    case TERM_LOOKAHEAD:
    case TERM_LOOKBEHIND:
        add_submatch(compiler, term);
        break;
    }
}

const Regex *regex_compile(Arena *arena, const char *text, RegexProblem *problem)
{
    RegexParser parser = {.arena = arena, .at = text, .flags.is_multiline = true};
    const Term *whole = parse_regex(&parser);
    Regex *regex = ARENA_NEW(arena, Regex);
    if (whole) {
        regex->group_names = parser.group_names;
        regex->register_count = 2 * (uint32_t)parser.group_names.count;
        regex->may_be_empty = add_first(whole, &regex->first);
        Compiler compiler = {.parser = &parser, .regex = regex};
        add_term(&compiler, whole);
        add(&compiler, OP_SUCCEED, 0, NULL);
    }
    *problem =
        (RegexProblem){parser.problem, parser.problem_at ? (size_t)(parser.problem_at - text) : 0};
    return parser.problem ? NULL : regex;
}

size_t regex_group_count(const Regex *regex)
{
    return regex->group_names.count;
}

const char *regex_group_name(const Regex *regex, size_t group)
{
    return regex->group_names.items[group];
}
