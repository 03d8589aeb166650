#include "emitter/kernel/blas.h"

#include "emitter/prologue/helpers.h"

#include <string.h>

static const char *routine_for(const char *element)
{
    return strcmp(element, "double") == 0  ? "cblas_dgemm"
           : strcmp(element, "float") == 0 ? "cblas_sgemm"
                                           : NULL;
}

const char *blas_or_kernel(Prologue *prologue, const KernelCall *call, const char *kernel)
{
    const CompiledRule *rule = call->match->rule;
    /* A rule that calls the kernel exact relies on its order of terms. */
    const bool is_gemm = rule->kernel_file->is_builtin && !rule->rule->kernel.is_exact &&
                         name_is(kernel_invocation(rule->call)->call.callee->name, "c2omp_gemm");
    const char *routine =
        prologue->style.calls_blas && is_gemm ? routine_for(call->hole_type) : NULL;
    if (!routine)
        return kernel;
    Arena *arena = prologue->arena;
    return prologue_template(prologue, "cblas", format_string(arena, "c2omp_%s", routine),
                             (Hole[]){{KERNEL_HOLE, call->hole_type},
                                      {"HOLE_KERNEL", kernel},
                                      {"HOLE_SYMBOL", format_string(arena, "\"%s\"", routine)},
                                      {"HOLE_ALONE", helper_alone(prologue)},
                                      {0}});
}

const char *find_own_blas(const Unit *unit)
{
    FOR_EACH_ITEM(item, unit->root->unit.items)
        if (item->kind == NODE_FUNCTION && item->symbol &&
            is_one_of(item->symbol->name->text, "cblas_dgemm cblas_sgemm dgemm_ sgemm_"))
            return item->symbol->name->text;
    return NULL;
}
