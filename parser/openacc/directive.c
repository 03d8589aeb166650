#include "parser/openacc/directive.h"

static const struct {
    const char *spelling;
    unsigned roles;
    AccReach reach;
} directives[] = {
#define DIRECTIVE(name, spelling, roles, reach) {spelling, roles, reach},
#include "parser/openacc/directives.def"
#undef DIRECTIVE
};

const char *acc_directive_name(AccDirectiveKind kind)
{
    return directives[kind].spelling;
}

AccReach acc_reach(AccDirectiveKind kind)
{
    return directives[kind].reach;
}

bool acc_is(const AccDirective *directive, unsigned roles)
{
    return (directives[directive->kind].roles & roles) != 0;
}

const AccClause *acc_clause(const AccDirective *directive, AccClauseKind kind)
{
    FOR_EACH(const AccClause, clause, directive->clauses)
        if (clause->kind == kind)
            return clause;
    return NULL;
}

const AccVariable *acc_listed(const AccDirective *directive, AccClauseKind kind,
                              const Symbol *symbol)
{
    FOR_EACH(const AccClause, clause, directive->clauses)
        FOR_EACH(const AccVariable, variable, clause->variables)
            if (clause->kind == kind && variable->symbol == symbol)
                return variable;
    return NULL;
}

static void dump_clause(Text *out, const AccClause *clause)
{
    Text operands = text_new(out->arena);
    FOR_EACH(const AccVariable, variable, clause->variables) {
        text_separate(&operands, ", ");
        text_add(&operands, variable->text);
    }
    FOR_EACH(const AccValue, value, clause->values) {
        text_separate(&operands, ", ");
        if (value->modifier)
            text_format(&operands, "%s: ", value->modifier);
        text_add(&operands, value->text);
    }
    text_add(&operands, join_strings(out->arena, &clause->words, ", "));
    text_format(out, " %s", clause->name);
    if (clause->modifier)
        text_format(out, "(%s: %s)", clause->modifier, operands.bytes);
    else if (operands.length)
        text_format(out, "(%s)", operands.bytes);
}

void dump_acc_directive(Text *out, const AccDirective *directive)
{
    text_format(out, "[%s]", acc_directive_name(directive->kind));
    if (directive->function)
        text_format(out, " %s", directive->function->name->text);
    FOR_EACH(const AccClause, clause, directive->clauses)
        dump_clause(out, clause);
}
