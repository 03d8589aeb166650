#include "emitter/openacc/device/device.h"

void lower_for_device(Lowering *lowering)
{
    FOR_EACH(AccConstruct *const, each, lowering->constructs->all)
        acc_refuse(lowering->analysis, *each, "it is not supported with --target=gpu");
}
