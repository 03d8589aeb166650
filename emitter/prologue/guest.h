/* guest.h - Writes a user's kernel file, for the end of the output.
 * The program calls it through a small function with plain types, which can be declared at the top
 * of the file, where the kernel's own types and headers are not known. */
#ifndef EMITTER_PROLOGUE_GUEST_H
#define EMITTER_PROLOGUE_GUEST_H

#include "transform/guest/guest.h"

/* All that the file defines gets the prefix. */
void write_guest(Text *out, const Guest *guest, const char *prefix);

void declare_forwarder(Text *out, const KernelSignature *signature, const char *name);
void define_forwarder(Text *out, const KernelSignature *signature, const char *name,
                      const char *callee);

#endif
