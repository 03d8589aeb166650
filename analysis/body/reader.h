/* reader.h - The state of read_body(), shared by the files of this folder and of calls/.
 * The reader runs the loop once, on symbols rather than numbers. */
#ifndef ANALYSIS_BODY_READER_H
#define ANALYSIS_BODY_READER_H

#include "analysis/body/body.h"

/* An operation on invariants whose result is no polynomial, such as n / 2. */
typedef struct {
    TokenKind op;
    const Poly *left, *right;
} Operation;

/* What is known of an expression's value. Zeroed, it is "anything". */
typedef struct {
    const Poly *poly;        /* of an integer */
    const Place *place;      /* that a pointer points to, or that an lvalue is */
    const Poly *ceilings[2]; /* of MIN(a, b), which has no polynomial */
    const Assumption *assumptions;
    bool is_modular; /* it equals `poly` only modulo 2 to the bits of its type */

    /* Where it came from, until give_name() has made an atom of that. */
    const Place *source;
    const Operation *operation;

    /* The expression, as written, has the same value just before the loop. */
    bool is_invariant;
    bool may_trap;
    Constancy constancy; /* if it is invariant */
} Value;

/* A condition, as far as it compares polynomials. */
typedef enum {
    TEST_OPAQUE,
    TEST_NOT_NEGATIVE,
    TEST_ZERO,
    TEST_NO_MEMORY, /* an allocation has failed */
    TEST_NOT,
    TEST_AND,
    TEST_OR,
} TestKind;

typedef struct Test Test;
struct Test {
    TestKind kind;
    Value value; /* of the expression itself */
    const Poly *poly;
    const Assumption *assumptions;
    const Poly *unsigned_operands[2]; /* 64 bits wide: `poly` is right if neither is negative */
    const Test *left, *right;
};

/* A loop, switch or call that is being read, and that a jump may leave. */
typedef struct Construct Construct;
struct Construct {
    Construct *outer;
    const Node *node;
    uint32_t event;
    const Assumption *facts; /* at its start */
    size_t first_assignment;
    bool was_unreachable;
};

/* A call that is being read. */
typedef struct Frame Frame;
struct Frame {
    Frame *caller;
    const Function *function;
    const Node *call;
    Notes *notes;       /* NULL if none are kept */
    const Range *range; /* around the call */
    int first_id;       /* of the atoms made in it */
    Value result;
    const Assumption *facts; /* under which that is the result */
    int return_count;
};

typedef struct {
    const Symbol *variable;
    const Value *value;
} Binding;

typedef VEC(Binding) Bindings;

typedef struct {
    const Node *name;
    const Symbol *variable;
    bool writes, takes_address, is_in_callee;
} ScalarMention;

/* The place need not be a variable, so its value is bound to a symbol that is made up. */
typedef struct {
    const Place *place;
    Symbol key;
} TurningPointer;

/* What outlasts one reading of the loop. A reading takes memory at an invariant address to hold an
 * invariant value; if it then finds that the loop writes there, the loop is read again. */
typedef struct {
    VEC(Atom *) atoms; /* the invariant ones */
    int atom_count;
    Map atom_by_key, operation_of_atom;
    VEC(const Place *) changing;
    Symbols unstable; /* scalars that are written through pointers or by callees */
    VEC(TurningPointer *) turning;
    const Omissions *omissions; /* NULL but in read_time_steps() */
    bool has_learnt;
    int64_t budget;
    const Map *exits; /* NULL but in read_body_in_order() */
} Knowledge;

typedef struct {
    Analysis *analysis; /* of the loop's file */
    Analysis *file;     /* of the code at this point */
    Arena *arena;
    const Loop *loop;
    Body *body;
    Knowledge *known;

    Range *range; /* the innermost loop at this point */
    Frame *frame; /* NULL in the loop's own text */
    Construct *construct;
    int condition_count; /* that may skip this point */
    const Assumption *facts;
    bool is_unreachable;
    bool is_trial;         /* all that is read will be taken back */
    bool is_call_obstacle; /* the obstacle is a call, which a premise may keep from running */

    Map bindings;         /* from variables assigned in the loop to their current Value */
    Bindings replaced;    /* an undo log */
    Bindings assignments; /* every value assigned so far, in order */
    VEC(ScalarMention) scalars;

    VEC(const Division *) divisions; /* made in the loops around this point */
    Map access_by_hash;
    int64_t private_bytes;
    size_t called_tokens;
} Reader;

