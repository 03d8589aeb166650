/* Reads conditions as comparisons of polynomials. */
#include "analysis/body/reader.h"

#include "analysis/expression.h"

enum { MAX_FACTS = 8, MAX_TEST_HEIGHT = 64 };

static const Test *keep(Reader *reader, Test test)
{
    return arena_copy(reader->arena, &test, sizeof test);
}

static const Test *negation(Reader *reader, const Test *test)
{
    const Value literal = {.is_invariant = true};
    return keep(reader, (Test){TEST_NOT, join_values(reader, test->value, literal), .left = test});
}

static const Test *is_null_pointer(Reader *reader, Value pointer)
{
    Test test = {TEST_OPAQUE, .value = join_values(reader, pointer, pointer)};
    const Place *place = pointer.place;
    const Atom *atom = place ? place->base.pointer : NULL;
    if (place && place->base.kind == BASE_PRIVATE)
        test.kind = TEST_NO_MEMORY;
    if (atom && atom->text && place->base.kind == BASE_POINTER && place->depth == 1 &&
        poly_is_zero(place->index)) {
        const Operation is_set = {TOKEN_NOT_EQUAL, poly_atom(reader->arena, atom), NULL};
        const char *text = format_string(reader->arena, "(%s != 0)", atom->text);
        test.poly =
            poly_atom(reader->arena, name_operation(reader, is_set, text, type_basic(BASIC_BOOL)));
        test.kind = test.poly ? TEST_ZERO : TEST_OPAQUE;
    }
    return keep(reader, test);
}

static const Test *is_true(Reader *reader, Value value, const Type *type)
{
    if (type->kind == TYPE_POINTER)
        return negation(reader, is_null_pointer(reader, value));
    value = settle(reader, value, type);
    return negation(reader, keep(reader, (Test){value.poly ? TEST_ZERO : TEST_OPAQUE, value,
                                                value.poly, value.assumptions, .left = NULL}));
}

/* In elements. Between two bases, that is a new invariant: `end - p`. */
static const Poly *pointer_difference(Reader *reader, const Place *a, const Place *b)
{
    Arena *arena = reader->arena;
    if (!a || !b || !place_is_element(a) || !place_is_element(b) ||
        !same_linked_type(a->type, b->type))
        return NULL;
    const Poly *difference = poly_subtract(arena, a->index, b->index);
    if (place_equal(a->outer, b->outer))
        return difference;
    if (a->base.kind == BASE_POINTER && b->base.object)
        return poly_scale(arena, pointer_difference(reader, b, a), -1);
    const Atom *first = a->base.pointer, *second = b->base.pointer;
    const bool is_array = a->base.object && !a->base.is_hidden;
    if (a->depth != 1 || b->depth != 1 || b->base.kind != BASE_POINTER || !second->text ||
        !(is_array || (a->base.kind == BASE_POINTER && first->text)) || reader->range->depth >= 0)
        return NULL;
    const Operation between = {TOKEN_MINUS, poly_atom(arena, first), poly_atom(arena, second)};
    const char *text = format_string(arena, "(%s - %s)", base_text(a->base), second->text);
    return poly_add(
        arena, difference,
        poly_atom(arena, name_operation(reader, between, text, type_pointer_sized(false))));
}

/* Sets `poly` to left - right. */
static Test subtract_operands(Reader *reader, const Node *node, Value left, Value right)
{
    const Type *left_type = node->binary.left->type, *right_type = node->binary.right->type;
    Test test = {TEST_OPAQUE, .value = apply_binary(reader, node, left, right)};
    if (type_is_integer(left_type) && type_is_integer(right_type)) {
        const Type *type = type_common(left_type, right_type);
        left = settle(reader, convert(reader, left, left_type, type), type);
        right = settle(reader, convert(reader, right, right_type, type), type);
        test.poly = poly_subtract(reader->arena, left.poly, right.poly);
        if (type->is_unsigned && type->bits == 64 && node->op != TOKEN_EQUAL &&
            node->op != TOKEN_NOT_EQUAL) {
            test.unsigned_operands[0] = left.poly;
            test.unsigned_operands[1] = right.poly;
        }
    } else {
        test.poly = pointer_difference(reader, left.place, right.place);
    }
    test.assumptions = assumptions_join(reader->arena, left.assumptions, right.assumptions);
    return test;
}

