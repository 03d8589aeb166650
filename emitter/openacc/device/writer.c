#include "emitter/openacc/device/writer.h"

const char *new_local(DeviceWriter *writer, const char *purpose)
{
    return prologue_local(&writer->lowering->prologue,
                          format_string(writer->arena, "c2omp_%s_%d", purpose, ++writer->locals));
}

void add_line(const DeviceWriter *writer, StringVec *lines, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = vformat_string(writer->arena, format, arguments);
    va_end(arguments);
    VEC_PUSH(writer->arena, *lines, line);
}

/* Each item is a word of its own, so that a long list can be broken. */
void add_clause(const DeviceWriter *writer, StringVec *words, const char *clause,
                const StringVec *items)
{
    for (size_t i = 0; i < items->count; i++)
        add_line(writer, words, "%s%s%s", i ? "" : clause, items->items[i],
                 i + 1 < items->count ? "," : ")");
}

const char *pragma_text(const DeviceWriter *writer, const StringVec *words)
{
    Lines lines = {text_new(writer->arena), writer->lowering->unit, "\n", "", "    ", .depth = 0};
    lines_list(&lines, "#pragma omp ", words, "", "");
    return lines.text.bytes + 1;
}

void wrap_in_block(DeviceWriter *writer, const AccConstruct *construct, const Node *statement,
                   const Preamble *preamble)
{
    if (!preamble->declarations.count && !preamble->statements.count)
        return;
    Text opening = text_new(writer->arena);
    text_add(&opening, "{");
    FOR_EACH(const char *const, line, preamble->declarations)
        text_format(&opening, "\n%s", *line);
    FOR_EACH(const char *const, line, preamble->statements)
        text_format(&opening, "\n%s", *line);
    wrap_statement(writer->lowering, construct, statement, opening.bytes, "}");
}
