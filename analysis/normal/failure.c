/* Keeps the reason why a nest has no normal form. */
#include "analysis/normal/normalizer.h"

#include "ast/print.h"

#include <stdarg.h>

void give_up(Normalizer *n, const char *format, ...)
{
    if (n->failed)
        return;
    Text reason = text_new(n->arena);
    if (n->notes->callee)
        text_format(&reason, "in '%s', ", n->notes->callee->symbol->name->text);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&reason, format, arguments);
    va_end(arguments);
    n->failed = true;
    n->reason = reason.bytes;
}

void blame(Normalizer *n, const Node *node)
{
    if (!n->failed || n->reason)
        return;
    recover(n);
    give_up(n, "'%s' cannot be put in terms of the indices and of what the nest leaves alone",
            excerpt(n, node));
}

void recover(Normalizer *n)
{
    n->failed = false;
    n->reason = NULL;
}

const char *excerpt(const Normalizer *n, const Node *node)
{
    return print_excerpt(current_file(n)->unit, node);
}
