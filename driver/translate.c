#include "driver/translate.h"

#include "ast/print.h"
#include "driver/output.h"
#include "driver/passes.h"

ExitStatus translate(Program *program)
{
    Context *context = program->context;
    const Options *options = &program->options;
    const char *name = options->product == PRODUCT_DUMP           ? options->dumped_pass
                       : options->product == PRODUCT_PREPROCESSED ? "tokens"
                       : options->product == PRODUCT_PRETTY       ? "ast"
                                                                  : "types";
    const Pass *last = pass_named(&context->diags, name);
    if (!last)
        return STATUS_BAD_USAGE;
    const Source *source = context_read(context, options->input, (Span){0});
    VEC_PUSH(context->arena, program->translations,
             (Translation){.program = program, .source = source});
    if (!source || !passes_run(program, last))
        return STATUS_FAILURE;

    const Translation *file = program->translations.items;
    Text product = text_new(context->arena);
    if (options->product == PRODUCT_DUMP)
        last->dump(&product, file);
    else if (options->product == PRODUCT_PREPROCESSED)
        preprocessed_print(&product, context, file->input);
    else if (options->product == PRODUCT_PRETTY)
        print_pretty(&product, file->unit, file->unit->root);
    else
        text_add_bytes(&product, source->bytes, source->size);
    Outputs outputs = {0};
    VEC_PUSH(context->arena, outputs, (Output){options->output, &product});
    return outputs_deliver(context, &outputs) ? STATUS_SUCCESS : STATUS_FAILURE;
}
