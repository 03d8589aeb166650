#include "analysis/loops/stretch.h"

#include "analysis/body/body.h"

const Loop *make_stretch(Analysis *analysis, const Loop *first, size_t count)
{
    Node *whole = ARENA_NEW(analysis->arena, Node);
    whole->kind = NODE_BLOCK;
    whole->parent = first->node->parent;
    whole->tokens = first->node->tokens;
    Loop *stretch = ARENA_NEW(analysis->arena, Loop);
    *stretch = (Loop){.node = whole,
                      .keyword = first->keyword,
                      .function = first->function,
                      .function_name = first->function_name,
                      .id = first->id,
                      .parent = first->parent,
                      .is_stretch = true};
    for (const Node *node = first->node; stretch->children.count < count; node = node->next) {
        Loop *member = analysis_loop(analysis, node);
        VEC_PUSH(analysis->arena, stretch->children, member);
        stretch->height = member->height > stretch->height ? member->height : stretch->height;
        whole->tokens.end = node->tokens.end;
    }
    stretch->body = read_body(analysis, stretch);
    return stretch;
}
