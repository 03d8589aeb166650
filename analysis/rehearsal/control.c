/* Sketches statements. Where the data decide a branch, both arms are run as *doubtful*: their
 * writes may or may not happen, and the variables that they assign are unknown afterwards. */
#include "analysis/calls/call.h"
#include "analysis/expression.h"
#include "analysis/rehearsal/sketcher.h"
#include "analysis/scalars/usage.h"

/* `result` gets the value of an arm of ?: or the truth of one of && and ||. */
static void sketch_arm(Sketcher *sketcher, const Node *choice, const Node *arm, Slot *result)
{
    if (choice->kind == NODE_IF) {
        sketch_statement(sketcher, arm);
        return;
    }
    const Sketch value =
        choice->kind == NODE_CONDITIONAL
            ? sketch_as(sketcher, arm, choice->type)
            : (Sketch){.figure =
                           arm ? sketch_truth(sketcher, arm)
                               : figure_number(sketcher, choice->op == TOKEN_OR, choice->type)};
    if (!result)
        return;
    assign_slot(sketcher, result, value);
    result->pointee = result->pointee ? result->pointee : value.pointee;
}

/* The proof has seen to it that such an arm does not run, or else ends the program. */
static void sketch_barred_arm(Sketcher *sketcher, const Node *arm, bool is_doubtful)
{
    if (!is_doubtful)
        add_cue(sketcher, (Cue){.kind = CUE_FAIL});
    else if (!always_stops(sketcher->analysis->world, arm))
        refuse_sketch_of(sketcher, arm, "makes a call that cannot be rehearsed");
}

/* The lesser of two tracks is one of them throughout, even if the test that picks it changes its
 * outcome where they are equal, as it does for the last strip in MIN(first + width, n). */
static Sketch sketch_minimum(Sketcher *sketcher, const Node *test, const Node *then,
                             const Node *otherwise, const Type *type)
{
    const Node *lesser = NULL, *greater = NULL;
    if (!type_is_integer(type) || !read_ordering(node_strip(test), &lesser, &greater) ||
        !node_equal(lesser, then) || !node_equal(greater, otherwise) || modifies_anything(test) ||
        holds_kind(test, NODE_CALL) || !type_same(type_common(lesser->type, greater->type), type))
        return (Sketch){0};
    const Figure *a = sketch_as(sketcher, lesser, type).figure,
                 *b = sketch_as(sketcher, greater, type).figure;
    return (Sketch){.figure = is_track(a) || is_track(b)
                                  ? figure_helper(sketcher, HELPER_LEAST, figure_track(sketcher, a),
                                                  figure_track(sketcher, b))
                                  : NULL};
}

/* `if (end > n) end = n;` */
static bool sketch_clamp(Sketcher *sketcher, const Node *node)
{
    const Node *arm = node->branch.then;
    if (arm->kind == NODE_BLOCK && arm->block.items && !arm->block.items->next)
        arm = arm->block.items;
    const Node *set = arm->kind == NODE_EXPRESSION_STATEMENT && !node->branch.otherwise
                          ? node_strip(arm->expression_statement.expression)
                          : NULL;
    if (!set || !is_plain_assignment(set))
        return false;
    Slot *slot = slot_of_variable(sketcher, set->assign.target);
    const Sketch least = slot ? sketch_minimum(sketcher, node->branch.condition, set->assign.value,
                                               set->assign.target, slot->type)
                              : (Sketch){0};
    if (least.figure)
        assign_slot(sketcher, slot, least);
    return least.figure;
}