static inline const Function *current_callee(const Reader *reader)
{
    return reader->frame ? reader->frame->function : NULL;
}

/* NULL if what is read here is not to be noted. */
static inline Notes *current_notes(const Reader *reader)
{
    return reader->is_trial ? NULL : reader->frame ? reader->frame->notes : &reader->body->notes;
}

static inline bool is_outermost_loop(const Reader *reader, const Loop *loop)
{
    return !reader->frame && loop == reader->loop;
}

static inline Mention here(const Reader *reader, const Node *node)
{
    return (Mention){node, current_callee(reader)};
}

/* state.c */
typedef struct {
    Reader reader;
    Body body;
    Range range;
    Frame frame;
} Snapshot;

Snapshot take_snapshot(const Reader *reader);
void roll_back(Reader *reader, const Snapshot *snapshot);
void obstruct(Reader *reader, const Node *node, const char *format, ...) PRINTF_LIKE(3, 4);
bool may_have_jumped(const Reader *reader); /* past this point */
bool is_certain(const Reader *reader);

/* The symbol by which the account knows a variable of any file. */
const Symbol *home_symbol(const Reader *reader, const Symbol *variable);
bool is_private(const Reader *reader, const Symbol *variable);

const Value *binding_of(const Reader *reader, const Symbol *variable);
void set_binding(Reader *reader, const Symbol *variable, const Value *value);
void assign_variable(Reader *reader, const Symbol *variable, Value value);
void forget_assignments(Reader *reader, size_t first_assignment);

/* Undoes the bindings made since `replaced` had that many entries, and gives them. */
Bindings take_bindings(Reader *reader, size_t mark);

uint32_t open_event(Reader *reader, EventKind kind, const Range *range);
void close_event(Reader *reader, uint32_t event);
void enter_construct(Reader *reader, Construct *construct, const Node *node, EventKind kind);
void leave_construct(Reader *reader); /* the innermost */
void note_jump(Reader *reader, const Node *target);

/* statement.c */
void read_statement(Reader *reader, const Node *node);

/* Evaluates the sizes in a type or declarator. True if it means the same before the loop. */
bool read_type(Reader *reader, const Node *node);

/* in_order.c. These do nothing but in read_body_in_order(). */
bool passes_exit(Reader *reader, const Node *statement);
const Value *name_unknown_integer(Reader *reader, const Symbol *variable); /* gives its binding */
void note_integers(Reader *reader, const Node *statement);
bool note_moved_row(Reader *reader, const Place *entry, const Place *pointee);

/* steps.c, for read_time_steps() */
void read_steps(Reader *reader);
bool passes_omission(Reader *reader, const Node *statement);

/* values/test.c */
/* If premises are to make `a && b` true, then b is as sure to be evaluated as a is. */
typedef enum { EXPECT_FALSE = -1, EXPECT_NOTHING, EXPECT_TRUE } Expectation;

const Test *read_test(Reader *reader, const Node *condition, Expectation expectation);
const Assumption *facts_when(Reader *reader, const Test *test, bool truth);
bool is_decided(Arena *arena, const Test *test, bool *truth);

/* Adds premises under which the test always has that truth value. */
bool require_outcome(Reader *reader, const Test *test, bool truth, bool trusts_allocations);

/* choice.c. The arms are statements, or expressions whose values are converted to `type`. */
Value read_choice(Reader *reader, const Node *condition, const Node *then, const Node *otherwise,
                  const Type *type);
Value optional_value_of(Reader *reader, const Node *node);

/* nest.c */
void read_loop(Reader *reader, const Loop *loop);

/* The condition, where it is not read outside the range; the body; the third clause. */
void read_iteration(Reader *reader, const Loop *loop, Range *range, bool reads_condition);
Range *new_range(Reader *reader, const Loop *loop);

/* Rather than by a counter of ours, or not at all. */
bool counts_by_header(const Reader *reader, const Loop *loop);

