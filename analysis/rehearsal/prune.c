/* Finds the parts of a skeleton that bear on some touch. The others would only take time, and could
 * make a rehearsal fail, or differ from the last, for no reason. */
#include "analysis/rehearsal/skeleton.h"

static void need(bool *is_needed, bool *has_grown)
{
    *has_grown |= !*is_needed;
    *is_needed = true;
}

static void need_figure(const Figure *figure, bool *has_grown)
{
    if (!figure)
        return;
    if (figure->slot)
        need(&figure->slot->is_needed, has_grown);
    if (figure->given)
        figure->given->is_needed = true;
    for (size_t i = 0; i < COUNT_OF(figure->operands); i++)
        need_figure(figure->operands[i], has_grown);
}

static bool visit_cues(const Cues *cues, bool *has_grown);

static bool bears_on_touch(const Cue *cue, bool *has_grown)
{
    switch (cue->kind) {
    case CUE_ASSIGN:
    case CUE_LOAD:
        return cue->slot->is_needed;
    case CUE_IF:
    case CUE_LOOP: {
        const bool in_first = visit_cues(&cue->first, has_grown);
        return visit_cues(&cue->second, has_grown) || in_first;
    }
    case CUE_CALL:
        if (cue->slot && cue->slot->is_needed)
            need(&cue->routine->result->is_needed, has_grown);
        return cue->routine->is_needed;
    case CUE_BREAK:
    case CUE_CONTINUE:
        return cue->loop->is_needed;
    case CUE_RETURN:
        return cue->routine->is_needed;
    case CUE_TOUCH:
    case CUE_FAIL:
        break;
    }
    return true;
}

static bool visit_cues(const Cues *cues, bool *has_grown)
{
    bool is_any_needed = false;
    FOR_EACH(Cue *const, each, *cues) {
        Cue *cue = *each;
        if (!bears_on_touch(cue, has_grown))
            continue;
        is_any_needed = true;
        need(&cue->is_needed, has_grown);
        need_figure(cue->figure, has_grown);
        need_figure(cue->size, has_grown);
        for (size_t i = 0; i < cue->arguments.count; i++)
            if (cue->arguments.items[i] && cue->routine->parameters.items[i]->is_needed)
                need_figure(cue->arguments.items[i], has_grown);
    }
    return is_any_needed;
}

void prune_skeleton(Skeleton *skeleton)
{
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        visit_cues(&skeleton->claims, &has_grown);
        FOR_EACH(Routine *const, routine, skeleton->routines)
            if (visit_cues(&(*routine)->cues, &has_grown) ||
                ((*routine)->result && (*routine)->result->is_needed))
                need(&(*routine)->is_needed, &has_grown);
    }
}
