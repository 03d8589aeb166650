#include "emitter/text/template.h"

#include <assert.h>
#include <string.h>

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
