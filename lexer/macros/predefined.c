#include "lexer/macros/predefined.h"

#include "support/embedded.h"

#include <string.h>

/* The clock is stopped so that a run can be repeated. The output is built with OpenMP, so the
 * user's directives under #ifdef _OPENMP must be seen. */
static const char common_macros[] = "#define __DATE__ \"Jan  1 1970\"\n"
                                    "#define __TIME__ \"00:00:00\"\n"
                                    "#define __TIMESTAMP__ \"Thu Jan  1 00:00:00 1970\"\n"
                                    "#define __STDC_EMBED_NOT_FOUND__ 0\n"
                                    "#define __STDC_EMBED_FOUND__ 1\n"
                                    "#define __STDC_EMBED_EMPTY__ 2\n"
                                    "#ifndef _OPENMP\n"
                                    "#define _OPENMP 201511\n"
                                    "#endif\n"
                                    "#ifdef __clang__\n" /* its headers use these unguarded */
                                    "#define __building_module(name) 0\n"
                                    "#define __has_warning(name) 0\n"
                                    "#define __is_identifier(name) 1\n"
                                    "#define __builtin_bit_cast(type, value) (((union { \\\n"
                                    "    __typeof__(value) __from; type __to; }){value}).__to)\n"
                                    "#endif\n";

static const char older_gcc_macros[] = "#if !defined __clang__ && __GNUC__ < 14\n"
                                       "#undef __has_feature\n"
                                       "#undef __has_extension\n"
                                       "#endif\n";

static const char c89_macros[] = "#undef __STDC_VERSION__\n"
                                 "#undef __GNUC_STDC_INLINE__\n"
                                 "#define __GNUC_GNU_INLINE__ 1\n";

static const char strict_macros[] = "#define __STRICT_ANSI__ 1\n"
                                    "#undef linux\n"
                                    "#undef unix\n"
                                    "#undef i386\n";

Text predefined_macros(Arena *arena, const PreprocessOptions *options)
{
    static const char *const versions[] = {[STANDARD_C99] = "199901L",
                                           [STANDARD_C11] = "201112L",
                                           [STANDARD_C17] = "201710L",
                                           [STANDARD_C23] = "202311L"};
    const Dialect dialect = options->dialect;
    const char *host_macros =
        options->compiler_macros ? options->compiler_macros : embedded_text("host/predefined.h");
    Text text = text_new(arena);
    text_format(&text, "%s\n%s", host_macros ? host_macros : "", common_macros);
    if (options->compiler_macros) {
        text_add(&text, older_gcc_macros);
        return text;
    }
    if (dialect.standard == STANDARD_C89)
        text_add(&text, c89_macros);
    else
        text_format(&text, "#define __STDC_VERSION__ %s\n", versions[dialect.standard]);
    if (!dialect.is_gnu)
        text_add(&text, strict_macros);
    return text;
}

/* As in gcc, an option ends at a line end. The empty comment keeps a final backslash from joining
 * the next option to this one. */
static void add_macro_option(Text *text, const MacroOption *option)
{
    const int length = (int)strcspn(option->text, "\r\n");
    const int name_length = (int)strcspn(option->text, "=\r\n");
    text_format(text, "#%s %.*s", option->undefines ? "undef" : "define", name_length,
                option->text);
    if (name_length < length)
        text_format(text, " %.*s", length - name_length - 1, option->text + name_length + 1);
    else if (!option->undefines)
        text_add(text, " 1");
    text_add(text, length && option->text[length - 1] == '\\' ? "/**/\n" : "\n");
}

Text command_line_directives(Arena *arena, const PreprocessOptions *options)
{
    Text text = text_new(arena);
    FOR_EACH(const MacroOption, option, options->macros)
        add_macro_option(&text, option);
    text_add(&text, include_directives(arena, &options->macro_files).bytes);
    return text;
}

Text include_directives(Arena *arena, const StringVec *paths)
{
    Text text = text_new(arena);
    FOR_EACH(const char *const, path, *paths)
        text_format(&text, "#include \"%s\"\n", *path);
    return text;
}
