#include "matcher/rules/yaml/as_json.h"

#include "support/formats/json.h"

#include <string.h>

/* False if there is no digit. */
static bool skip_digits(const char **at)
{
    const size_t count = strspn(*at, "0123456789");
    *at += count;
    return count != 0;
}

static bool is_json_number(const char *at)
{
    at += *at == '-';
    if (*at == '0')
        at++;
    else if (!skip_digits(&at))
        return false;
    if (*at == '.') {
        at++;
        if (!skip_digits(&at))
            return false;
    }
    if (*at != 'e' && *at != 'E')
        return !*at;
    at += 1 + (at[1] == '+' || at[1] == '-');
    return skip_digits(&at) && !*at;
}

/* NULL for a string. */
static const char *bare_value(const YamlNode *node)
{
    if (node->style != STYLE_PLAIN || (node->tag && ends_with(node->tag, ":str")))
        return NULL;
    if (!node->length || is_one_of(node->text, "~ null Null NULL"))
        return "null";
    if (is_one_of(node->text, "true True TRUE"))
        return "true";
    if (is_one_of(node->text, "false False FALSE"))
        return "false";
    return is_json_number(node->text) ? node->text : NULL;
}

void yaml_add_json(Text *out, const YamlNode *node)
{
    if (node->shape == SHAPE_TEXT) {
        if (bare_value(node))
            text_add(out, bare_value(node));
        else
            json_add_bytes(out, node->text, node->length);
        return;
    }
    text_add_char(out, node->shape == SHAPE_LIST ? '[' : '{');
    for (size_t i = 0; i < node->items.count; i++) {
        text_add(out, i ? ", " : "");
        yaml_add_json(out, node->items.items[i]);
    }
    for (size_t i = 0; i < node->pairs.count; i++) {
        const YamlPair *pair = &node->pairs.items[i];
        text_add(out, i ? ", " : "");
        json_add_bytes(out, pair->name->text, pair->name->length);
        text_add(out, ": ");
        yaml_add_json(out, pair->value);
    }
    text_add_char(out, node->shape == SHAPE_LIST ? ']' : '}');
}