static const Test *read_comparison(Reader *reader, const Node *node)
{
    Arena *arena = reader->arena;
    const Value left = value_of(reader, node->binary.left),
                right = value_of(reader, node->binary.right);
    const bool is_equality = node->op == TOKEN_EQUAL || node->op == TOKEN_NOT_EQUAL;
    const Test *equal = NULL;
    if (is_equality && left.place && is_null_constant(node->binary.right)) {
        equal = is_null_pointer(reader, left);
    } else {
        Test test = subtract_operands(reader, node, left, right);
        if (!test.poly)
            return is_true(reader, give_name(reader, node, test.value), node->type);
        test.kind = is_equality ? TEST_ZERO : TEST_NOT_NEGATIVE;
        if (node->op == TOKEN_LESS || node->op == TOKEN_LESS_EQUAL)
            test.poly = poly_scale(arena, test.poly, -1);
        if (node->op == TOKEN_LESS || node->op == TOKEN_GREATER)
            test.poly = poly_offset(arena, test.poly, -1);
        equal = keep(reader, test);
    }
    return node->op == TOKEN_NOT_EQUAL ? negation(reader, equal) : equal;
}

static const Test *read_junction(Reader *reader, const Node *node, Expectation expectation)
{
    const bool needs_both = expectation == (node->op == TOKEN_AND ? EXPECT_TRUE : EXPECT_FALSE);
    const Expectation of_each = needs_both ? expectation : EXPECT_NOTHING;
    const Test *left = read_test(reader, node->binary.left, of_each);
    const bool was_unreachable = reader->is_unreachable;
    const Assumption *facts = reader->facts;
    const size_t first_assignment = reader->assignments.count;
    const uint32_t event = open_event(reader, EVENT_CHOICE, NULL);
    reader->body->is_straight = false;
    reader->facts = facts_when(reader, left, node->op == TOKEN_AND);
    reader->condition_count += !needs_both;
    const Test *right = read_test(reader, node->binary.right, of_each);
    reader->condition_count -= !needs_both;
    reader->is_unreachable = was_unreachable;
    reader->facts = facts;
    close_event(reader, event);
    forget_assignments(reader, first_assignment);
    return keep(reader, (Test){node->op == TOKEN_AND ? TEST_AND : TEST_OR,
                               join_values(reader, left->value, right->value), .left = left,
                               .right = right});
}

const Test *read_test(Reader *reader, const Node *condition, Expectation expectation)
{
    const Node *node = node_strip(condition);
    if (!constant_layer(reader, condition) && node->height < MAX_TEST_HEIGHT &&
        node->type->kind == TYPE_INTEGER) {
        if (node->kind == NODE_UNARY && node->op == TOKEN_NOT)
            return negation(reader,
                            read_test(reader, node->unary.operand, (Expectation)-expectation));
        if (is_binary(node, TOKEN_AND) || is_binary(node, TOKEN_OR))
            return read_junction(reader, node, expectation);
        if (is_binary(node, TOKEN_EQUAL) ||
            (node->kind == NODE_BINARY && mirrored_relation(node->op)))
            return read_comparison(reader, node);
    }
    return is_true(reader, value_of(reader, condition), condition->type);
}

static bool assume_sound(Arena *arena, const Test *test, const Assumption **assumptions)
{
    *assumptions = test->assumptions;
    return test->poly && (!test->unsigned_operands[0] ||
                          (assume(arena, test->unsigned_operands[0], assumptions) &&
                           assume(arena, test->unsigned_operands[1], assumptions)));
}

static const Assumption *add_fact(Arena *arena, const Assumption *facts, const Poly *poly)
{
    int count = 0;
    for (const Assumption *fact = facts; fact; fact = fact->next)
        count++;
    return poly && count < MAX_FACTS ? assumptions_add(arena, facts, poly) : facts;
}