/* counter.c. False if the loop's index cannot be trusted to stay between its bounds. */
bool read_counter(Reader *reader, Range *range, Value start, int first_id);

/* induction.c */
typedef struct {
    const Symbol *variable;
    Value first, step;
} Progression;

typedef VEC(Progression) Progressions;

void forget_writes(Reader *reader, const Loop *loop);
Progressions find_progressions(Reader *reader, const Loop *loop);
void bind_progressions(Reader *reader, const Progressions *progressions, const Range *range);
void finish_progressions(Reader *reader, const Progressions *progressions, const Range *range);
bool read_own_counter(Reader *reader, Range *range, const Progressions *progressions);

/* values/evaluate.c */
Value value_of(Reader *reader, const Node *node);
Value apply_binary(Reader *reader, const Node *node, Value left, Value right);
bool names_only_outer_things(const Reader *reader, const Node *node);

/* The layer of parentheses that is a whole macro such as N, or NULL. */
const Node *constant_layer(const Reader *reader, const Node *node);

/* values/lvalue.c. An lvalue's Value has its place, and says whether its address is invariant. */
bool is_lvalue(const Node *node);
Value locate(Reader *reader, const Node *node);
Value take_address(Reader *reader, const Node *node);
const Place *private_place(Reader *reader);

/* values/access.c */
Value load(Reader *reader, const Node *node, Value location);
void store(Reader *reader, const Node *node, Value location, Value value);
void touch_untyped(Reader *reader, const Node *pointer, Value location, bool writes);
void note_base(Reader *reader, Base base, const Node *node);
void note_leak(Reader *reader, const Node *node, Value pointer);

/* values/integer.c */
Value settle(Reader *reader, Value value, const Type *type);
Value convert(Reader *reader, Value value, const Type *from, const Type *to);
Value compute(Reader *reader, TokenKind op, Value left, const Type *left_type, Value right,
              const Type *right_type);
Value join_values(Reader *reader, Value a, Value b);

/* values/division.c, for / % >> and & */
Value divide(Reader *reader, TokenKind op, Value left, Value right, const Type *type);

/* values/atom.c */
Value give_name(Reader *reader, const Node *written, Value value);

Value name_first_value(Reader *reader, const Node *name);
const Atom *name_operation(Reader *reader, Operation operation, const char *text, const Type *type);
Atom *new_atom(Reader *reader, const Node *node, const Type *type);
Atom *new_invariant(Reader *reader, const Node *node, const Type *type); /* NULL past the limit */
Value value_of_atom(Reader *reader, Atom *atom, Value value);
void note_load(const Reader *reader, const Place *place); /* it counts as read at this point */
bool fold_written(const Node *written, int64_t *number);

/* values/trust.c */
void trust(Reader *reader, const Place *place);
void trust_loads_in(Reader *reader, const Node *node);
bool is_changing(const Reader *reader, const Place *place);
void find_broken_trust(const Reader *reader);

/* values/turn.c */
const TurningPointer *turning_pointer_at(const Reader *reader, const Place *place);
Value load_turning(Reader *reader, const Node *node, const TurningPointer *pointer, Value loaded);
bool store_turning(Reader *reader, const Node *node, const Place *place, Value value);
void note_turns(Reader *reader); /* at the end of an iteration */

/* values/constant.c */
Value name_constant(Reader *reader, const Node *written);
Constancy enumerator_constancy(Analysis *analysis, const Symbol *enumerator);

/* values/varying.c */
void make_indices(Reader *reader, Range *range, const char *name, const Type *type);

/* A new atom for a value between the bounds, either of which may be NULL. */
Value varying_value(Reader *reader, const Type *type, const Poly *low, const Poly *high,
                    const Assumption *assumptions);
Value looked_up_value(Reader *reader, const Type *type, const Place *place);

/* One or the other, each with the facts under which it is. */
Value either_value(Reader *reader, const Type *type, Value a, const Assumption *a_facts, Value b,
                   const Assumption *b_facts);

/* What a value made inside a loop may be once the loop has ended. */
Value widen_value(Reader *reader, const Type *type, Value value, int first_id);

/* Does it stay the same while a loop runs that began when atoms had ids below `first_id`? */
bool is_steady(Reader *reader, const Poly *poly, int first_id);

#endif
