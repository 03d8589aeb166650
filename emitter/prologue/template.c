#include "emitter/prologue/template.h"

#include "support/embedded.h"

#include <assert.h>
#include <string.h>

static bool is_template_named(const char *path, const char *name)
{
    if (!starts_with(path, "emitter/templates/"))
        return false;
    const char *file = strrchr(path, '/') + 1;
    return starts_with(file, name) && strcmp(file + strlen(name), ".c") == 0;
}

const char *template_text(const char *name)
{
    const EmbeddedFile *file = embedded_files;
    while (file->path && !is_template_named(file->path, name))
        file++;
    assert(file->path);
    return file->text;
}

void template_fill(Text *out, const char *template, const Hole *holes)
{
    for (const char *at = template; *at;) {
        const bool starts_word = at == template || !is_word_byte(at[-1]);
        const Hole *hole = holes;
        while (starts_word && hole->prefix &&
               (*at != *hole->prefix || !starts_with(at, hole->prefix)))
            hole++;
        if (starts_word && hole->prefix) {
            text_add(out, hole->filling);
            at += strlen(hole->prefix);
        } else {
            assert(!starts_word || *at != 'H' || !starts_with(at, "HOLE_"));
            text_add_char(out, *at++);
        }
    }
}
