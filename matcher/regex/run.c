/* run.c - The machine that follows a regular expression's instructions.
 * What it must remember to go back lies on a trail in the heap, so that no length of text can
 * overflow the stack. It calls itself only for a group in the expression. */
#include "matcher/regex/program.h"

#include "support/formats/utf8.h"

#include <ctype.h>
#include <string.h>

enum { MAX_TRAIL = 1 << 22, LONGEST_CHARACTER = 4, REPLACEMENT_CHARACTER = 0xFFFD };

/* A way that is yet to be tried, or the old value of a register. */
typedef struct {
    bool is_way;
    uint32_t where; /* the address, or the register */
    size_t position;
} Crumb;

typedef struct {
    const Regex *regex;
    const char *text;
    size_t length;
    int64_t steps_left;
    Arena scratch;
    size_t *registers;
    VEC(Crumb) trail;
} Machine;

/* Gives its length. A byte that is not valid UTF-8 is a character by itself. */
static size_t character_at(const Machine *machine, size_t at, uint32_t *character)
{
    *character = (unsigned char)machine->text[at];
    if (*character < ASCII_COUNT)
        return 1;
    char bytes[LONGEST_CHARACTER + 1] = {0};
    const size_t rest = machine->length - at;
    memcpy(bytes, machine->text + at, rest < LONGEST_CHARACTER ? rest : LONGEST_CHARACTER);
    *character = REPLACEMENT_CHARACTER;
    const size_t length = utf8_decode(bytes, character);
    return length ? length : 1;
}

static size_t length_of_character_before(const Machine *machine, size_t at)
{
    uint32_t character;
    for (size_t length = 2; length <= LONGEST_CHARACTER && length <= at; length++)
        if (character_at(machine, at - length, &character) == length)
            return length;
    return 1;
}

static bool step_back(Machine *machine, uint32_t count, size_t *at)
{
    for (; count && *at; count--, machine->steps_left--)
        *at -= length_of_character_before(machine, *at);
    return count == 0;
}

static bool consume_one_of(Machine *machine, const CharSet *set, size_t *at)
{
    if (*at == machine->length)
        return false;
    uint32_t character;
    *at += character_at(machine, *at, &character);
    if (character >= ASCII_COUNT)
        machine->steps_left -= (int64_t)set->others.count;
    return charset_has(set, character);
}

static bool consume_group(Machine *machine, const Term *reference, size_t *at)
{
    const size_t *range = &machine->registers[2 * reference->group];
    if (range[0] == REGEX_UNSET || range[1] - range[0] > machine->length - *at)
        return false;
    for (size_t i = range[0]; i < range[1]; i++, machine->steps_left--) {
        const unsigned char a = (unsigned char)machine->text[i],
                            b = (unsigned char)machine->text[(*at)++];
        if (reference->ignores_case ? tolower(a) != tolower(b) : a != b)
            return false;
    }
    return true;
}

static bool is_word_at(const Machine *machine, size_t at)
{
    return at < machine->length &&
           (isalnum((unsigned char)machine->text[at]) || machine->text[at] == '_');
}

/* PCRE knows only LF by default, so there `;$` finds nothing in a file from Windows. */
static bool is_line_break(char byte)
{
    return byte == '\n' || byte == '\r';
}

static bool anchor_holds(const Machine *machine, Anchor anchor, size_t at)
{
    const bool is_end = at == machine->length;
    switch (anchor) {
    case ANCHOR_TEXT_START:
        return at == 0;
    case ANCHOR_TEXT_END:
        return is_end;
    case ANCHOR_LAST_LINE_END:
        return is_end || (at + 1 == machine->length && machine->text[at] == '\n');
    case ANCHOR_LINE_START:
        return at == 0 || (!is_end && is_line_break(machine->text[at - 1]) &&
                           !(machine->text[at - 1] == '\r' && machine->text[at] == '\n'));
    case ANCHOR_LINE_END:
        return is_end || is_line_break(machine->text[at]);
    case ANCHOR_WORD_EDGE:
    case ANCHOR_NO_WORD_EDGE:
        break;
    }
    const bool is_edge = (at > 0 && is_word_at(machine, at - 1)) != is_word_at(machine, at);
    return is_edge == (anchor == ANCHOR_WORD_EDGE);
}

static void drop_crumb(Machine *machine, bool is_way, uint32_t where, size_t position)
{
    VEC_PUSH(&machine->scratch, machine->trail, (Crumb){is_way, where, position});
}

static void set_register(Machine *machine, uint32_t number, size_t position)
{
    drop_crumb(machine, false, number, machine->registers[number]);
    machine->registers[number] = position;
}

/* Restores the registers as they were at the last way not taken. False if there is none. */
static bool backtrack(Machine *machine, size_t floor, uint32_t *address, size_t *at)
{
    while (machine->trail.count > floor) {
        const Crumb crumb = machine->trail.items[--machine->trail.count];
        if (crumb.is_way) {
            *address = crumb.where;
            *at = crumb.position;
            return true;
        }
        machine->registers[crumb.where] = crumb.position;
    }
    return false;
}

