/* template.h - Fills in the holes of a C file that was embedded at build time. */
#ifndef EMITTER_PROLOGUE_TEMPLATE_H
#define EMITTER_PROLOGUE_TEMPLATE_H

#include "support/text.h"

/* Stands for the beginning of identifiers: "c2omp_gemm" also renames c2omp_gemm_pack. */
typedef struct {
    const char *prefix, *filling;
} Hole;

/* The text of NAME.c, in whichever folder of emitter/templates it lies. There must be one. */
const char *template_text(const char *name);

/* `holes` ends with a zeroed one. An identifier that begins with HOLE_ must be filled. */
void template_fill(Text *out, const char *template, const Hole *holes);

#endif
