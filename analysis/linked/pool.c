#include "analysis/linked/pool.h"

#include "analysis/expression.h"
#include "analysis/linked/anchor.h"
#include "analysis/program/closure.h"
#include "analysis/program/hidden.h"
#include "analysis/program/libc.h"
#include "analysis/proof.h"
#include "ast/print.h"

static const char *add_call(Pool *pool, const Node *call);

static const char *describe_call(const Pool *pool, const Node *call)
{
    const Unit *unit = file_of(pool->file->world, call)->unit;
    const Location where = source_locate(&unit->context->sources, unit_span(unit, call).begin);
    const bool is_elsewhere = where.source != pool->file->unit->input->source;
    return format_string(pool->file->arena, "the %s() at line %u%s%s", callee_of(call)->name->text,
                         where.line, is_elsewhere ? " of " : "",
                         is_elsewhere ? where.source->path : "");
}

static bool may_vary(const World *world, const Node *node)
{
    return node && (is_unsettled(world, node) || may_vary(world, node->parent));
}

/* A loop that is parallel may be copied, and the copy would keep the old call. */
static const char *why_call_stays(const Pool *pool, const Node *call)
{
    const Unit *unit = pool->file->unit;
    if (!is_one_of(callee_of(call)->name->text, "malloc calloc realloc free"))
        return "is not malloc(), calloc(), realloc() or free()";
    if (file_of(pool->file->world, call) != pool->file || !is_own_text(unit, call))
        return "is in another file";
    for (const Node *node = call; node->kind != NODE_FUNCTION; node = node->parent) {
        const Loop *loop = node_is_loop(node) ? analysis_loop(pool->file, node) : NULL;
        if (loop && loop->proof && is_parallel(loop->proof))
            return "is inside a parallel loop";
    }
    if (may_vary(pool->file->world, call))
        return "may be another in another build";
    /* Other edits go between statements, so none may lie in what is written out again. */
    const Node *anchor = anchor_of(unit, node_strip(call->call.callee));
    return anchor && !holds_kind(anchor, NODE_BLOCK) &&
                   (node_is_expression(anchor) || anchor->kind == NODE_EXPRESSION_STATEMENT ||
                    anchor->kind == NODE_DECLARATION || anchor->kind == NODE_RETURN)
               ? NULL
               : "is in a macro that holds statements";
}

static bool is_release(const Analysis *file, const Node *call)
{
    const Symbol *callee = callee_of(call);
    return callee && call->call.arguments && is_libc_symbol(file->world, file, callee) &&
           (libc_role(callee->name) == LIBC_REALLOCATES ||
            is_one_of(callee->name->text, "free __builtin_free"));
}

/* Text under an #ifdef cannot be rewritten, and the pointer analysis takes its free() to be
 * harmless. */
static bool hides_release(const World *world)
{
    FOR_EACH(Analysis *const, file, world->files)
        FOR_EACH(Symbol *const, symbol, (*file)->unit->symbols)
            if ((*symbol)->kind == SYMBOL_FUNCTION && name_is((*symbol)->name, "free") &&
                hidden_use(world, *symbol) != HIDDEN_NOT)
                return true;
    return false;
}

/* A call with no targets never runs, unless it depends on the build. */
static const char *add_releases(Pool *pool, const Targets *blocks)
{
    const World *world = pool->file->world;
    FOR_EACH(Function *const, function, world->functions)
        FOR_EACH(Call *const, call, (*function)->calls) {
            if (!is_release((*function)->file, (*call)->node))
                continue;
            const Targets *released = targets_of_pointer(world, (*call)->node->call.arguments);
            const bool is_concerned = released ? targets_may_meet(world, released, blocks)
                                               : may_vary(world, (*call)->node);
            const char *reason = is_concerned ? add_call(pool, (*call)->node) : NULL;
            if (reason)
                return reason;
        }
    return NULL;
}

static const char *add_call(Pool *pool, const Node *call)
{
    Arena *arena = pool->file->arena;
    if (map_get(&pool->has_call, call))
        return NULL;
    const char *why = why_call_stays(pool, call);
    if (why)
        return format_string(arena, "%s %s", describe_call(pool, call), why);
    map_set(arena, &pool->has_call, call, call);
    VEC_PUSH(arena, pool->calls, call);
    if (name_is(callee_of(call)->name, "free"))
        return NULL;

    const Targets *blocks = targets_of_pointer(pool->file->world, call);
    bool escapes = !blocks;
    for (size_t i = 0; i < targets_count(blocks); i++)
        escapes |= target_at(blocks, i).has_escaped;
    return escapes ? format_string(arena, "a pointer from %s escapes to code that is not followed",
                                   describe_call(pool, call))
                   : add_releases(pool, blocks);
}

static const char *admit_target(Pool *pool, TargetObject target)
{
    map_set(pool->file->arena, &pool->objects, target.identity, pool);
    if (target.variable)
        return format_string(pool->file->arena, "it may point to the variable '%s'",
                             target.variable->name->text);
    return target.allocation ? add_call(pool, target.allocation)
                             : "it may point to memory whose allocation is not seen";
}

const char *pool_admit(Pool *pool, const Node *pointer)
{
    const Targets *targets = targets_of_pointer(pool->file->world, pointer);
    const char *why = targets ? NULL : "what it points to is not known";
    if (!why && !pool->calls.count && hides_release(pool->file->world))
        why = "another build may call free() where this one does not";
    /* The unknown object comes first, and the others have more to tell. */
    for (size_t i = targets_count(targets); !why && i > 0; i--)
        why = admit_target(pool, target_at(targets, i - 1));
    return why ? format_string(pool->file->arena, "'%s' cannot be followed on the device: %s",
                               print_excerpt(pool->file->unit, pointer), why)
               : NULL;
}

const Targets *pool_targets(const Pool *pool)
{
    const Targets *all = NULL;
    FOR_EACH(const Node *const, call, pool->calls) {
        const Targets *blocks = targets_of_pointer(pool->file->world, *call);
        if (blocks)
            all = all ? targets_joined(pool->file->arena, all, blocks) : blocks;
    }
    return all;
}

PoolSide pool_side(const Pool *pool, const Targets *targets)
{
    if (!targets)
        return POOL_EITHER;
    size_t inside = 0;
    for (size_t i = 0; i < targets_count(targets); i++)
        inside += map_get(&pool->objects, target_at(targets, i).identity) != NULL;
    return !inside ? POOL_OUTSIDE : inside == targets_count(targets) ? POOL_INSIDE : POOL_EITHER;
}
