#include "tests/fuzz/disk.h"

#include <errno.h>
#include <string.h>

#define HEADING_START "\n==> "
#define HEADING_END " <==\n"

typedef struct {
    const char *name, *bytes;
    size_t size;
} File;

/* A global, since the functions that we stand in for take no disk. */
static struct {
    Arena *arena;
    VEC(File) files;
} disk;

/* With no headers the analysis would leave most inputs alone, and with the real ones it would
 * spend its time on them. */
static const char library_headers[] = "assert.h math.h stdio.h stdlib.h string.h";
static const char library[] =
    "#pragma once\n"
    "#define NULL ((void *)0)\n"
    "#define assert(condition) ((condition) ? (void)0 : abort())\n"
    "typedef __SIZE_TYPE__ size_t;\n"
    "extern struct stream *stdout, *stderr;\n"
    "int printf(const char *, ...), fprintf(struct stream *, const char *, ...),\n"
    "    puts(const char *), fputs(const char *, struct stream *), atoi(const char *), abs(int),\n"
    "    rand(void);\n"
    "void *malloc(size_t), *calloc(size_t, size_t), free(void *), exit(int), abort(void),\n"
    "    *memset(void *, int, size_t), *memcpy(void *, const void *, size_t);\n"
    "double sqrt(double), fabs(double), sin(double), cos(double), exp(double), log(double),\n"
    "    pow(double, double), fmin(double, double), fmax(double, double);\n";

/* Gives `end` if the word is not there. */
static const char *find(const char *at, const char *end, const char *word)
{
    const size_t length = strlen(word);
    for (; (at = memchr(at, word[0], (size_t)(end - at))); at++)
        if ((size_t)(end - at) >= length && memcmp(at, word, length) == 0)
            return at;
    return end;
}

size_t disk_first_file_size(const char *input, size_t size)
{
    const size_t before = (size_t)(find(input, input + size, HEADING_START) - input);
    return before < size ? before + 1 : size; /* the line end is the file's */
}

void disk_add(const char *name, const char *bytes, size_t size)
{
    VEC_PUSH(disk.arena, disk.files, (File){name, bytes, size});
}

void disk_load(Arena *arena, const char *first_name, const char *input, size_t size)
{
    memset(&disk, 0, sizeof disk);
    disk.arena = arena;
    const char *const end = input + size;
    for (const char *name = first_name;;) {
        const size_t length = disk_first_file_size(input, (size_t)(end - input));
        disk_add(name, input, length);
        if (input + length == end)
            return;
        const char *name_start = input + length - 1 + strlen(HEADING_START),
                   *name_end = find(name_start, end, HEADING_END);
        if (name_end == end)
            return;
        name = arena_string(arena, name_start, (size_t)(name_end - name_start));
        input = name_end + strlen(HEADING_END);
    }
}

static const File *file_named(const char *path)
{
    static const File library_file = {"/library.h", library, sizeof library - 1};
    for (size_t i = disk.files.count; i-- > 0;)
        if (strcmp(disk.files.items[i].name, path) == 0)
            return &disk.files.items[i];
    const bool is_library = path[0] == '/' && is_one_of(strrchr(path, '/') + 1, library_headers);
    return is_library ? &library_file : NULL;
}

/* The linker chooses these names. NOLINTBEGIN(bugprone-reserved-identifier) */

int __wrap_file_read(const char *path, size_t limit, Text *content)
{
    const File *file = path ? file_named(path) : NULL;
    if (!file)
        return ENOENT;
    text_add_bytes(content, file->bytes, file->size);
    return content->length > limit ? EFBIG : 0;
}

const char *__wrap_file_identity(Arena *arena, const char *path)
{
    const File *file = file_named(path);
    return file ? format_string(arena, "disk:%s", file->name) : NULL;
}

/* NOLINTEND(bugprone-reserved-identifier) */