/* A submatch is never entered again, but what it captured may have to be undone. */
static void forget_ways(Machine *machine, size_t floor)
{
    machine->steps_left -= (int64_t)(machine->trail.count - floor);
    size_t kept = floor;
    for (size_t i = floor; i < machine->trail.count; i++)
        if (!machine->trail.items[i].is_way)
            machine->trail.items[kept++] = machine->trail.items[i];
    machine->trail.count = kept;
}

static bool has_given_up(const Machine *machine)
{
    return machine->steps_left <= 0 || machine->trail.count >= MAX_TRAIL;
}

static bool run(Machine *machine, uint32_t address, size_t *at);

static bool submatch(Machine *machine, const Term *term, uint32_t address, size_t *at)
{
    const size_t floor = machine->trail.count;
    size_t end = *at;
    const bool fits = run(machine, address, &end);
    if (!has_given_up(machine))
        forget_ways(machine, floor);
    if (term->kind == TERM_ATOMIC)
        *at = end;
    return fits != term->is_negated;
}

/* False if the instruction fails. `*next` is the address after it, unless it jumps. */
static bool execute(Machine *machine, const Instruction *instruction, uint32_t *next, size_t *at)
{
    const Term *term = instruction->term;
    const uint32_t following = *next;
    switch (instruction->opcode) {
    case OP_SET:
        return consume_one_of(machine, &term->set, at);
    case OP_ANCHOR:
        return anchor_holds(machine, term->anchor, *at);
    case OP_BACKREFERENCE:
        return consume_group(machine, term, at);
    case OP_STEP_BACK:
        return step_back(machine, instruction->number, at);
    case OP_SUBMATCH:
        *next = instruction->target;
        return submatch(machine, term, following, at);
    case OP_JUMP:
        *next = instruction->target;
        break;
    case OP_FORK:
        drop_crumb(machine, true, instruction->target, *at);
        break;
    case OP_LAZY_FORK:
        drop_crumb(machine, true, following, *at);
        *next = instruction->target;
        break;
    case OP_MARK:
        set_register(machine, instruction->number, *at);
        break;
    case OP_CAPTURE:
        set_register(machine, 2 * term->group, machine->registers[instruction->number]);
        set_register(machine, 2 * term->group + 1, *at);
        break;
    case OP_IF_STUCK:
        if (machine->registers[instruction->number] == *at)
            *next = instruction->target;
        break;
    case OP_SUCCEED:
        break;
    }
    return true;
}

/* Moves `*at` to the end of the match. Giving up counts as failure, and stops every caller too. */
static bool run(Machine *machine, uint32_t address, size_t *at)
{
    const size_t floor = machine->trail.count;
    for (; !has_given_up(machine); machine->steps_left--) {
        const Instruction *instruction = &machine->regex->program.items[address++];
        if (instruction->opcode == OP_SUCCEED)
            return true;
        if (!execute(machine, instruction, &address, at) &&
            (has_given_up(machine) || !backtrack(machine, floor, &address, at)))
            break;
    }
    return false;
}

static bool may_start_at(const Machine *machine, size_t at)
{
    if (machine->regex->may_be_empty || at == machine->length)
        return machine->regex->may_be_empty;
    const unsigned char byte = (unsigned char)machine->text[at];
    return byte >= ASCII_COUNT || charset_has(&machine->regex->first, byte);
}

static RegexAnswer scan(Machine *machine, size_t from, bool is_anchored)
{
    for (uint32_t character;; from += character_at(machine, from, &character)) {
        size_t at = from;
        if (may_start_at(machine, from) && run(machine, 0, &at))
            return REGEX_YES;
        if (has_given_up(machine))
            return REGEX_GAVE_UP;
        if (is_anchored || from == machine->length)
            return REGEX_NO;
    }
}

static RegexAnswer find(const Regex *regex, const char *text, size_t length, size_t from,
                        bool is_anchored, int64_t *steps_left, RegexRange *groups, size_t count)
{
    if (from > length)
        return REGEX_NO;
    Machine machine = {.regex = regex, .text = text, .length = length};
    machine.steps_left = *steps_left - regex->register_count;
    machine.registers = ARENA_ARRAY(&machine.scratch, size_t, regex->register_count);
    for (uint32_t i = 0; i < regex->register_count; i++)
        machine.registers[i] = REGEX_UNSET;
    const RegexAnswer answer = scan(&machine, from, is_anchored);
    for (size_t i = 0; i < count && answer == REGEX_YES; i++)
        groups[i] = (RegexRange){machine.registers[2 * i], machine.registers[2 * i + 1]};
    *steps_left = answer == REGEX_GAVE_UP ? 0 : machine.steps_left;
    arena_free(&machine.scratch);
    return answer;
}

RegexAnswer regex_find(const Regex *regex, const char *text, size_t length, size_t from,
                       bool is_anchored, int64_t *steps_left, RegexRange *found)
{
    return find(regex, text, length, from, is_anchored, steps_left, found, found != NULL);
}

RegexAnswer regex_find_groups(const Regex *regex, const char *text, size_t length, size_t from,
                              bool is_anchored, int64_t *steps_left, RegexRange *groups)
{
    return find(regex, text, length, from, is_anchored, steps_left, groups,
                regex_group_count(regex));
}
