#include "driver/build/cc/versions.h"

#include "driver/build/quoting.h"
#include "emitter/openacc/unfold.h"

#include <string.h>

const BuildSource *translation_of(const Versions *versions, const Argument *argument)
{
    for (size_t i = 0; i < versions->count; i++)
        if (versions->sources[i].argument == argument &&
            versions->sources[i].fate == FATE_TRANSLATED)
            return &versions->sources[i];
    return NULL;
}

static bool is_dropped(const Versions *versions, const Argument *argument)
{
    return versions->takes_over_openacc && starts_with(argument->name, "-fopenacc");
}

/* Other warning flags stay: -Wno-... may be what lets old C compile at all. */
static bool makes_errors(const Argument *argument)
{
    return starts_with(argument->name, "-Werror") || ends_with(argument->name, "-pedantic-errors");
}

static void add_words(const Versions *versions, const char *text, StringVec *words)
{
    split_words(versions->arena, text, QUOTED_FOR_SHELL, words);
}

StringVec words_for_translations(const Versions *versions)
{
    Arena *arena = versions->arena;
    StringVec words = {0};
    add_words(versions, "-fopenmp -w", &words);
    FOR_EACH(const Argument, argument, versions->invocation->arguments) {
        const BuildSource *source = translation_of(versions, argument);
        if (source && strcmp(argument->name, "-") != 0)
            VEC_PUSH(arena, words, source->shadow.path);
        else if (argument->role != ROLE_DEPENDENCIES && !makes_errors(argument) &&
                 !is_dropped(versions, argument))
            argument_spell(arena, argument, &words);
    }
    for (size_t i = 0; i < versions->count; i++)
        if (versions->sources[i].fate == FATE_TRANSLATED)
            shadow_hide(arena, &versions->sources[i].shadow, versions->invocation,
                        versions->clang_version, &words);
    return words;
}

StringVec words_without_openacc(const Versions *versions)
{
    Arena *arena = versions->arena;
    /* clang has neither the header nor its routines. Ours must not become a dependency. */
    const bool lends_header = versions->clang_version && versions->openacc_folder;
    StringVec words = {0};
    add_words(versions, "-fopenmp -D_OPENACC=" OPENACC_VERSION, &words);
    FOR_EACH(const Argument, each, versions->invocation->arguments) {
        Argument argument = *each;
        if (lends_header && strcmp(argument.name, "-MD") == 0)
            argument.name = "-MMD";
        if (!is_dropped(versions, &argument))
            argument_spell(arena, &argument, &words);
    }
    if (versions->openacc_folder) /* only a directive may name a variable */
        add_words(versions,
                  "-Wno-unknown-pragmas -Wno-unused-variable -Wno-unused-parameter "
                  "-Wno-unused-but-set-variable",
                  &words);
    if (lends_header) {
        add_words(versions, "-idirafter", &words);
        VEC_PUSH(arena, words, versions->openacc_folder);
    }
    if (versions->openacc_folder && versions->invocation->stage == STAGE_LINK)
        add_words(versions, "-Wl,--unresolved-symbols=ignore-all", &words);
    return words;
}
