#include "driver/trial/progress.h"

#include <stdio.h>
#include <unistd.h>

void flush_messages(Diagnostics *diags, bool *is_shown)
{
    fputs(*is_shown ? "\r\033[K" : "", stderr);
    *is_shown = false;
    fwrite(diags->text.bytes, 1, diags->text.length, stderr);
    text_truncate(&diags->text, 0);
}

void show_progress(Diagnostics *diags, bool *is_shown, const char *news)
{
    flush_messages(diags, is_shown);
    *is_shown = isatty(STDERR_FILENO);
    fprintf(stderr, "%s%s", news, *is_shown ? "" : "\n");
}
