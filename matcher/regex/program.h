/* program.h - A regular expression as instructions, which compile.c writes and run.c follows.
 *     a|b        0: FORK 3     1: SET a     2: JUMP 4     3: SET b
 *     a*         0: FORK 3     1: SET a     2: JUMP 0
 * An instruction that fails sends the machine back to the last FORK, to take its other way. */
#ifndef MATCHER_REGEX_PROGRAM_H
#define MATCHER_REGEX_PROGRAM_H

#include "matcher/regex/term.h"

typedef enum {
    OP_SET,           /* consumes a character of the term's set */
    OP_ANCHOR,        /* tests the term's anchor */
    OP_BACKREFERENCE, /* consumes the text of the term's group */
    OP_JUMP,          /* goes to `target` */
    OP_FORK,          /* goes on, and to `target` if that fails */
    OP_LAZY_FORK,     /* goes to `target`, and on if that fails */
    OP_MARK,          /* puts the position in register `number` */
    OP_CAPTURE,       /* the term's group runs from register `number` to here */
    OP_IF_STUCK,      /* goes to `target` if the position is still that of register `number` */
    OP_STEP_BACK,     /* by `number` characters */
    OP_SUBMATCH,      /* runs what follows by itself, as the term says, and then goes to `target` */
    OP_SUCCEED,       /* ends a submatch, or the whole */
} Opcode;

typedef struct {
    Opcode opcode;
    uint32_t target, number;
    const Term *term;
} Instruction;

struct Regex {
    VEC(Instruction) program;
    StringVec group_names;
    uint32_t register_count; /* the first two for each group hold its range */
    bool may_be_empty;
    CharSet first; /* unless it may be empty, a match starts with one of these or is not ASCII */
};

#endif
