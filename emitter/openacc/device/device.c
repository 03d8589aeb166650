#include "emitter/openacc/device/device.h"

#include "analysis/openacc/atomic.h"
#include "emitter/openacc/device/writer.h"
#include "emitter/openacc/routines.h"

static const char *code_in_place(DeviceWriter *writer, const AccConstruct *construct)
{
    const AccDirective *directive = construct->directive;
    if (acc_is(directive, ON_ROUTINE))
        return write_routine(writer, construct);
    if (!acc_is(directive, ON_DECLARE))
        return construct->statement ? NULL : write_executable(writer, construct);
    if (!construct->function)
        return write_global_declare(writer, construct);
    /* Code that runs on the device has its locals there already. */
    return construct->compute || map_get(&writer->device_functions, construct->function)
               ? NULL
               : write_local_declare(writer, construct);
}

/* A lock keeps out only those that take it, so all of a launch's do or none. */
static void write_atomic(DeviceWriter *writer, const AccConstruct *construct)
{
    const AccAtomic atomic = read_atomic(construct);
    bool takes_lock = atomic.needs_lock;
    for (const Node *node = construct->statement; node; node = node->parent)
        takes_lock |= map_get(&writer->locking, node) != NULL;
    wrap_statement(writer->lowering, construct, construct->statement,
                   takes_lock ? "#pragma omp critical(c2omp_atomic)"
                              : format_string(writer->arena, "#pragma omp atomic %s", atomic.form),
                   "");
}

void lower_for_device(Lowering *lowering)
{
    DeviceWriter writer = {lowering, lowering->arena, lowering->constructs,
                           .library = acc_library_prefix(&lowering->prologue)};
    if (!find_device_globals(&writer))
        return;
    warn_of_lost_copies(&writer);
    const Node *planned = NULL; /* the latest function with loops outside any compute construct */
    FOR_EACH(AccConstruct *const, each, lowering->constructs->all) {
        const AccConstruct *construct = *each;
        const AccDirective *directive = construct->directive;
        replace_directive(lowering, construct, code_in_place(&writer, construct));
        if (acc_is(directive, ON_COMPUTE))
            write_compute(&writer, construct);
        else if (acc_is(directive, ON_DATA))
            write_data_construct(&writer, construct);
        else if (acc_is(directive, ON_HOST_DATA))
            write_host_data(&writer, construct);
        else if (acc_is(directive, ON_ATOMIC))
            write_atomic(&writer, construct);
        else if (acc_is(directive, ON_LOOP) && !construct->compute &&
                 construct->function != planned)
            write_function_loops(&writer, planned = construct->function);
    }
}