Sketch sketch_choice(Sketcher *sketcher, const Node *node)
{
    const bool is_logical = node->kind == NODE_BINARY;
    const Node *arms[] = {node->kids[1], node->kids[2]};
    if (is_logical && node->op == TOKEN_OR) {
        arms[0] = NULL;
        arms[1] = node->binary.right;
    }
    if (node->kind == NODE_CONDITIONAL) {
        if (!arms[0]) {
            refuse_sketch_of(sketcher, node, "is not understood");
            return unknown_value(node->type);
        }
        const Sketch least = sketch_minimum(sketcher, node->kids[0], arms[0], arms[1], node->type);
        if (least.figure)
            return hold_value(sketcher, node->kids[0], least, node->type);
    }
    const Figure *test = sketch_truth(sketcher, node->kids[0]);
    Slot *result = node->kind != NODE_IF && fits_slot(node->type)
                       ? slot_for(sketcher, sketcher->routine, node, "chosen", node->type)
                       : NULL;
    if (result) {
        result->is_known = true;
        result->pointee = NULL;
    }
    Cues *around = sketcher->cues;
    Cue *cue = test ? add_cue(sketcher, (Cue){CUE_IF, .figure = test}) : NULL;
    sketcher->doubt += !test;
    for (int side = 0; side < 2; side++) {
        const size_t mark = sketcher->assignments.count;
        sketcher->cues = !cue ? around : side ? &cue->second : &cue->first;
        if (is_barred_from_threads(sketcher->analysis->world, arms[side], 0))
            sketch_barred_arm(sketcher, arms[side], !test);
        else
            sketch_arm(sketcher, node, arms[side], result);
        join_paths(sketcher, mark, !test);
    }
    sketcher->doubt -= !test;
    sketcher->cues = around;
    return result ? slot_value(sketcher, result) : (Sketch){0};
}

static InnerLoop *inner_loop(Sketcher *sketcher, const Node *node)
{
    if (!map_get(&sketcher->routine->loop_of, node))
        map_set(sketcher->arena, &sketcher->routine->loop_of, node,
                ARENA_NEW(sketcher->arena, InnerLoop));
    return map_get(&sketcher->routine->loop_of, node);
}

static void sketch_loop_test(Sketcher *sketcher, InnerLoop *loop, const Node *condition)
{
    const bool expected = sketcher->expects_agreement;
    sketcher->expects_agreement |= !loop->is_doubtful;
    const Figure *test = condition ? sketch_truth(sketcher, condition) : NULL;
    sketcher->expects_agreement = expected;
    learn(sketcher, &loop->is_doubtful, condition && !test);
    if (!test || loop->is_doubtful)
        return;
    Cues *around = sketcher->cues;
    const Figure *ends = figure_unary(sketcher, TOKEN_NOT, test, test->type);
    sketcher->cues = &add_cue(sketcher, (Cue){CUE_IF, .figure = ends})->first;
    add_cue(sketcher, (Cue){CUE_BREAK, .loop = loop->cue});
    sketcher->cues = around;
}

static void note_spoilt(Sketcher *sketcher, InnerLoop *loop, size_t mark)
{
    for (size_t i = mark; i < sketcher->assignments.count; i++) {
        const Assignment *made = &sketcher->assignments.items[i];
        bool is_new = made->is_spoilt;
        FOR_EACH(Slot *const, old, loop->spoilt)
            is_new &= *old != made->slot;
        if (is_new)
            VEC_PUSH(sketcher->arena, loop->spoilt, made->slot);
        sketcher->has_learnt |= is_new;
    }
}

