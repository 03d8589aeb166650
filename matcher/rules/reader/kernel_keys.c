#include "matcher/rules/reader/kernel_keys.h"

static RuleText read_subject(Context *context, const YamlNode *node, const char *what)
{
    field_metavariable(context, node, what);
    return field_placed_text(context, node, what);
}

static void read_disjoint(Context *context, const YamlNode *list, Requirement *requirement)
{
    static const char each[] = "each item of 'disjoint'";
    if (list->items.count != 2) {
        refuse_node(context, list, "'disjoint' must be a list of two metavariables: [$A, $B]");
        return;
    }
    requirement->subject = read_subject(context, list->items.items[0], each);
    requirement->other = field_metavariable(context, list->items.items[1], each);
}

static const char *read_type_names(Context *context, const YamlNode *list, size_t first,
                                   const char *what)
{
    Text names = text_new(context->arena);
    for (size_t i = first; i < list->items.count; i++) {
        text_separate(&names, ",");
        text_add(&names, field_text(context, list->items.items[i], what));
    }
    return names.bytes;
}

static void read_type(Context *context, const YamlNode *list, Requirement *requirement)
{
    if (list->items.count < 2) {
        refuse_node(context, list,
                    "'type' must be a list of a metavariable and its types: [$X, double, float]");
        return;
    }
    requirement->subject = read_subject(context, list->items.items[0], "the first item of 'type'");
    requirement->other = read_type_names(context, list, 1, "each item of 'type'");
}

static Requirement read_requirement(Context *context, const YamlNode *node)
{
    Text keys = text_new(context->arena);
    for (int kind = REQUIRE_TYPE; kind <= REQUIRE_HOLDS; kind++) {
        text_separate(&keys, " ");
        text_add(&keys, requirement_key((RequirementKind)kind));
    }
    Requirement requirement = {.kind = REQUIRE_TYPE};
    const YamlPair *pair = sole_pair(context, node, "each item of 'requires'", keys.bytes);
    if (!pair)
        return requirement;
    while (!name_is(pair->name, requirement_key(requirement.kind)))
        requirement.kind++;
    const char *what = format_string(context->arena, "'%s'", pair->name->text);
    switch (requirement.kind) {
    case REQUIRE_TYPE:
        read_type(context, pair->value, &requirement);
        break;
    case REQUIRE_DISJOINT:
        read_disjoint(context, pair->value, &requirement);
        break;
    case REQUIRE_HOLDS:
        requirement.subject = field_placed_text(context, pair->value, what);
        break;
    default:
        requirement.subject = read_subject(context, pair->value, what);
        break;
    }
    return requirement;
}

static void read_requirements(Context *context, const YamlNode *list, RuleKernel *kernel)
{
    if (!expect_list(context, list, "'requires'"))
        return;
    Requirement *requirements = ARENA_ARRAY(context->arena, Requirement, list->items.count);
    for (size_t i = 0; i < list->items.count; i++)
        requirements[i] = read_requirement(context, list->items.items[i]);
    kernel->requirements = requirements;
    kernel->requirement_count = list->items.count;
}

RuleKernel read_kernel(Context *context, const YamlNode *node)
{
    RuleKernel kernel = {0};
    if (!expect_mapping(context, node, "'kernel'") ||
        !allow_keys(context, node, "file types call least-count requires exact in-place propose"))
        return kernel;
    kernel.file = field_text(context, required_value(context, node, "file"), "'file'");
    if (expect_items(context, yaml_value(node, "types"), "'types'"))
        kernel.types =
            read_type_names(context, yaml_value(node, "types"), 0, "each item of 'types'");
    kernel.call = field_placed_text(context, required_value(context, node, "call"), "'call'");
    kernel.least_count = field_count(context, yaml_value(node, "least-count"), "'least-count'");
    read_requirements(context, yaml_value(node, "requires"), &kernel);
    kernel.is_exact = field_flag(context, yaml_value(node, "exact"), "'exact'");
    kernel.is_in_place = field_flag(context, yaml_value(node, "in-place"), "'in-place'");
    kernel.is_unproved = field_flag(context, yaml_value(node, "propose"), "'propose'");
    return kernel;
}
