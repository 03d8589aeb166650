#include "emitter/prologue/prologue.h"

#include "emitter/prologue/guest.h"
#include "emitter/prologue/shield.h"
#include "emitter/text/lines.h"
#include "lexer/marks.h"
#include "support/embedded.h"

#include <ctype.h>
#include <string.h>

Prologue prologue_new(const Sites *sites)
{
    Arena *arena = sites->analysis->arena;
    return (Prologue){.unit = sites->analysis->unit,
                      .arena = arena,
                      .text = text_new(arena),
                      .requests = {.arena = arena},
                      .guests = sites->guests,
                      .appendix = text_new(arena),
                      .appended = {.arena = arena}};
}

static const char *upper_case(Arena *arena, const char *name)
{
    char *upper = format_string(arena, "%s", name);
    for (char *at = upper; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    return upper;
}

const char *unused_prefix(const Prologue *prologue, const char *wanted)
{
    const Names *names = &prologue->unit->context->names;
    const char *name = wanted;
    for (int attempt = 2; names_have_prefix(names, name) || names_find(&prologue->appended, name) ||
                          names_have_prefix(names, upper_case(prologue->arena, name));
         attempt++)
        name = format_string(prologue->arena, "%s_%d", wanted, attempt);
    return name;
}

/* Finds the name for a request. True if it is new, so that its definition must now be written. */
static bool is_new_request(Prologue *prologue, const char *request, const char *wanted,
                           const char **name)
{
    const Name *key = intern_string(&prologue->requests, request);
    *name = name_table_get(&prologue->names, key);
    if (*name)
        return false;
    *name = unused_prefix(prologue, wanted);
    name_table_set(prologue->arena, &prologue->names, key,
                   format_string(prologue->arena, "%s", *name));
    text_separate(&prologue->text, "\n");
    return true;
}

bool prologue_reserve(Prologue *prologue, const char *wanted, const char **name)
{
    return is_new_request(prologue, wanted, wanted, name);
}

static void add_builtin(Prologue *prologue, const char *name, const char *code)
{
    if (!prologue->style.header) {
        add_shielded(&prologue->text, prologue->unit, code, code);
        return;
    }
    const char *macro =
        format_string(prologue->arena, "%s_IS_WANTED", upper_case(prologue->arena, name));
    kernel_header_put(prologue->style.header, macro, code);
    add_shielded(&prologue->text, prologue->unit, code,
                 format_string(prologue->arena, "#define %s\n#include \"%s\"\n", macro,
                               prologue->style.header_name));
}

/* The long templates that hold nothing of the user's code are kernels in all but name. */
static bool is_general(const char *file)
{
    return is_one_of(file, "blocks copy cursors disjoint rehearsal tally");
}

const char *prologue_template(Prologue *prologue, const char *file, const char *wanted,
                              const Hole *holes)
{
    Arena *arena = prologue->arena;
    const char *name = NULL;
    if (!is_new_request(prologue, wanted, wanted, &name))
        return name;
    VEC(Hole) all = {0};
    VEC_PUSH(arena, all, (Hole){upper_case(arena, format_string(arena, "hole_%s", file)), name});
    for (; holes->prefix; holes++)
        VEC_PUSH(arena, all, *holes);
    VEC_PUSH(arena, all, (Hole){0});
    Text code = text_new(arena);
    template_fill(&code, template_text(file), all.items);
    /* Files that share a header may fill the holes differently, so each text has its own entry. */
    const unsigned digest = (unsigned)intern_string(&prologue->requests, code.bytes)->hash;
    if (is_general(file))
        add_builtin(prologue, format_string(arena, "%s_%08x", name, digest), code.bytes);
    else
        add_shielded(&prologue->text, prologue->unit, code.bytes, code.bytes);
    return name;
}

/* Weak, so that no one file has to be the one that defines it. */
const char *prologue_thread_pointer(Prologue *prologue, const char *wanted)
{
    const char *name = NULL;
    if (is_new_request(prologue, wanted, wanted, &name))
        text_format(&prologue->text,
                    "/* While it is set, this thread works on the copy that it points to. */\n"
                    "__attribute__((__weak__)) __thread void *%s;\n",
                    name);
    return name;
}

const char *prologue_apart_macro(Prologue *prologue)
{
    return prologue_template(prologue, "apart", "C2OMP_APART", (Hole[]){{0}});
}

/* A directive that is there already still holds, and an #undef again might undo a header's work. */
static const char *append_guest(Prologue *prologue, const Guest *guest)
{
    const char *prefix = map_get(&prologue->prefix_of_guest, guest);
    if (prefix)
        return prefix;
    prefix =
        format_string(prologue->arena, "%s_",
                      unused_prefix(prologue, format_string(prologue->arena, "c2omp_k%zu",
                                                            prologue->prefix_of_guest.count + 1)));
    map_set(prologue->arena, &prologue->prefix_of_guest, guest, prefix);
    text_add_char(&prologue->appendix, '\n');
    FOR_EACH(const char *const, directive, guest->directives)
        if (!names_find(&prologue->appended, *directive))
            text_format(&prologue->appendix, "%s\n",
                        intern_string(&prologue->appended, *directive)->text);
    write_guest(&prologue->appendix, guest, prefix);
    return prefix;
}

static const char *forward_to_guest(Prologue *prologue, const KernelFile *file,
                                    const Name *function, const char *element, const char *wanted)
{
    Arena *arena = prologue->arena;
    const char *callee = format_string(
        arena, "%s%s", append_guest(prologue, guest_of(prologue->guests, file, element)),
        function->text);
    const char *name = NULL;
    if (!is_new_request(prologue, callee, format_string(arena, "c2omp_kernel_%s", wanted), &name))
        return name;
    const KernelSignature *signature =
        kernel_signature(prologue->unit->context, file, function, element);
    intern_string(&prologue->appended, name);
    declare_forwarder(&prologue->text, signature, name);
    define_forwarder(&prologue->appendix, signature, name, callee);
    return name;
}

/* Gives the prefix that the names of the text got in the place of `prefix`. */
static const char *add_instance(Prologue *prologue, const char *text, const char *prefix,
                                const char *wanted, const char *element)
{
    Arena *arena = prologue->arena;
    const char *name = NULL;
    if (is_new_request(prologue, wanted, wanted, &name)) {
        Text code = text_new(arena);
        template_fill(&code, text,
                      (Hole[]){{KERNEL_HOLE, element},
                               {prefix, name},
                               {upper_case(arena, prefix), upper_case(arena, name)},
                               {0}});
        add_builtin(prologue, name, code.bytes);
    }
    return name;
}

const char *name_for_element(Arena *arena, const char *name, const char *element)
{
    char *instance = format_string(arena, "%s_%s", name, element);
    for (char *space = strchr(instance, ' '); space; space = strchr(space, ' '))
        *space = '_';
    return instance;
}

const char *prologue_library(Prologue *prologue, const char *file)
{
    return prologue_generic_library(prologue, file, "");
}

const char *prologue_generic_library(Prologue *prologue, const char *file, const char *element)
{
    Arena *arena = prologue->arena;
    const char *prefix = format_string(arena, "c2omp_%s", file);
    return add_instance(prologue, embedded_text(format_string(arena, "kernels/%s.c", file)), prefix,
                        *element ? name_for_element(arena, prefix, element) : prefix, element);
}

const char *prologue_local(const Prologue *prologue, const char *wanted)
{
    return unused_prefix(prologue, wanted);
}

static const char *instance_name(Arena *arena, const KernelFile *file, const char *name,
                                 const char *element)
{
    return file->is_generic ? name_for_element(arena, name, element) : name;
}

/* All names in kernels/gemm.c start with c2omp_gemm, and it may have several functions to call. */
static const char *builtin_prefix(Arena *arena, const KernelFile *file)
{
    const char *stem = strrchr(file->path, '/') + 1;
    return format_string(arena, "c2omp_%.*s", (int)strcspn(stem, "."), stem);
}

const char *prologue_kernel(Prologue *prologue, const CompiledRule *rule, const char *element)
{
    Arena *arena = prologue->arena;
    const KernelFile *file = rule->kernel_file;
    const Name *function = kernel_invocation(rule->call)->call.callee->name;
    if (!file->is_builtin)
        return forward_to_guest(prologue, file, function, element,
                                instance_name(arena, file, function->text, element));
    const char *prefix = builtin_prefix(arena, file);
    const char *text = file->text, *wanted = prefix;
    if (rule->rule->kernel.is_exact) { /* it gets an instance that rounds as the loops do */
        text = format_string(arena, "#define %s_EXACT\n%s", upper_case(arena, prefix), text);
        wanted = format_string(arena, "%s_exact", prefix);
    }
    const char *name =
        add_instance(prologue, text, prefix, instance_name(arena, file, wanted, element), element);
    return format_string(arena, "%s%s", name, function->text + strlen(prefix));
}

/* OpenMP's own min and max do not promise what the serial loop does with infinities and NaNs: clang
 * starts a maximum from -DBL_MAX. And its sums of long doubles would need -latomic. */
const char *prologue_reduction(Prologue *prologue, Reduction reduction, const Type *type)
{
    static const struct {
        const char *name, *combined, *identity;
    } declared[] = {
        [REDUCE_SUM] = {"c2omp_sum", "omp_out + omp_in", "0"},
        [REDUCE_PRODUCT] = {"c2omp_product", "omp_out * omp_in", "1"},
        [REDUCE_MIN] = {"c2omp_min", "omp_in < omp_out ? omp_in : omp_out", "__builtin_inff()"},
        [REDUCE_MAX] = {"c2omp_max", "omp_in > omp_out ? omp_in : omp_out", "-__builtin_inff()"},
        [REDUCE_FMIN] = {"c2omp_fmin",
                         "omp_in < omp_out || __builtin_isnan(omp_out) ? omp_in : omp_out",
                         "__builtin_nanf(\"\")"},
        [REDUCE_FMAX] = {"c2omp_fmax",
                         "omp_in > omp_out || __builtin_isnan(omp_out) ? omp_in : omp_out",
                         "__builtin_nanf(\"\")"},
    };
    if (type->kind != TYPE_FLOATING || (reduction < REDUCE_MIN && type_size(type) <= 8))
        return reduction_operator(reduction);
    const char *name = NULL;
    if (is_new_request(prologue, declared[reduction].name, declared[reduction].name, &name))
        text_format(&prologue->text,
                    "#pragma omp declare reduction(%s : float, double, long double : \\\n"
                    "    omp_out = %s) \\\n"
                    "    initializer(omp_priv = %s)\n",
                    name, declared[reduction].combined, declared[reduction].identity);
    return name;
}

static void add_conditions(Text *out, const StringVec *conditions, const char *separator)
{
    FOR_EACH(const char *const, condition, *conditions) {
        text_separate(out, separator);
        text_add(out, *condition);
    }
}

const char *prologue_settings(Prologue *prologue, const Settings *settings)
{
    Text condition = text_new(prologue->arena);
    if (settings->at_top.count) {
        Text early = text_new(prologue->arena);
        add_conditions(&early, &settings->at_top, " && \\\n    ");
        const char *name = NULL;
        if (is_new_request(prologue, early.bytes,
                           format_string(prologue->arena, "C2OMP_AS_ANALYSED_%d",
                                         prologue->settings_count + 1),
                           &name)) {
            prologue->settings_count++;
            text_format(&prologue->text,
                        "/* Some loops were proved parallel only for these settings. */\n#if "
                        "%s\n#define %s\n#endif\n",
                        early.bytes, name);
        }
        text_format(&condition, "defined(%s)", name);
    }
    add_conditions(&condition, &settings->here, " && ");
    return condition.length ? condition.bytes : NULL;
}

/* Just past the line on which a comment that opens `line` ends, if nothing else is on it. Comments
 * that a backslash or trigraph might continue are not worth the trouble. */
static const char *skip_comment_line(const char *line)
{
    if (starts_with(line, MARK_BEGIN))
        return NULL;
    const char *end = starts_with(line, "/*") ? strstr(line + 2, "*/") : NULL;
    if (end)
        end += 2 + strspn(end + 2, " \t");
    else if (starts_with(line, "//"))
        end = line + strcspn(line, "\r\n");
    if (!end || memchr(line, '\\', (size_t)(end - line)) || memchr(line, '?', (size_t)(end - line)))
        return NULL;
    return starts_with(end, "\r\n") ? end + 2 : *end == '\n' ? end + 1 : NULL;
}

/* Below the file's opening comments, which may be a licence or an editor's mode line. */
Position prologue_position(const Source *source)
{
    const Position top = source->line_starts.items[0];
    const char *const start = source_bytes(source, top), *end = start;
    for (const char *next = skip_comment_line(end); next; next = skip_comment_line(end))
        end = next;
    /* A comment right above code belongs to that code. */
    const bool is_apart = (*end && strchr("#\r\n", *end)) || starts_with(end, MARK_BEGIN);
    return is_apart ? top + (Position)(end - start) : top;
}

static void insert_lines(const Prologue *prologue, Position position, const char *lines,
                         Edits *edits)
{
    const char *newline = source_newline(prologue->unit->input->source, position);
    Text out = text_new(prologue->arena);
    for (const char *at = lines; *at; at++) {
        if (*at == '\n')
            text_add(&out, newline);
        else
            text_add_char(&out, *at);
    }
    VEC_PUSH(prologue->arena, *edits, (Edit){{position, position}, out.bytes, out.length});
}

void prologue_emit(const Prologue *prologue, Edits *edits)
{
    if (!prologue->text.length)
        return;
    const Preprocessed *input = prologue->unit->input;
    const Position top = prologue_position(input->source);
    Text block = text_new(prologue->arena);
    text_format(&block, MARK_BEGIN "\n%s" MARK_END "\n", prologue->text.bytes);
    if (input->observes_lines)
        text_format(&block, "#line %u\n", presumed_line(input, top));
    insert_lines(prologue, top, block.bytes, edits);
}

/* What a kernel file offers and no rule calls has become static, and so unused. */
void prologue_emit_appendix(const Prologue *prologue, Edits *edits)
{
    const Source *source = prologue->unit->input->source;
    if (!prologue->appendix.length)
        return;
    const bool ends_line = strchr("\r\n", source->bytes[source->size - 1]) != NULL;
    insert_lines(prologue, source->base + source->size,
                 format_string(prologue->arena,
                               "%s\n" MARK_BEGIN "\n"
                               "#pragma GCC diagnostic push\n"
                               "#pragma GCC diagnostic ignored \"-Wunused-function\"\n"
                               "#pragma GCC diagnostic ignored \"-Wunused-variable\"\n"
                               "%s#pragma GCC diagnostic pop\n" MARK_END "\n",
                               ends_line ? "" : "\n", prologue->appendix.bytes),
                 edits);
}
