/* disk.h - A disk in memory, so that no input can make c2omp read a real file.
 * One input holds several files. The first needs no heading:
 *     #include "sizes.h"
 *     ==> sizes.h <==
 *     #define N 8
 * The linker's --wrap sends the calls of file_read() and file_identity() here. */
#ifndef TESTS_FUZZ_DISK_H
#define TESTS_FUZZ_DISK_H

#include "support/text.h"

/* Replaces all files by those of `input`. The disk lasts as long as the arena and the input. */
void disk_load(Arena *arena, const char *first_name, const char *input, size_t size);

/* Hides any older file of that name. */
void disk_add(const char *name, const char *bytes, size_t size);

size_t disk_first_file_size(const char *input, size_t size);

#endif
