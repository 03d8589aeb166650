#include "parser/openacc/rules.h"

#include <string.h>

typedef uint64_t ClauseSet;
#define HAS(name) ((ClauseSet)1 << ACC_##name)

static const ClauseSet LEVELS = HAS(GANG) | HAS(WORKER) | HAS(VECTOR);

/* These may be given again for another type of device. */
static const ClauseSet PER_DEVICE = HAS(ASYNC) | HAS(WAIT) | HAS(NUM_GANGS) | HAS(NUM_WORKERS) |
                                    HAS(VECTOR_LENGTH) | HAS(GANG) | HAS(WORKER) | HAS(VECTOR) |
                                    HAS(SEQ) | HAS(AUTO) | HAS(INDEPENDENT) | HAS(COLLAPSE) |
                                    HAS(TILE) | HAS(BIND) | HAS(DEVICE_TYPE);

PRINTF_LIKE(3, 4)
static bool refuse(Context *context, const AccClause *clause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = vformat_string(context->arena, format, arguments);
    va_end(arguments);
    diag_error(&context->diags, clause->span, "OpenACC clause '%s': %s", clause->name, message);
    return false;
}

/* The clauses that cannot stand beside this one. */
static ClauseSet rivals_of(const AccDirective *directive, const AccClause *clause)
{
    const ClauseSet own = (ClauseSet)1 << clause->kind;
    const ClauseSet orders = HAS(SEQ) | HAS(AUTO) | HAS(INDEPENDENT),
                    forms = HAS(READ) | HAS(WRITE) | HAS(UPDATE) | HAS(CAPTURE);
    if (clause->variables.count || own & (HAS(WAIT) | HAS(DEVICE_TYPE)))
        return 0;
    if (own & LEVELS)
        return HAS(SEQ) | (acc_is(directive, ON_ROUTINE) ? LEVELS : own);
    if (own & orders)
        return orders | (clause->kind == ACC_SEQ ? LEVELS : 0);
    return own & forms ? forms : own;
}

static bool check_values(Context *context, const AccDirective *directive, const AccClause *clause)
{
    const size_t most = clause->kind == ACC_TILE || clause->kind == ACC_WAIT ? SIZE_MAX
                        : clause->kind == ACC_GANG                           ? 2
                                                                             : 1;
    if (clause->values.count > most)
        return refuse(context, clause, "it has too many operands");
    if (clause->values.count && acc_is(directive, ON_ROUTINE))
        return refuse(context, clause, "it takes no operand on 'routine'");
    const bool counts = clause->kind >= ACC_NUM_GANGS && clause->kind <= ACC_TILE;
    FOR_EACH(const AccValue, value, clause->values) {
        if (clause->kind == ACC_COLLAPSE && !value->is_constant)
            return refuse(context, clause, "'%s' is not a constant", value->text);
        if (counts && value->is_constant && value->value < 1)
            return refuse(context, clause, "'%s' is not positive", value->text);
    }
    return true;
}

static bool check_reduction(Context *context, const AccClause *clause, const AccVariable *variable)
{
    const Type *number = variable->type;
    while (number->kind == TYPE_ARRAY)
        number = number->base;
    const bool fits = is_one_of(clause->modifier, "& | ^") ? type_is_integer(number)
                      : is_one_of(clause->modifier, "max min")
                          ? type_is_real(number)
                          : type_is_real(number) || number->kind == TYPE_COMPLEX;
    return fits || number->kind == TYPE_UNKNOWN || number->kind == TYPE_RECORD ||
           refuse(context, clause, "'%s' does not apply to the type of '%s'", clause->modifier,
                  variable->text);
}

static bool check_variable(Context *context, const AccClause *clause, const AccVariable *variable)
{
    const TypeKind kind = variable->type->kind;
    if (clause->kind == ACC_REDUCTION)
        return check_reduction(context, clause, variable);
    const bool wants_pointer =
        clause->kind == ACC_DEVICEPTR || clause->kind == ACC_ATTACH || clause->kind == ACC_DETACH;
    return !wants_pointer || kind == TYPE_POINTER || kind == TYPE_UNKNOWN ||
           refuse(context, clause, "'%s' is not a pointer", variable->text);
}

static bool check_operands(Context *context, const AccDirective *directive, const AccClause *clause)
{
    if (clause->kind == ACC_DEFAULT &&
        (clause->words.count > 1 || !is_one_of(clause->words.items[0], "none present")))
        return refuse(context, clause, "it takes 'none' or 'present'");
    FOR_EACH(const AccVariable, variable, clause->variables)
        if (!check_variable(context, clause, variable))
            return false;
    return check_values(context, directive, clause);
}

/* What the directive is of no use without; NULL if it has that. */
static const char *missing_clause(const AccDirective *directive)
{
    bool has_variables = false;
    FOR_EACH(const AccClause, clause, directive->clauses)
        has_variables |= clause->variables.count > 0;
    if (acc_is(directive, ON_MOVE | ON_HOST_DATA | ON_DECLARE) && !has_variables)
        return "a clause that names data";
    if (acc_is(directive, ON_SET) &&
        directive->clauses.count == (acc_clause(directive, ACC_IF) != NULL))
        return "'default_async', 'device_num' or 'device_type'";
    return NULL;
}

bool check_clauses(Context *context, const AccDirective *directive)
{
    /* Clauses after a `device_type` are a list of their own, but for `init` and the like. */
    const AccClause *first = directive->clauses.items;
    const bool has_lists = !acc_is(directive, ON_INIT | ON_SET);
    FOR_EACH(const AccClause, clause, directive->clauses) {
        if (has_lists && clause->kind == ACC_DEVICE_TYPE)
            first = clause;
        if (has_lists && first->kind == ACC_DEVICE_TYPE && !(PER_DEVICE >> clause->kind & 1))
            return refuse(context, clause, "it cannot follow 'device_type'");
        const ClauseSet rivals = rivals_of(directive, clause);
        for (const AccClause *earlier = first; rivals && earlier < clause; earlier++)
            if (rivals >> earlier->kind & 1)
                return earlier->kind == clause->kind
                           ? refuse(context, clause, "it is given twice")
                           : refuse(context, clause, "it cannot go with '%s'", earlier->name);
        if (!check_operands(context, directive, clause))
            return false;
    }
    const char *missing = missing_clause(directive);
    if (missing)
        diag_error(&context->diags, directive->span, "OpenACC directive '%s': it needs %s",
                   acc_directive_name(directive->kind), missing);
    return !missing;
}