static void sketch_loop(Sketcher *sketcher, const Node *node)
{
    InnerLoop *loop = inner_loop(sketcher, node);
    const bool is_for = node->kind == NODE_FOR, is_doubtful = loop->is_doubtful;
    if (is_for)
        sketch_statement(sketcher, node->for_loop.init);
    FOR_EACH(Slot *const, slot, loop->spoilt)
        (*slot)->is_known = false;
    const size_t mark = sketcher->assignments.count;
    Cues *around = sketcher->cues;
    loop->cue = is_doubtful ? NULL : add_cue(sketcher, (Cue){.kind = CUE_LOOP});
    loop->doubt = sketcher->doubt += is_doubtful;
    sketcher->depth_in_loops++;
    sketcher->cues = loop->cue ? &loop->cue->first : around;
    if (node->kind != NODE_DO)
        sketch_loop_test(sketcher, loop, loop_condition(node));
    sketch_statement(sketcher, is_for                  ? node->for_loop.body
                               : node->kind == NODE_DO ? node->do_loop.body
                                                       : node->while_loop.body);
    join_paths(sketcher, mark, is_doubtful); /* with those of `continue` */
    sketcher->cues = loop->cue ? &loop->cue->second : around;
    if (is_for && node->for_loop.step)
        sketch_value(sketcher, node->for_loop.step);
    if (node->kind == NODE_DO)
        sketch_loop_test(sketcher, loop, loop_condition(node));
    join_paths(sketcher, mark, is_doubtful);
    note_spoilt(sketcher, loop, mark);
    sketcher->cues = around;
    sketcher->depth_in_loops--;
    sketcher->doubt -= is_doubtful;
}

/* In a doubtful loop a jump is left out: what follows it then runs too, which only adds touches. */
static void sketch_jump(Sketcher *sketcher, const Node *jump)
{
    const Node *target = jump_target(jump);
    if (target == sketcher->loop->node) {
        sketch_return(sketcher, NULL);
        return;
    }
    InnerLoop *loop = inner_loop(sketcher, target);
    learn(sketcher, &loop->is_doubtful, sketcher->doubt > loop->doubt);
    if (!loop->is_doubtful)
        add_cue(sketcher,
                (Cue){jump->kind == NODE_BREAK ? CUE_BREAK : CUE_CONTINUE, .loop = loop->cue});
}

static void sketch_declarator(Sketcher *sketcher, const Node *node)
{
    const Symbol *symbol = node->symbol;
    const Node *initializer = node->init_declarator.initializer;
    if (symbol && symbol->kind == SYMBOL_TYPEDEF)
        declare_layout(sketcher, symbol);
    if (!symbol || symbol->kind != SYMBOL_VARIABLE || symbol->storage != STORAGE_AUTOMATIC)
        return;
    declare_layout(sketcher, symbol);
    if (!fits_slot(symbol->type) || is_exposed(sketcher->file, symbol) ||
        (initializer && initializer->kind == NODE_INITIALIZER_LIST)) {
        sketch_statement(sketcher, initializer);
        return;
    }
    Slot *slot = slot_for(sketcher, sketcher->routine, symbol, symbol->name->text, symbol->type);
    slot->is_known = true;
    if (initializer)
        assign_slot(sketcher, slot, sketch_as(sketcher, initializer, symbol->type));
}

void sketch_statement(Sketcher *sketcher, const Node *node)
{
    if (!node || sketcher->why_not)
        return;
    switch (node->kind) {
    case NODE_BLOCK:
    case NODE_PREFIXED:
    case NODE_EXPRESSION_STATEMENT:
    case NODE_INITIALIZER_LIST:
        FOR_EACH_CHILD(child, node)
            sketch_statement(sketcher, child);
        break;
    case NODE_DESIGNATED:
        sketch_statement(sketcher, node->designated.value);
        break;
    case NODE_DECLARATION:
        FOR_EACH_ITEM(item, node->declaration.declarators)
            sketch_declarator(sketcher, item);
        break;
    case NODE_IF:
        if (!sketch_clamp(sketcher, node))
            sketch_choice(sketcher, node);
        break;
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO:
        sketch_loop(sketcher, node);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        sketch_jump(sketcher, node);
        break;
    case NODE_RETURN:
        sketch_return(sketcher, node->return_statement.value);
        break;
    case NODE_PRAGMA:
    case NODE_ATTRIBUTES:
    case NODE_STATIC_ASSERT:
        break;
    default:
        if (node_is_expression(node))
            sketch_value(sketcher, node);
        else
            refuse_sketch(sketcher, "it holds a 'switch', a 'goto' or the like");
    }
}
