#include "analysis/linked/marks.h"

const Record *declared_record(const Node *declaration)
{
    FOR_EACH_ITEM(declarator, declaration->declaration.declarators)
        if (!declarator->symbol || declarator->symbol->kind != SYMBOL_TYPEDEF)
            return NULL;
    FOR_EACH_ITEM(specifier, declaration->declaration.specifiers)
        if (specifier->kind == NODE_RECORD && specifier->type->kind == TYPE_RECORD)
            return specifier->type->record;
    return NULL;
}

void mark_node_type(const Record *record)
{
    ((Record *)record)->is_node = true;
}

bool holds_node_pointer(const Type *type)
{
    type = innermost_element(type);
    if (type->kind == TYPE_RECORD)
        FOR_EACH(Field *const, field, type->record->fields)
            if (holds_node_pointer((*field)->type))
                return true;
    return is_node_pointer(type);
}
