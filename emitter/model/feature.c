#include "emitter/model/feature.h"

static const struct {
    const char *name;
    enum { LEVEL, TALLY } kind;
} table[] = {
#define FEATURE(id, name, kind) {name, kind},
#include "emitter/model/features.def"
#undef FEATURE
};

const char *feature_name(Feature feature)
{
    return table[feature].name;
}

bool feature_is_tally(Feature feature)
{
    return table[feature].kind == TALLY;
}
