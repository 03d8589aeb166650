#include "matcher/computation.h"

/* To have a kernel's file is what tells a kernel rule from one that only searches. */
static const Rule rules[COMPUTATION_END] = {
#define COMPUTATION(NAME, ID, TAGS, MESSAGE)                    \
    [COMPUTATION_##NAME] = {.id = (ID),                         \
                            .message = (MESSAGE),               \
                            .tags = (TAGS),                     \
                            .severity = "INFO",                 \
                            .metadata_json = "{}",              \
                            .path = "matcher/computations.def", \
                            .line = __LINE__,                   \
                            .column = 1,                        \
                            .kernel.file = ""},
#include "matcher/computations.def"
#undef COMPUTATION
};

const Rule *computation_rule(Computation computation)
{
    return &rules[computation];
}
