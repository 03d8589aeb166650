#include "parser/resolve/traits.h"

#include "ast/fold.h"

#include <string.h>

enum { LARGEST_REQUEST = 1 << 28 }; /* as in gcc */

static int64_t requested_bytes(const Node *operand)
{
    int64_t bytes;
    if (operand && operand->kind == NODE_TYPE_NAME)
        return type_alignment(operand->type);
    const bool is_known = operand && fold_integer(operand, &bytes);
    return is_known && bytes >= 0 && bytes <= LARGEST_REQUEST ? bytes : UNKNOWN_SIZE;
}

static void raise_alignment(Traits *traits, int64_t bytes)
{
    int64_t *alignment = &traits->placement.alignment;
    if (*alignment != UNKNOWN_SIZE && (bytes == UNKNOWN_SIZE || bytes > *alignment))
        *alignment = bytes;
}

void add_alignment(Traits *traits, const Node *operand)
{
    raise_alignment(traits, requested_bytes(operand));
}

/* The tokens inside the parentheses of `word(...)`. */
static TokenRange arguments_of(const Node *node)
{
    return (TokenRange){node->tokens.begin + 2, node->tokens.end - 1};
}

/* In `alias("target")` and `asm("target")`, the target gains a name as well. */
static void add_other_name(Resolver *r, Traits *traits, const Node *node)
{
    traits->has_other_name = true;
    Text target = text_new(r->arena);
    const TokenRange arguments = arguments_of(node);
    for (TokenIndex at = arguments.begin; at < arguments.end; at++) {
        const Token *token = &r->unit->input->tokens.items[at];
        if (token->kind == TOKEN_STRING)
            text_add_bytes(&target, token->text->text + 1, token->text->length - 2);
    }
    if (target.length > 0)
        VEC_PUSH(r->arena, r->aliased,
                 intern(&r->unit->context->names, target.bytes, target.length));
}

static const char *mode_of(Resolver *r, const Node *attribute)
{
    const TokenRange arguments = arguments_of(attribute);
    if (arguments.begin >= arguments.end)
        return "";
    const Token *token = &r->unit->input->tokens.items[arguments.begin];
    if (token->kind != TOKEN_NAME)
        return "";
    const Name *name = token->text;
    const bool is_wrapped = name->length > 4 && starts_with(name->text, "__");
    return is_wrapped ? arena_string(r->arena, name->text + 2, name->length - 4) : name->text;
}

static void add_attribute(Resolver *r, Traits *traits, const Node *attribute)
{
    const Name *name = attribute->name;
    const TokenRange arguments = arguments_of(attribute);
    if (name_is(name, "aligned") && arguments.begin >= arguments.end)
        raise_alignment(traits, _Alignof(max_align_t));
    else if (name_is(name, "aligned"))
        add_alignment(traits, attribute->attribute.argument);
    else if (name_is(name, "packed"))
        traits->placement.is_packed = true;
    else if (name_is(name, "vector_size"))
        traits->vector_size = requested_bytes(attribute->attribute.argument);
    else if (name_is(name, "ext_vector_type"))
        traits->vector_size = UNKNOWN_SIZE;
    else if (name_is(name, "mode"))
        traits->mode = mode_of(r, attribute);
    else if (name_is(name, "may_alias"))
        traits->may_alias = true;
    else if (name_is(name, "cleanup"))
        traits->has_cleanup = true;
    else if (is_one_of(name->text, "ms_struct copy")) /* layouts that we do not follow */
        raise_alignment(traits, UNKNOWN_SIZE);
    else if (is_one_of(name->text, "alias weak weakref ifunc"))
        add_other_name(r, traits, attribute);
}

void add_traits(Resolver *r, Traits *traits, Node *node)
{
    if (!node)
        return;
    resolve_children(r, node);
    if (node->kind == NODE_ASM_LABEL)
        add_other_name(r, traits, node);
    else
        FOR_EACH_ITEM(attribute, node->attributes.items)
            add_attribute(r, traits, attribute);
}

static const Type *type_in_mode(const Type *type, const char *mode)
{
    static const struct {
        const char *modes;
        int64_t size;
    } integers[] = {{"QI byte", 1}, {"HI", 2},  {"SI", 4},
                    {"DI", 8},      {"TI", 16}, {"word pointer unwind_word", sizeof(void *)}};
    static const struct {
        const char *real, *complex;
        BasicType type;
    } reals[] = {{"HF", "HC", BASIC_FLOAT16},
                 {"SF", "SC", BASIC_FLOAT},
                 {"DF", "DC", BASIC_DOUBLE},
                 {"XF", "XC", BASIC_LONG_DOUBLE},
                 {"TF", "TC", BASIC_FLOAT128}};
    for (size_t i = 0; i < COUNT_OF(integers); i++)
        if (type->kind == TYPE_INTEGER && is_one_of(mode, integers[i].modes))
            return type_integer_of_size(integers[i].size, type->is_unsigned);
    for (size_t i = 0; i < COUNT_OF(reals); i++) {
        if (strcmp(mode, reals[i].real) == 0)
            return type_basic(reals[i].type);
        if (strcmp(mode, reals[i].complex) == 0)
            return type_complex(type_basic(reals[i].type));
    }
    return type_unknown();
}

const Type *apply_traits(Resolver *r, const Traits *traits, const Type *type)
{
    if (traits->mode)
        type = type_qualified(r->arena, type_in_mode(type, traits->mode), type->qualifiers);
    if (traits->vector_size)
        type = type_vector(r->arena, type, traits->vector_size);
    return type_qualified(r->arena, type, traits->may_alias ? QUALIFIER_MAY_ALIAS : 0);
}
