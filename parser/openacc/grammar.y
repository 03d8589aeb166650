/* grammar.y - The grammar of OpenACC's directives, from the word after "acc".
 *
 * No word is reserved: `copy(copy)` is fine. So words.c looks words up only outside parentheses,
 * and gives each clause the token for the shape of its operands (see clauses.def). An expression
 * is just balanced tokens here; operands.c hands those to the grammar of C.
 *
 * A location is a range of the directive's tokens. */

%require "3.6"
%define api.pure full
%define api.prefix {openacc_}
%define api.token.prefix {A_}
%define api.value.type union
%define api.location.type {TokenRange}
%define parse.error custom
%locations
%param { AccReader *r }
%expect 0

%code requires {
#include "parser/openacc/operands.h"
}

%code provides {
int openacc_lex(OPENACC_STYPE *value, TokenRange *tokens, AccReader *r);
}

%code {
#define YYLLOC_DEFAULT(whole, parts, count) \
    ((whole) = (TokenRange){(count) ? (parts)[1].begin : (parts)[0].end, (parts)[count].end})

/* An action that reports an error ends the parse. */
#define TRY(action) do { if (!(action)) YYABORT; } while (0)

/* With a custom report of syntax errors, bison calls this only when its stack is full. */
static void openacc_error(const TokenRange *tokens, AccReader *r, const char *message)
{
    (void)message;
    acc_error(r, tokens->begin, "its brackets are nested too deeply");
}
}

%token END 0 "the end of the line"
%token DIRECTIVE ROUTINE WAIT CACHE
%token FLAG VARIABLES REDUCTION VALUES MAYBE_VALUES QUEUES WORDS
%token NAME "a name" ARROW "->" OTHER "an expression"
%token MODIFIER /* with its colon, as `static:` is in `gang(static: 4)` */

%type <TokenRange> modifier bound

%%

directive
  : head clauses                            { (void)yynerrs; }
  ;

head
  : DIRECTIVE
  | ROUTINE
  | ROUTINE '(' NAME ')'                    { TRY(name_routine(r, @NAME)); }
  | WAIT queues
  | CACHE '(' data ')'
  ;

clauses
  : %empty
  | clauses clause
  | clauses ',' clause
  ;

clause
  : FLAG
  | VARIABLES '(' data ')'
  | REDUCTION '(' operator ':' variables ')'
  | VALUES '(' values ')'
  | MAYBE_VALUES
  | MAYBE_VALUES '(' values ')'
  | QUEUES queues
  | WORDS '(' words ')'
  ;

operator
  : word                                    { TRY(set_operator(r, @word)); }
  ;

words
  : word                                    { add_word(r, @word); }
  | words ',' word                          { add_word(r, @word); }
  ;

word: NAME | OTHER ;

queues
  : %empty
  | '(' values ')'
  | '(' value ':' values ')'                /* wait(devnum: 0 : queues: 1, 2) */
  ;

values: value | values ',' value ;

value
  : modifier expression                     { TRY(add_value(r, $modifier, @expression)); }
  ;

modifier
  : %empty                                  { $$ = @$; }
  | MODIFIER                                { $$ = @$; }
  ;

data
  : modifier variables                      { set_modifier(r, $modifier); }
  ;

variables: variable | variables ',' variable ;

variable
  : NAME                                    { TRY(add_variable(r, @NAME)); }
  | variable '.' NAME                       { TRY(add_member(r, STEP_DOT, @NAME)); }
  | variable "->" NAME                      { TRY(add_member(r, STEP_ARROW, @NAME)); }
  | variable '[' expression ']'             { TRY(add_element(r, @expression)); }
  | variable '[' bound[first] ':' bound[length] ']'
                                            { TRY(add_section(r, $first, $length)); }
  ;

bound
  : %empty                                  { $$ = @$; }
  | expression                              { $$ = @$; }
  ;

/* A comma or a colon ends it, unless that is within brackets or belongs to a `?`. */
expression: part | expression part ;

part
  : word | '.' | "->"
  | '(' inside ')'
  | '[' inside ']'
  | '?' inside ':'
  ;

inside: %empty | inside part | inside ',' ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, AccReader *r)
{
    yysymbol_kind_t expected[YYNTOKENS];
    const int count = yypcontext_expected_tokens(context, expected, YYNTOKENS);
    /* Of several, the one that would close what is open is the likeliest to be missing. */
    static const yysymbol_kind_t likeliest[] = {YYSYMBOL_YYEOF, YYSYMBOL_OTHER, YYSYMBOL_NAME};
    const char *wanted = count ? yysymbol_name(expected[0]) : "something else";
    for (size_t rank = COUNT_OF(likeliest); rank-- > 0;)
        for (int i = 0; i < count; i++)
            if (expected[i] == likeliest[rank])
                wanted = yysymbol_name(expected[i]);
    for (int i = 0; i < count; i++)
        if (is_one_of(yysymbol_name(expected[i]), "')' ']'"))
            wanted = yysymbol_name(expected[i]);
    acc_expected(r, yypcontext_location(context)->begin, wanted);
    return 0;
}
