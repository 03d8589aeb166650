#include "driver/drawing.h"

#include "analysis/graph.h"
#include "ast/dump.h"

#include <string.h>

static void draw_tree(Text *out, const Translation *file)
{
    draw_ast(out, file->unit);
}

static void draw_graph(Text *out, const Translation *file)
{
    draw_dependences(out, file->analysis);
}

static const Drawing drawings[] = {
    {"ast.dot", "ast", draw_tree},
    {"deps.dot", "deps", draw_graph},
};

const Drawing *drawing_named(const char *name)
{
    for (const Drawing *drawing = drawings; drawing < drawings + COUNT_OF(drawings); drawing++)
        if (strcmp(drawing->name, name) == 0)
            return drawing;
    return NULL;
}

const char *drawing_names(Arena *arena)
{
    StringVec names = {0};
    for (size_t i = 0; i < COUNT_OF(drawings); i++)
        VEC_PUSH(arena, names, drawings[i].name);
    return join_strings(arena, &names, " ");
}
