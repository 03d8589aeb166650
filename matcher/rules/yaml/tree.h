/* tree.h - A YAML file as a tree, with its aliases and merge keys resolved.
 * This is the only module that uses libyaml. An alias shares the node of its anchor; the tree is
 * kept small and low enough that a walk need not care. */
#ifndef MATCHER_YAML_TREE_H
#define MATCHER_YAML_TREE_H

#include "support/context.h"

typedef enum { SHAPE_TEXT, SHAPE_LIST, SHAPE_MAPPING } YamlShape;

typedef enum { STYLE_PLAIN, STYLE_SINGLE_QUOTED, STYLE_DOUBLE_QUOTED, STYLE_BLOCK } YamlStyle;

typedef struct YamlNode YamlNode;

typedef struct {
    const Name *name;
    const YamlNode *key, *value;
} YamlPair;

struct YamlNode {
    YamlShape shape;
    const Source *source;
    Span span;
    size_t weight, height; /* as if every alias were written out */

    const char *text; /* "" unless it is text */
    size_t length;    /* the text may hold a NUL */
    YamlStyle style;
    bool has_anchor, is_aliased; /* &name */
    const char *tag;             /* !name, or NULL */

    VEC(const YamlNode *) items;

    VEC(YamlPair) pairs;          /* no two have one name */
    const YamlNode *repeated_key; /* the first that was given again, and so left out */
};

typedef VEC(YamlNode *) YamlNodes;

typedef struct {
    YamlNodes documents;
    /* The rest tells of a failure. */
    const char *problem, *note;
    Position problem_at, note_at;
    YamlNodes open; /* the lists and mappings around the problem, as far as they were read */
} YamlFile;

YamlFile yaml_read(Context *context, const Source *source);

/* NULL if `mapping` is NULL, or has no such key. */
const YamlNode *yaml_value(const YamlNode *mapping, const char *key);

/* Is there nothing at all, as after a lone `key:`? */
bool yaml_is_blank(const YamlNode *node);

#endif
