/* machine.h - The matcher, which works like a small Prolog.
 * The agenda is a stack of goals, such as "these pattern nodes fit those nodes of the code". A step
 * takes the top goal, and either fails or requires smaller ones. Where there is another way to fit,
 * it offers that as a choice, to which a failure returns. Goals are never changed, so a choice only
 * has to remember the top of the stack. An empty agenda is a match; failing on purpose then finds
 * the next. No pattern or list, however long, makes it recurse. */
#ifndef MATCHER_SEARCH_MACHINE_H
#define MATCHER_SEARCH_MACHINE_H

#include "matcher/search/tree/pattern.h"

typedef struct Machine Machine;
typedef struct Goal Goal;
typedef struct Choice Choice;

typedef bool Step(Machine *machine, Goal *goal);

/* How much the machine had on its stacks at some moment. */
typedef struct {
    uint32_t choices, bindings, claims;
    bool is_set;
} Mark;

/* Each kind of step says which fields it uses. */
struct Goal {
    Step *step;
    const Node *pattern, *code;
    const Node *owner;       /* of the list that `code` is in */
    const Node *taken;       /* the first node that an ellipsis has taken */
    const void *data;        /* the step's own */
    uint32_t at, end, other; /* places in an array */
    unsigned flags;
    Mark mark;
    size_t below; /* on the agenda; goals are counted from 1, so 0 is none */
};

struct Machine {
    Searcher *searcher;
    const Outline *outline;
    const Filter *filters;
    Arena arena; /* freed when the pattern is done */
    VEC(Goal) goals;
    VEC(Choice) choices;
    Bindings bindings;
    VEC(const Node *) claims; /* code that is spoken for, where items fit in any order */
    size_t agenda;
    PartIndex last; /* where a match of statements ends */
    Map operands;   /* by chain of one operator */
    Text spelling;
};

/* machine.c */

/* The goal must be met, before those that are on the agenda already. */
void require(Machine *machine, Goal goal);

/* Should all that is required from now on fail, the goal is tried in its place. */
void offer(Machine *machine, Goal goal);

Mark machine_mark(const Machine *machine);

/* Drops the choices offered since the mark, if they could only lead to the same matches again:
 * that is, if nothing was bound that matters elsewhere. So `a; ... b; ... c; ...` is linear. */
void commit(Machine *machine, Mark mark);

/* Commits once the goals that are required next are met. */
void require_commit(Machine *machine);

bool is_claimed(const Machine *machine, Mark since, const Node *code);

/* Starts afresh from one goal and the given bindings. */
void machine_start(Machine *machine, Goal goal, const Bindings *bindings);

/* Runs to the next match. False when there is none, or at the work limit. */
bool machine_next(Machine *machine);

bool bind_variable(Machine *machine, Binding binding);
bool bind_node(Machine *machine, const Name *variable, const Node *code);

/* lists.c: what is the same for every kind of node */

bool is_ellipsis(const Node *pattern);

/* The name of `$...ARGS`; NULL for a plain `...`. */
const Name *ellipsis_name(const Node *pattern);

Step step_node; /* `pattern` fits `code` */
bool match_node(Machine *machine, const Node *pattern, const Node *code);

/* The same, with children that fit. */
bool match_plainly(Machine *machine, const Node *pattern, const Node *code);

/* Two lists fit item by item, but that `...` takes any number. Either may be empty. */
void require_list(Machine *machine, const Node *patterns, const Node *code, const Node *owner);

/* Each pattern part fits another part of the code, in any order. */
void require_some(Machine *machine, const Node *patterns, const Node *code);

/* expression.c */

/* Is it a place to try an expression pattern? `int x = 1` counts as the assignment `x = 1`. */
bool is_searchable(const Node *code);

bool match_expression(Machine *machine, const Node *pattern, const Node *code);

/* The same, but a cast around the code is not overlooked. */
Step step_exact_expression;

Step step_anywhere; /* `pattern` fits an expression in the node `code` */
Step step_effect;   /* `pattern` fits `code`, or what it assigns, passes on or computes with */

/* operands.c */

/* Both are BINARY with the same operator. */
bool match_operands(Machine *machine, const Node *pattern, const Node *code);

/* statement.c */

/* The patterns fit the parts from `first` on. The machine's `last` is then the last that they took.
 */
Goal open_sequence(const Node *patterns, PartIndex first, PartIndex end);

bool match_statement(Machine *machine, const Node *pattern, const Node *code);

/* Two CASE labels, each with the statements up to the next. */
bool match_clause(Machine *machine, const Node *pattern, const Node *code);

/* declaration.c */

/* The pattern is a declarator part, a declaration, a PARAMETER, a TYPE_NAME or a FUNCTION's head.
 */
bool match_declaration(Machine *machine, const Node *pattern, const Node *code);

/* Is it a place to try a pattern that is only a type? */
bool writes_type(const Node *code);

Step step_written_type; /* the TYPE_NAME `pattern` fits the type that is written in `code` */

/* The range of such a match, without the declared name or a `static` that the pattern lacks. */
TokenRange written_type_tokens(const Node *pattern, const Node *code);

/* types.c */

/* The first of the specifiers that give the type, as opposed to `static` or `const`; or NULL. */
const Node *type_specifier(const Node *specifiers);

/* One name for all spellings: "unsigned long" for `long unsigned int`. */
const Name *specified_type(Machine *machine, const Node *specifiers);

/* Binds a type as it is written: the specifiers, and the outermost `count` derivations. */
bool bind_written_type(Machine *machine, const Node *variable, const Node *specifiers,
                       const Node *declarator, size_t count);

/* The outermost node that is not just parentheses or attributes; NULL for NULL. */
const Node *bare_declarator(const Node *declarator);

/* How many pointers, arrays and functions the declarator has. */
size_t derivation_count(const Node *declarator);

Step step_typed; /* the expression `code` has the type that the TYPE_NAME `pattern` names */

/* anchor.c */

/* Where the rarest name occurs that any code must have to fit the pattern; NULL if none is needed.
 */
const Occurrences *pattern_anchor(Machine *machine, const Node *pattern);

#endif
