#include "matcher/nest/nest_pattern.h"

#include "analysis/expression.h"
#include "ast/literal.h"

#include <string.h>

enum { MAX_OFFSET = 1000 };

typedef struct {
    Arena *arena;
    NestPattern *pattern;
    const Name *scalar_target;
    const char *why; /* the first thing that is amiss */
} Reader;

static void refuse(Reader *reader, const char *why)
{
    reader->why = reader->why ? reader->why : why;
}

const Name *metavariable_of(const Node *node)
{
    node = node_strip(node);
    return node && node->kind == NODE_IDENTIFIER && node->name->text[0] == '$' ? node->name : NULL;
}

int pattern_loop(const NestPattern *pattern, const Name *index)
{
    for (int loop = 0; loop < pattern->loop_count; loop++)
        if (pattern->loops[loop].index == index)
            return loop;
    return -1;
}

static ArrayPattern *find_array(const NestPattern *pattern, const Name *name)
{
    FOR_EACH(ArrayPattern *const, array, pattern->arrays)
        if ((*array)->name == name)
            return *array;
    return NULL;
}

const ArrayPattern *pattern_array(const NestPattern *pattern, const Name *name)
{
    return find_array(pattern, name);
}

bool array_follows_loop(const ArrayPattern *array, int loop)
{
    for (int i = 0; i < array->rank; i++)
        if (array->loops[i] == loop)
            return true;
    return false;
}

NestRole pattern_role(const NestPattern *pattern, const Name *name)
{
    if (!name || name_is(name, "$_"))
        return NEST_NONE;
    if (pattern_loop(pattern, name) >= 0)
        return NEST_INDEX;
    for (const LoopPattern *loop = pattern->loops; loop < pattern->loops + pattern->loop_count;
         loop++)
        if (metavariable_of(loop->start) == name || metavariable_of(loop->end) == name)
            return NEST_BOUND;
    FOR_EACH(const Name *const, value, pattern->values)
        if (*value == name)
            return NEST_VALUE;
    FOR_EACH(const Name *const, function, pattern->functions)
        if (*function == name)
            return NEST_FUNCTION;
    return find_array(pattern, name) ? NEST_ARRAY : NEST_NONE;
}

/* True if this is the metavariable's first use. */
static bool claim(Reader *reader, const Name *name, NestRole role)
{
    const NestRole earlier = pattern_role(reader->pattern, name);
    if (name_is(name, "$_"))
        refuse(reader, "$_ may stand only for a bound");
    else if (earlier != NEST_NONE && earlier != role)
        refuse(reader,
               format_string(reader->arena,
                             "%s is more than one of index, bound, array, value and function",
                             name->text));
    return earlier == NEST_NONE;
}

static const Node *expression_of(const Node *statement)
{
    return statement && statement->kind == NODE_EXPRESSION_STATEMENT
               ? node_strip(statement->expression_statement.expression)
               : NULL;
}

/* `$I = start;`, or the same as a declaration. */
static LoopPattern read_first_clause(const Node *clause)
{
    const Node *assignment = expression_of(clause);
    if (is_plain_assignment(assignment))
        return (LoopPattern){metavariable_of(assignment->assign.target),
                             .start = node_strip(assignment->assign.value)};
    const Node *only =
        clause && clause->kind == NODE_DECLARATION ? clause->declaration.declarators : NULL;
    const Node *name = only && only->kind == NODE_INIT_DECLARATOR && !only->next
                           ? only->init_declarator.declarator
                           : NULL;
    if (!name || name->kind != NODE_NAME_DECLARATOR || name->name->text[0] != '$')
        return (LoopPattern){0};
    return (LoopPattern){name->name, .start = node_strip(only->init_declarator.initializer)};
}

/* NULL if the bound will do. */
static const char *check_bound(const NestPattern *pattern, const Node *node)
{
    int64_t number = 0;
    if (pattern_loop(pattern, metavariable_of(node)) >= 0)
        return "a bound may not be an index, though one bound may be '$I + $_'";
    return pattern_integer(node, &number) || metavariable_of(node)
               ? NULL
               : "a bound must be a metavariable or a whole number, and $_ takes any";
}

/* Takes the index off a bound `$I + $_`, if that is the first such bound. */
static const Name *take_leader(NestPattern *pattern, const Node **bound)
{
    if (pattern->is_triangular || !is_binary(*bound, TOKEN_PLUS))
        return NULL;
    const Name *leader = metavariable_of((*bound)->binary.left),
               *rest = metavariable_of((*bound)->binary.right);
    if (pattern_loop(pattern, leader) < 0 || !rest || !name_is(rest, "$_"))
        return NULL;
    pattern->is_triangular = true;
    *bound = node_strip((*bound)->binary.right);
    return leader;
}

static bool is_one(const Node *node)
{
    int64_t number = 0;
    return pattern_integer(node, &number) && number == 1;
}

