/* kernel_keys.h - Reads the `kernel` of a rule. */
#ifndef MATCHER_READER_KERNEL_KEYS_H
#define MATCHER_READER_KERNEL_KEYS_H

#include "matcher/rules/reader/field.h"

/* Zeroed if the node is NULL. */
RuleKernel read_kernel(Context *context, const YamlNode *node);

#endif
