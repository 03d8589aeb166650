#include "analysis/program/libc.h"

#include "analysis/library.h"

#include <string.h>

static const char headers[] =
    "aio.h alloca.h assert.h byteswap.h complex.h ctype.h dirent.h endian.h err.h errno.h fcntl.h "
    "fenv.h getopt.h inttypes.h libgen.h locale.h malloc.h math.h memory.h omp.h poll.h pthread.h "
    "sched.h semaphore.h setjmp.h signal.h stdatomic.h stdio.h stdlib.h string.h strings.h "
    "termios.h tgmath.h threads.h time.h uchar.h unistd.h wchar.h wctype.h";

static const char math_families[] =
    "acos asin atan atan2 cbrt ceil cos cosh erf erfc exp exp2 fabs floor fmax fmin fmod hypot "
    "ldexp log log10 log2 pow round sin sinh sqrt tan tanh";

static const struct {
    LibcRole role;
    const char *names;
} roles[] = {
    {LIBC_HARMLESS,
     "free puts fputs putchar putc fputc perror fflush fclose fopen open close remove feof ferror "
     "fgetc getc getchar fseek ftell rewind strlen strnlen strcmp strncmp strcasecmp strncasecmp "
     "strspn strcspn memcmp atoi atol atoll atof abs labs abort exit getenv assert __assert_fail "
     "__assert_rtn __assert time clock gettimeofday clock_gettime getrusage times bzero frexp "
     "frexpf modf modff sincos sincosf rand srand random srandom drand48 srand48 rand_r erand48 "
     "nrand48 prefetch object_size dynamic_object_size constant_p va_end madvise omp_get_wtime "
     "omp_get_thread_num omp_get_num_threads omp_get_max_threads omp_in_parallel"},
    {LIBC_PRINTS, "printf fprintf sprintf snprintf"},
    {LIBC_SCANS, "scanf fscanf sscanf"},
    {LIBC_WRITES, "fwrite write"},
    {LIBC_READS, "fread read"},
    {LIBC_FINDS, "memset strchr strrchr strstr strpbrk memchr strcpy strncpy strcat strncat fgets "
                 "assume_aligned"},
    {LIBC_COPIES, "memcpy memmove"},
    {LIBC_PARSES, "strtol strtoul strtoll strtoull strtod strtof strtold"},
    {LIBC_SORTS, "qsort"},
    {LIBC_ALLOCATES, "malloc calloc aligned_alloc memalign valloc alloca strdup strndup"},
    {LIBC_REALLOCATES, "realloc reallocarray"},
    {LIBC_HANDS_OUT, "posix_memalign"},
};

static const char BUILTIN_PREFIX[] = "__builtin_";

LibcRole libc_role(const Name *function)
{
    const char *name = function->text;
    if (starts_with(name, BUILTIN_PREFIX))
        name += strlen(BUILTIN_PREFIX);
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        if (is_one_of(name, roles[i].names))
            return roles[i].role;
    return is_in_family(name, math_families) ? LIBC_HARMLESS : LIBC_OTHER;
}

bool is_in_libc_header(const Unit *unit, const Node *node)
{
    const Position position = unit->input->tokens.items[node->tokens.begin].span.begin;
    const Source *source = source_at(&unit->context->sources, position);
    if (!source || !source->is_system)
        return false;
    const char *slash = strrchr(source->path, '/');
    return is_one_of(slash ? slash + 1 : source->path, headers) || strstr(source->path, "/bits/") ||
           strstr(source->path, "/sys/") || ends_with(source->path, "intrin.h");
}

bool is_libc_name(const Name *name)
{
    return starts_with(name->text, BUILTIN_PREFIX) || starts_with(name->text, "__atomic_") ||
           starts_with(name->text, "__sync_") || starts_with(name->text, "omp_") ||
           libc_role(name) != LIBC_OTHER;
}