static bool adds_one(const Node *step, const Name *index)
{
    if (!step || metavariable_of(modified_operand(step)) != index)
        return false;
    if (step->kind != NODE_ASSIGN)
        return step->op == TOKEN_INCREMENT;
    const Node *value = node_strip(step->assign.value);
    if (step->op != TOKEN_ASSIGN)
        return token_without_assign(step->op) == TOKEN_PLUS && is_one(value);
    return is_binary(value, TOKEN_PLUS) && metavariable_of(value->binary.left) == index &&
           is_one(value->binary.right);
}

/* Gives what is amiss, or NULL. */
static const char *read_loop(const Node *node, NestPattern *pattern)
{
    LoopPattern loop = read_first_clause(node->for_loop.init);
    const Node *test = node_strip(node->for_loop.condition);
    if (pattern->loop_count == MAX_PATTERN_LOOPS)
        return "it has more than five loops";
    if (!loop.index || name_is(loop.index, "$_"))
        return "each loop must start by setting a metavariable: 'for ($I = $_; $I < $_; $I++)'";
    if (pattern_role(pattern, loop.index) != NEST_NONE)
        return "each loop needs an index of its own";
    loop.includes_end = is_binary(test, TOKEN_LESS_EQUAL);
    if (!(loop.includes_end || is_binary(test, TOKEN_LESS)) ||
        metavariable_of(test->binary.left) != loop.index ||
        !adds_one(node_strip(node->for_loop.step), loop.index))
        return "each loop must count up by 1, as in '$I < $_; $I++', which also matches loops that "
               "count down";
    loop.end = node_strip(test->binary.right);
    loop.start_leader = take_leader(pattern, &loop.start);
    loop.end_leader = take_leader(pattern, &loop.end);
    pattern->loops[pattern->loop_count++] = loop;
    const char *problem = check_bound(pattern, loop.start);
    return problem ? problem : check_bound(pattern, loop.end);
}

bool pattern_integer(const Node *node, int64_t *value)
{
    node = node_strip(node);
    if (!node || node->kind != NODE_NUMBER)
        return false;
    const Literal literal = literal_number(node->name->text);
    *value = (int64_t)literal.integer;
    return literal.has_value && type_is_integer(literal.type) && *value >= 0;
}

/* `$I`, `$I + 1` or `$I - 1`. Gives the loop, or -1. */
static int read_subscript(const NestPattern *pattern, const Node *node, int64_t *offset)
{
    node = node_strip(node);
    *offset = 0;
    if (is_binary(node, TOKEN_PLUS) || is_binary(node, TOKEN_MINUS)) {
        if (!pattern_integer(node->binary.right, offset) || *offset > MAX_OFFSET)
            return -1;
        *offset = node->op == TOKEN_MINUS ? -*offset : *offset;
        node = node->binary.left;
    }
    return pattern_loop(pattern, metavariable_of(node));
}

/* Gives the metavariable under the subscripts, or NULL. */
static const Name *read_subscripts(const NestPattern *pattern, const Node *node,
                                   ArrayPattern *array, Offsets *offsets)
{
    node = node_strip(node);
    if (node->kind != NODE_INDEX)
        return metavariable_of(node);
    const Name *name = read_subscripts(pattern, node->index.base, array, offsets);
    int64_t offset = 0;
    const int loop = read_subscript(pattern, node->index.subscript, &offset);
    if (loop < 0)
        return NULL;
    /* A diagonal, $A[$I][$I], is an array of one dimension. */
    if (array_follows_loop(array, loop))
        return offset == offsets->of_loop[loop] ? name : NULL;
    array->loops[array->rank++] = loop;
    offsets->of_loop[loop] = offset;
    return name;
}

static void add_mention(Arena *arena, ArrayPattern *array, Offsets offsets)
{
    FOR_EACH(Offsets, earlier, array->mentions) {
        if (memcmp(earlier->of_loop, offsets.of_loop, sizeof offsets.of_loop) == 0) {
            earlier->is_certain |= offsets.is_certain;
            return;
        }
    }
    VEC_PUSH(arena, array->mentions, offsets);
}

static ArrayPattern *read_element(Reader *reader, const Node *node, bool is_certain)
{
    NestPattern *pattern = reader->pattern;
    ArrayPattern shape = {0};
    ElementPattern element = {.offsets.is_certain = is_certain};
    shape.name = read_subscripts(pattern, node, &shape, &element.offsets);
    if (!shape.name) {
        refuse(reader, "each element must be written like $A[$I][$J + 1], which matches any affine "
                       "subscripts");
        return NULL;
    }
    claim(reader, shape.name, NEST_ARRAY);
    ArrayPattern *array = find_array(pattern, shape.name);
    if (!array) {
        array = arena_copy(reader->arena, &shape, sizeof shape);
        VEC_PUSH(reader->arena, pattern->arrays, array);
    }
    if (array->rank != shape.rank || memcmp(array->loops, shape.loops, sizeof shape.loops) != 0)
        refuse(reader, format_string(reader->arena, "%s has different indices in different places",
                                     shape.name->text));
    add_mention(reader->arena, array, element.offsets);
    element.array = array;
    map_set(reader->arena, &pattern->element_of_node, node_strip(node),
            arena_copy(reader->arena, &element, sizeof element));
    return array;
}

