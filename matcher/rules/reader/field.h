/* field.h - The value of one key in a rule file, checked for its type.
 * The readers take NULL for an absent node, and give an empty result for that and after an error.
 * Only a rule's first error is shown, so their callers can go on as if there were none.
 * `what` names the value in a message: "'id'". */
#ifndef MATCHER_READER_FIELD_H
#define MATCHER_READER_FIELD_H

#include "matcher/rules/rule.h"
#include "matcher/rules/yaml/tree.h"

void refuse_node(Context *context, const YamlNode *node, const char *format, ...) PRINTF_LIKE(3, 4);

/* False if the node is absent, too. */
bool expect_list(Context *context, const YamlNode *node, const char *what);
bool expect_mapping(Context *context, const YamlNode *node, const char *what);

/* A list with at least one item. */
bool expect_items(Context *context, const YamlNode *node, const char *what);

/* Refuses a key that is repeated, or is not among the space-separated `keys`. False if it does. */
bool allow_keys(Context *context, const YamlNode *mapping, const char *keys);

/* The only pair in a mapping, such as an item of `patterns`; its key must be one of `keys`. */
const YamlPair *sole_pair(Context *context, const YamlNode *node, const char *what,
                          const char *keys);

const YamlNode *required_value(Context *context, const YamlNode *mapping, const char *key);

/* This one may be "", if that is written with quotes. */
const char *field_any_text(Context *context, const YamlNode *node, const char *what);

const char *field_text(Context *context, const YamlNode *node, const char *what);
RuleText field_placed_text(Context *context, const YamlNode *node, const char *what);
const char *field_word(Context *context, const YamlNode *node, const char *what);
const char *field_metavariable(Context *context, const YamlNode *node, const char *what);
bool field_flag(Context *context, const YamlNode *node, const char *what);
int field_count(Context *context, const YamlNode *node, const char *what);

/* One of the space-separated `choices`. */
const char *field_choice(Context *context, const YamlNode *node, const char *what,
                         const char *choices);

/* The items of a list, separated by spaces. */
const char *field_words(Context *context, const YamlNode *list, const char *what);

bool is_single_word(const char *text);

/* Warns if YAML may have taken the end of unquoted code for a comment. */
void check_code_end(Context *context, const YamlNode *node, const char *what);

#endif
