#include "driver/options/compiler_flags.h"

#include "support/text.h"
#include "support/vec.h"

#include <limits.h>

static const char harmless_words[] = "-c -w -pipe -pthread -pedantic -pedantic-errors -pg -static "
                                     "-shared -rdynamic -pie -no-pie -MD -MMD -MP";
static const char words_with_value[] = "-l -L -MF -MT -MQ -Xlinker --param";
static const char *const harmless_prefixes[] = {"-O", "-g", "-W", "-f", "-m", "-l", "-L"};

static bool changes_types(const char *word)
{
    const char *other_char =
        CHAR_MIN < 0 ? "-funsigned-char -fno-signed-char" : "-fsigned-char -fno-unsigned-char";
    const char *other_word_size = sizeof(void *) == 8 ? "-m16 -m32 -mx32" : "-m16 -m64";
    return is_one_of(word, other_char) || is_one_of(word, other_word_size) ||
           is_one_of(word, "-fshort-enums -fshort-wchar -fsingle-precision-constant") ||
           starts_with(word, "-fpack-struct");
}

FlagKind compiler_flag_kind(const char *word)
{
    if (changes_types(word))
        return FLAG_CHANGES_TYPES;
    if (is_one_of(word, words_with_value))
        return FLAG_HARMLESS_WITH_VALUE;
    for (size_t i = 0; i < COUNT_OF(harmless_prefixes); i++)
        if (starts_with(word, harmless_prefixes[i]))
            return FLAG_HARMLESS;
    return is_one_of(word, harmless_words) ? FLAG_HARMLESS : FLAG_UNKNOWN;
}
