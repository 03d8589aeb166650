/* model_file.h - A learned model as text. docs/model.md describes the format. */
#ifndef DRIVER_CALIBRATE_MODEL_FILE_H
#define DRIVER_CALIBRATE_MODEL_FILE_H

#include "emitter/model/model.h"
#include "support/context.h"

enum { MAX_MODEL_THREADS = 4096 };

/* NULL after an error. */
const Model *model_file_read(Context *context, const char *path);
const Model *model_file_parse(Context *context, const Source *source);

/* `remarks` are lines that become comments. */
void model_file_write(Text *out, const Model *model, const char *remarks);

/* Adds the last line, with the checksum of all that the text holds. */
void model_file_seal(Text *out);

/* Does the file hold something, but not a model of any version? */
bool is_other_than_model(Arena *arena, const char *path);

#endif
