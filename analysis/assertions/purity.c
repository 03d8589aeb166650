/* purity.c - Looks up `pure` assertions, which hold for a function in every file that calls it. */
#include "analysis/assertions/assertion.h"

#include "analysis/program/world.h"

/* Each file has a symbol of its own for an external function, but all share its name. */
static const void *key_of(const Symbol *function)
{
    return function->storage == STORAGE_EXTERNAL ? (const void *)function->name : function;
}

void assert_purity(Analysis *file, const Symbol *function, const Assertion *assertion)
{
    map_set(file->arena, &file->pure_functions, key_of(function), assertion);
}

const Assertion *purity_in_file(const Analysis *file, const Symbol *function)
{
    return map_get(&file->pure_functions, key_of(function));
}

const Assertion *purity_assertion(const World *world, const Symbol *function)
{
    FOR_EACH(Analysis *const, file, world->files) {
        const Assertion *assertion = purity_in_file(*file, function);
        if (assertion)
            return assertion;
    }
    return NULL;
}
