/* as_json.h - A YAML tree as JSON. */
#ifndef MATCHER_YAML_AS_JSON_H
#define MATCHER_YAML_AS_JSON_H

#include "matcher/rules/yaml/tree.h"

/* Unquoted text that spells a number, a truth value or null becomes one. */
void yaml_add_json(Text *out, const YamlNode *node);

#endif
