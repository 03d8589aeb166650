#include "support/context.h"

#include "support/limits.h"
#include "support/system/file.h"

#include <errno.h>
#include <string.h>

Context *context_new(Arena *arena)
{
    Context *context = ARENA_NEW(arena, Context);
    context->arena = context->names.arena = context->sources.arena = arena;
    context->diags = (Diagnostics){.sources = &context->sources, .text = text_new(arena)};
    return context;
}

Context *context_branch(const Context *parent, Arena *arena)
{
    Context *context = context_new(arena);
    const Names *names = &parent->names;
    context->names =
        (Names){arena, arena_copy(arena, names->slots, names->capacity * sizeof *names->slots),
                names->count, names->capacity};
    FOR_EACH(Source *const, source, parent->sources.files)
        VEC_PUSH(arena, context->sources.files, *source);
    return context;
}

Source *context_read(Context *context, const char *path, Span blame)
{
    const char *shown = path ? path : "<stdin>";
    Text content = text_new(context->arena);
    const int error = file_read(path, MAX_FILE_BYTES, &content);
    if (error == EFBIG)
        diag_error(&context->diags, blame, "'%s' is larger than the limit of %d MiB", shown,
                   MAX_FILE_BYTES >> 20);
    else if (error)
        diag_error(&context->diags, blame, "cannot read '%s': %s", shown, strerror(error));
    else if (sources_size(&context->sources) + content.length > MAX_TOTAL_BYTES)
        diag_error(&context->diags, blame, "the files read pass the limit of %d MiB in all",
                   MAX_TOTAL_BYTES >> 20);
    else
        return source_add(&context->sources, shown, content.bytes, content.length);
    return NULL;
}
