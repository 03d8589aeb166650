#include "emitter/writers.h"

#include "emitter/kernel/call.h"
#include "emitter/kernel/delay.h"
#include "emitter/kernel/paths.h"
#include "emitter/lockstep/solver.h"
#include "emitter/nest/recipe.h"
#include "emitter/pairs/pairs.h"
#include "emitter/prologue/helpers.h"
#include "emitter/sampling/sampler.h"

static void kernel_checks(StringVec *checks, const Replacement *it)
{
    add_kernel_checks(checks, it->prologue, it->option->kernel);
}

static void kernel_code(Lines *lines, const Replacement *it)
{
    write_kernel_call(lines, it->prologue, it->option->kernel);
}

static void recipe_checks(StringVec *checks, const Replacement *it)
{
    add_recipe_checks(checks, it->prologue, it->option->recipe);
}

static void recipe_code(Lines *lines, const Replacement *it)
{
    const Choice *choice = it->choice;
    const bool uses_threads = it->option->recipe->uses_threads && !is_nested(choice);
    const bool tests_team = uses_threads && choice->surroundings->may_be_in_team;
    write_recipe(lines, it->prologue, it->option->recipe, uses_threads, choice->covered_by,
                 tests_team ? write_alone_test(it->prologue) : NULL);
}

static void sampler_checks(StringVec *checks, const Replacement *it)
{
    add_sampler_checks(checks, it->prologue, it->option->sampler);
}

static void sampler_code(Lines *lines, const Replacement *it)
{
    (void)it;
    lines_add(lines, "/* That call has made the trials. */");
}

static void paths_checks(StringVec *checks, const Replacement *it)
{
    add_paths_checks(checks, it->prologue, it->option->paths);
}

static void paths_code(Lines *lines, const Replacement *it)
{
    write_paths(lines, it->prologue, it->site, it->option->paths);
}

static void delay_code(Lines *lines, const Replacement *it)
{
    write_delayed_steps(lines, it->prologue, it->site, it->option->delay);
}

static void pairs_checks(StringVec *checks, const Replacement *it)
{
    add_pairs_checks(checks, it->prologue, it->option->pairs);
}

static void pairs_code(Lines *lines, const Replacement *it)
{
    write_pairs(lines, it->prologue, it->site, it->option->pairs);
}

static void lockstep_checks(StringVec *checks, const Replacement *it)
{
    add_solver_checks(checks, it->prologue, it->option->lockstep);
}

static void lockstep_code(Lines *lines, const Replacement *it)
{
    write_solver_call(lines, it->prologue, it->site, it->option->lockstep);
}

static const OptionWriter writers[] = {
    [OPTION_KERNEL] = {kernel_checks, kernel_code},
    [OPTION_RESTRUCTURED] = {recipe_checks, recipe_code},
    [OPTION_SAMPLER] = {sampler_checks, sampler_code},
    [OPTION_PATHS] = {paths_checks, paths_code},
    [OPTION_DELAY] = {NULL, delay_code},
    [OPTION_PAIRS] = {pairs_checks, pairs_code},
    [OPTION_LOCKSTEP] = {lockstep_checks, lockstep_code},
};

const OptionWriter *writer_of(const Option *option)
{
    const size_t row = option->kind;
    return row < COUNT_OF(writers) && writers[row].write ? &writers[row] : NULL;
}
