#include "emitter/prologue/kernel_header.h"

#include "lexer/marks.h"
#include "support/system/file.h"

#include <string.h>

#define TITLE "/* Kernels for the files that c2omp translated. Later runs add to them. */"

enum { MAX_HEADER_BYTES = 1 << 26 };

static bool read_header(const char *path, Text *text)
{
    return file_identity(text->arena, path) && file_read(path, MAX_HEADER_BYTES, text) == 0 &&
           starts_with(text->bytes, TITLE);
}

bool is_kernel_header(Arena *arena, const char *path)
{
    Text text = text_new(arena);
    return read_header(path, &text);
}

bool is_other_than_kernel_header(Arena *arena, const char *path)
{
    Text text = text_new(arena);
    return file_identity(arena, path) && (file_read(path, MAX_HEADER_BYTES, &text) != 0 ||
                                          (text.length && !starts_with(text.bytes, TITLE)));
}

KernelHeader *kernel_header_open(Arena *arena, const char *path)
{
    KernelHeader *header = ARENA_NEW(arena, KernelHeader);
    header->text = text_new(arena);
    if (!read_header(path, &header->text)) {
        text_truncate(&header->text, 0);
        text_add(&header->text, TITLE "\n");
    }
    return header;
}

void kernel_header_put(KernelHeader *header, const char *macro, const char *code)
{
    Arena *arena = header->text.arena;
    const char *old = header->text.bytes, *old_end = old + header->text.length;
    const char *opening = format_string(arena, "\n#ifdef %s\n", macro),
               *closing = format_string(arena, "#endif /* %s */\n", macro);
    const char *begin = strstr(old, opening), *end = begin ? strstr(begin, closing) : NULL;

    Text text = text_new(arena);
    text_add_bytes(&text, old, (size_t)((end ? begin : old_end) - old));
    text_format(&text, "%s#undef %s\n" MARK_BEGIN "\n%s" MARK_END "\n%s%s", opening, macro, code,
                closing, end ? end + strlen(closing) : "");
    *header = (KernelHeader){text, true};
}
