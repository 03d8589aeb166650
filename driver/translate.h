/* translate.h - The command that translates files, from its options to its output. */
#ifndef DRIVER_TRANSLATE_H
#define DRIVER_TRANSLATE_H

#include "driver/program.h"

/* Messages, and the remarks of --explain, are left in the context's diagnostics. */
ExitStatus translate(Program *program);

/* Its two halves. The first writes nothing, and reads --plan unless the program has a plan. */
ExitStatus translate_in_memory(Program *program);
bool deliver_translation(const Program *program);

/* After the first half: does the translation differ from the file? */
bool is_changed(const Translation *file);

/* Adds the remarks of --explain to the diagnostics. */
void explain_translation(const Program *program);

#endif