static const Assumption *add_facts(Arena *arena, const Assumption *facts, const Test *test,
                                   bool truth)
{
    if (test->kind == TEST_NOT)
        return add_facts(arena, facts, test->left, !truth);
    if (test->kind == (truth ? TEST_AND : TEST_OR))
        return add_facts(arena, add_facts(arena, facts, test->left, truth), test->right, truth);
    const Assumption *needed = NULL;
    if (!assume_sound(arena, test, &needed) || needed)
        return facts;
    if (test->kind == TEST_NOT_NEGATIVE)
        return add_fact(arena, facts, truth ? test->poly : poly_opposite(arena, test->poly));
    if (truth)
        return add_fact(arena, add_fact(arena, facts, test->poly),
                        poly_scale(arena, test->poly, -1));
    /* i != 0, where i starts from 0 */
    for (int sign = -1; sign <= 1 && !poly_is_invariant(test->poly); sign += 2) {
        const Poly *side = poly_scale(arena, test->poly, sign);
        needed = NULL;
        if (assume(arena, side, &needed) && !needed)
            return add_fact(arena, facts, poly_offset(arena, side, -1));
    }
    return facts;
}

const Assumption *facts_when(Reader *reader, const Test *test, bool truth)
{
    return add_facts(reader->arena, reader->facts, test, truth);
}

bool is_decided(Arena *arena, const Test *test, bool *truth)
{
    int64_t number = 0;
    if (test->kind == TEST_NOT && is_decided(arena, test->left, truth)) {
        *truth = !*truth;
        return true;
    }
    if (test->kind == TEST_AND || test->kind == TEST_OR)
        return is_decided(arena, test->left, truth) &&
               (*truth == (test->kind == TEST_OR) || is_decided(arena, test->right, truth));
    const Assumption *needed = NULL;
    if (!poly_is_constant(poly_fold(arena, test->poly, CONSTANT_NAMED), &number) ||
        !assume_sound(arena, test, &needed) || needed)
        return false;
    *truth = test->kind == TEST_ZERO ? number == 0 : number >= 0;
    return true;
}

static void add_premises(Reader *reader, const Assumption *assumptions)
{
    if (!assumptions)
        return;
    add_premises(reader, assumptions->next);
    VEC_PUSH(reader->arena, reader->body->premises,
             (Premise){PREMISE_NOT_NEGATIVE, assumptions->poly});
}

static bool can_be_written(const Poly *poly)
{
    if (poly)
        FOR_EACH_ATOM(atom, poly)
            if (!atom->text || (atom->may_trap && !atom->evaluated_in))
                return false;
    return poly != NULL;
}

static bool require_comparison(Reader *reader, const Test *test, bool truth)
{
    Arena *arena = reader->arena;
    const Assumption *needed = NULL;
    int64_t now = 0;
    if (!assume_sound(arena, test, &needed))
        return false;
    const bool is_equation = test->kind == TEST_ZERO && poly_is_invariant(test->poly);
    if (is_equation) {
        if (!can_be_written(test->poly) ||
            (poly_is_constant(poly_fold(arena, test->poly, CONSTANT_OVERRIDABLE), &now) &&
             (now == 0) != truth))
            return false;
    } else if (test->kind == TEST_ZERO) {
        if (truth || !(assume(arena, poly_offset(arena, test->poly, -1), &needed) ||
                       assume(arena, poly_opposite(arena, test->poly), &needed)))
            return false;
    } else if (!assume(arena, truth ? test->poly : poly_opposite(arena, test->poly), &needed)) {
        return false;
    }
    for (const Assumption *each = needed; each; each = each->next)
        if (!can_be_written(each->poly))
            return false;
    add_premises(reader, needed);
    if (is_equation)
        VEC_PUSH(arena, reader->body->premises,
                 (Premise){truth ? PREMISE_ZERO : PREMISE_NOT_ZERO, test->poly});
    return true;
}

bool require_outcome(Reader *reader, const Test *test, bool truth, bool trusts_allocations)
{
    if (test->kind == TEST_NOT)
        return require_outcome(reader, test->left, !truth, trusts_allocations);
    if (test->kind == TEST_NO_MEMORY)
        return trusts_allocations && !truth;
    if (test->kind != TEST_AND && test->kind != TEST_OR)
        return require_comparison(reader, test, truth);
    const size_t mark = reader->body->premises.count;
    const bool needs_both = truth == (test->kind == TEST_AND);
    const bool left_holds = require_outcome(reader, test->left, truth, trusts_allocations);
    if (left_holds != needs_both)
        return left_holds;
    if (require_outcome(reader, test->right, truth, trusts_allocations))
        return true;
    reader->body->premises.count = mark;
    return false;
}