static FormKind leaf_kind(const Node *node, const void *closure)
{
    const Reader *reader = closure;
    const Name *name = metavariable_of(node);
    if (node->kind == NODE_INDEX || (name && name == reader->scalar_target))
        return FORM_ELEMENT;
    if (name && pattern_loop(reader->pattern, name) >= 0)
        return FORM_INDEX;
    return name || node->kind == NODE_NUMBER ? FORM_VALUE : FORM_OPERATION;
}

static bool is_plain_operation(const Node *node)
{
    return (node->kind == NODE_BINARY && node->op != TOKEN_COMMA) || node->kind == NODE_UNARY ||
           (node->kind == NODE_CONDITIONAL && node->conditional.then) ||
           (node->kind == NODE_CALL && node->call.callee->kind == NODE_IDENTIFIER);
}

static void read_leaves(Reader *reader, const Form *form)
{
    NestPattern *pattern = reader->pattern;
    const Node *node = form->node;
    if (form->kind == FORM_ELEMENT) {
        ArrayPattern *array = read_element(reader, node, !form->is_conditional);
        if (array)
            array->is_read = true;
        return;
    }
    const Name *name = metavariable_of(node->kind == NODE_CALL ? node->call.callee : node);
    if (form->kind == FORM_VALUE && name && claim(reader, name, NEST_VALUE))
        VEC_PUSH(reader->arena, pattern->values, name);
    if (form->kind == FORM_OPERATION && name && claim(reader, name, NEST_FUNCTION))
        VEC_PUSH(reader->arena, pattern->functions, name);
    if (form->kind == FORM_OPERATION && node->kind == NODE_IDENTIFIER)
        refuse(reader, format_string(reader->arena, "'%s' is a name, not a metavariable",
                                     node->name->text));
    if (form->kind == FORM_OPERATION && !is_plain_operation(node))
        refuse(reader, "its value may hold only elements, metavariables, numbers, operators and "
                       "calls");
    FOR_EACH(const SignedForm, operand, form->operands)
        read_leaves(reader, operand->form);
}

static int count_targets(const NestPattern *pattern, const Form *form)
{
    const ElementPattern *element =
        form->kind == FORM_ELEMENT ? map_get(&pattern->element_of_node, form->node) : NULL;
    int count = element && element->array == pattern->arrays.items[0];
    FOR_EACH(const SignedForm, operand, form->operands)
        count += count_targets(pattern, operand->form);
    return count;
}

/* Is it `target + e`, or the like with another operator that takes its operands in any order? */
static bool accumulates(const NestPattern *pattern)
{
    const Form *value = pattern->free_value.form;
    const bool is_bitwise =
        value->node->kind == NODE_BINARY &&
        (value->op == TOKEN_AMPERSAND || value->op == TOKEN_BAR || value->op == TOKEN_CARET);
    if (count_targets(pattern, value) != 1 ||
        (value->kind != FORM_PRODUCT &&
         (pattern->free_value.is_negated || (value->kind != FORM_SUM && !is_bitwise))))
        return false;
    FOR_EACH(const SignedForm, operand, value->operands)
        if (operand->form->kind == FORM_ELEMENT && count_targets(pattern, operand->form))
            return !operand->is_negated;
    return false;
}

static void read_assignment(Reader *reader, const Node *assignment)
{
    NestPattern *pattern = reader->pattern;
    const Node *target = assignment->assign.target, *value = assignment->assign.value;
    reader->scalar_target = metavariable_of(target);
    const ArrayPattern *written = read_element(reader, target, true);
    if (reader->why)
        return;
    FormReader forms = {reader->arena, leaf_kind, reader, NULL, false};
    pattern->rigid_value = form_of_assignment(&forms, target, assignment->op, value);
    forms.may_regroup = true;
    pattern->free_value = form_of_assignment(&forms, target, assignment->op, value);
    read_leaves(reader, pattern->free_value.form);
    if (written->mentions.count > 1)
        refuse(reader, "it reads other elements of the array that it writes");
    if (written->rank < pattern->loop_count && !accumulates(pattern))
        refuse(reader, "a target that lacks an index must be accumulated, by +, *, &, | or ^");
}

const NestPattern *read_nest_pattern(Arena *arena, const Node *root, const char **why)
{
    Reader reader = {arena, ARENA_NEW(arena, NestPattern), NULL, NULL};
    for (root = sole_statement(root); root->kind == NODE_FOR && !reader.why;
         root = sole_statement(root->for_loop.body))
        refuse(&reader, read_loop(root, reader.pattern));
    const Node *assignment = expression_of(root);
    if (!reader.pattern->loop_count)
        refuse(&reader, "it is not a nest of 'for' loops round one assignment");
    else if (!assignment || assignment->kind != NODE_ASSIGN)
        refuse(&reader,
               "its loops must hold just one assignment, with no temporary, 'if' or '...'");
    else if (!reader.why)
        read_assignment(&reader, assignment);
    *why = reader.why;
    return reader.why ? NULL : reader.pattern;
}
