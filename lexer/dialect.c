#include "lexer/dialect.h"

#include "support/text.h"
#include "support/vec.h"

#include <string.h>

static const struct {
    const char *short_years, *iso_years;
} years[] = {
    [STANDARD_C89] = {"89 90", "1990 199409"}, [STANDARD_C99] = {"99 9x", "1999 199x"},
    [STANDARD_C11] = {"11 1x", "2011"},        [STANDARD_C17] = {"17 18", "2017 2018"},
    [STANDARD_C23] = {"23 2x", "2024"},
};

bool dialect_from_name(const char *name, Dialect *dialect)
{
    const bool is_gnu = starts_with(name, "gnu"), is_iso = starts_with(name, "iso9899:");
    const char *prefix = is_gnu ? "gnu" : is_iso ? "iso9899:" : "c";
    if (!starts_with(name, prefix) || strchr(name, ' '))
        return false;
    for (size_t i = 0; i < COUNT_OF(years); i++) {
        if (is_one_of(name + strlen(prefix), is_iso ? years[i].iso_years : years[i].short_years)) {
            *dialect = (Dialect){(Standard)i, is_gnu};
            return true;
        }
    }
    return false;
}
