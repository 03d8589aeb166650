/* parse.y - The grammar of C, from C89 to C23, with GNU extensions and patterns.
 *
 * `T * x;` is a declaration or a product, depending on what T is at that very point. So each
 * identifier arrives as two tokens: NAME, then TYPE or VARIABLE. Bison may peek at the first while
 * a scope is still to be closed, but asks for the second only when it has caught up (Jourdan and
 * Pottier, "A simple, possibly correct LR parser for C11"). adapter.c makes the tokens.
 *
 * A location is a range of tokens, and leads to whatever a constructor needs to know of them.
 * Pragmas may stand anywhere, so the grammar never sees them; build.c picks them up. */

%require "3.6"
%define api.pure full
%define api.prefix {grammar_}
%define api.token.prefix {T_}
%define api.value.type union
%define api.location.type {TokenRange}
%define parse.error custom
%locations
%param { Parser *p }
%expect 0

%code requires {
#include "parser/build.h"
}

%code provides {
int grammar_lex(GRAMMAR_STYPE *value, TokenRange *tokens, Parser *p);
}

%code {
#include "parser/loose/items.h"
#include "parser/syntax_error.h"
#include "support/limits.h"
#include "support/system/heap.h"

#include <stdlib.h>

/* Else bison would report a lack of memory as it does a stack that is too deep. */
#define YYMALLOC(size) heap_checked(malloc(size))
#define YYMAXDEPTH (8 * MAX_TREE_HEIGHT)
#define YYLLOC_DEFAULT(whole, parts, count) ((whole) = range_of_rule(parts, count))

#define MAKE(kind, range, ...) build(p, NODE_##kind, range, (Kids){{__VA_ARGS__}})
/* The same, with the operator, keyword or name of the token at `key`. */
#define KEYED(kind, range, key, ...) with_token(p, MAKE(kind, range, __VA_ARGS__), key)
#define KEYWORD(token) build_keyword(p, token)

/* `parts[0]` is what precedes the rule. */
static TokenRange range_of_rule(const TokenRange *parts, int count)
{
    int first = 1;
    while (first <= count && parts[first].begin == parts[first].end)
        first++;
    return (TokenRange){first <= count ? parts[first].begin : parts[0].end, parts[count].end};
}

/* With a custom report of syntax errors, bison calls this only when its stack is full. */
static void grammar_error(const TokenRange *tokens, Parser *p, const char *message)
{
    (void)message;
    refuse_nesting(p, tokens->begin);
}
}

/* The first token says what is to be parsed. */
%token START_EXTERNAL START_EXPRESSION START_ITEM START_STATEMENTS START_TYPE START_BRACES
%token START_INITIALIZERS START_MEMBERS START_PARAMETERS
%token END 0

%token NAME TYPE VARIABLE NUMBER CHARACTER STRING
%token ARROW "->" INCREMENT "++" DECREMENT "--" SHIFT_LEFT "<<" SHIFT_RIGHT ">>"
%token LESS_EQUAL "<=" GREATER_EQUAL ">=" EQUAL "==" NOT_EQUAL "!=" AND "&&" OR "||"
%token ELLIPSIS "..." COMPOUND_ASSIGN

/* Keywords that behave alike share a token: see keywords.def. */
%token BASIC_TYPE BITINT AUTO_TYPE RECORD ENUM TYPEOF ATOMIC_OF QUALIFIER STORAGE ALIGNAS
%token IF ELSE SWITCH CASE DEFAULT WHILE DO FOR BREAK CONTINUE RETURN GOTO ASM LABEL STATIC_ASSERT
%token SIZEOF GENERIC CHOOSE_EXPR EXTENSION COMPLEX_PART VA_ARG CONVERT_VECTOR OFFSETOF
%token TYPES_COMPATIBLE HAS_ATTRIBUTE

/* Tokens that the adapter tells apart by their neighbours. */
%token <Node *> ATTRIBUTES           /* a whole run of them */
%token <Node *> GROUP_ATTRIBUTES     /* after the ( that groups a declarator */
%token <Node *> STATEMENT_ATTRIBUTES /* before a statement or label */
%token ENUM_COLON                    /* before an underlying type */
%token NO_SPECIFIERS                 /* before `main() {...}` */

/* Tokens of patterns, and of files whose macros are not expanded: see loose/notes.h. */
%token ANY_EXPRESSION ANY_STATEMENTS /* ... */
%token DEEP_OPEN DEEP_CLOSE          /* <... and ...> */
%token TYPED_NAME                    /* the $X of (char *$X) */
%token LOOP_BODY                     /* between for_each(p, list) and its statement */
%token NEW DELETE                    /* stray C++ */
%token <Node *> OPERAND DIRECTIVE    /* these two have been read already */

/* These belong to the nearest construct that can take them. */
%precedence SHORTER
%precedence ELSE ATTRIBUTES

%left "||"
%left "&&"
%left '|'
%left '^'
%left '&'
%left "==" "!="
%left '<' '>' "<=" ">="
%left "<<" ">>"
%left '+' '-'
%left '*' '/' '%'

%type <Node *> primary string builtin association postfix unary cast binary conditional
%type <Node *> assignment expression expression.opt expression_or_type
%type <Node *> declaration static_assertion initializer initializer.opt braces initializer_item
%type <Node *> designator index_designator old_designator word
%type <Node *> specifier qualifier basic_type whole_type typedef_name attributes.opt
%type <Node *> record_body ended_member member field width enum_body enumerator type_name
%type <Node *> any_declarator declarator plain plain_direct shadowing grouped grouped_direct
%type <Node *> abstract abstract.opt abstract_direct name_suffix suffix parameter
%type <Node *> statement control_statement for_init substatement prefix block block_item
%type <Node *> asm_statement asm_section asm_item external function
%type <Node *> loose_operand any_statements new_type enum_item
%type <NodeList> strings associations arguments arguments.opt member_path initializers designators
%type <NodeList> asm_label.opt untyped typed combined whole underlying.opt qualifiers.opt
%type <NodeList> bound_qualifiers.opt members fields plain_fields enumerators old_names
%type <NodeList> old_parameters block_items words asm_qualifiers asm_parts asm_items
%type <Declaring *> head declared declarators function_head
%type <Parameters> parameters
%type <ScopeMark> scope

%%

/* Some compilers warn unless bison's count of errors is read. */
start: START_EXTERNAL external              { p->result = $external; YYACCEPT; }
  | START_EXPRESSION expression             { p->result = $expression; (void)yynerrs; }
  | START_STATEMENTS block_items            { p->result = $block_items.first; }
  | START_ITEM block_item                   { p->result = $block_item; YYACCEPT; }
  | START_BRACES braces                     { p->result = $braces; }
  | START_TYPE type_follows type_name       { p->result = $type_name; }
  | START_INITIALIZERS initializers comma.opt { p->result = MAKE(INITIALIZER_LIST, @$, $2.first); }
  | START_MEMBERS members                   { p->result = MAKE(RECORD_BODY, @$, $2.first); }
  | START_PARAMETERS suffix                 { p->result = MAKE(TYPE_NAME, @$, NULL, $suffix); }

name: NAME VARIABLE | NAME TYPE
name.opt: %empty | name
comma.opt: %empty | ','

word: name                                  { $$ = KEYED(WORD, @$, @name, NULL); }

/* Expressions (C11 6.5) ------------------------------------------------------------------------ */

primary: NAME VARIABLE                      { $$ = KEYED(IDENTIFIER, @$, @1, NULL); }
  | NUMBER                                  { $$ = KEYED(NUMBER, @$, @1, NULL); }
  | CHARACTER                               { $$ = KEYED(CHARACTER, @$, @1, NULL); }
  | string
  | '(' expression ')'                      { $$ = MAKE(PAREN, @$, $expression); }
  | '(' block ')'                           { $$ = MAKE(STATEMENT_EXPRESSION, @$, $block); }
  | builtin
  | loose_operand
  | DEEP_OPEN expression DEEP_CLOSE         { $$ = MAKE(DEEP, @$, $expression); }
  | '(' type_name TYPED_NAME ')'            { $$ = KEYED(TYPED_METAVARIABLE, @$, @3, $type_name); }

loose_operand: OPERAND | ANY_EXPRESSION     { $$ = build_ellipsis(p, @$); }
any_statements: ANY_STATEMENTS              { $$ = build_ellipsis(p, @$); }

string: strings                             { $$ = MAKE(STRING, @$, $strings.first); }

strings: STRING                             { $$ = list_of(KEYED(STRING_PIECE, @1, @1, NULL)); }
  | strings STRING                          { $$ = append($1, KEYED(STRING_PIECE, @2, @2, NULL)); }

builtin
  : GENERIC '(' assignment ',' associations ')' { $$ = KEYED(GENERIC, @$, @1, $3, $5.first); }
  | CHOOSE_EXPR '(' assignment ',' arguments ')' { $$ = KEYED(GENERIC, @$, @1, $3, $5.first); }
  | VA_ARG '(' assignment ',' type_follows type_name ')'
                                            { $$ = KEYED(VA_ARG, @$, @1, $3, $type_name); }
  | CONVERT_VECTOR '(' assignment ',' type_follows type_name ')'
                                            { $$ = KEYED(CONVERT_VECTOR, @$, @1, $3, $type_name); }
  | OFFSETOF '(' type_follows type_name ',' word member_path ')'
                                            { $$ = KEYED(OFFSETOF, @$, @1, $4, $word, $7.first); }
  | TYPES_COMPATIBLE '(' type_follows type_name ',' type_follows type_name ')'
                                            { $$ = KEYED(TYPES_COMPATIBLE, @$, @1, $4, $7); }
  | HAS_ATTRIBUTE                           { $$ = MAKE(HAS_ATTRIBUTE, @$, NULL); }

type_follows: %empty                        { expect_at(p, @$.end, PLACE_TYPE_NAME); }

associations: association                   { $$ = list_of($1); }
  | associations ',' association            { $$ = append($1, $3); }

association
  : type_follows type_name ':' assignment   { $$ = MAKE(ASSOCIATION, @$, $2, $4); }
  | DEFAULT ':' assignment                  { $$ = MAKE(ASSOCIATION, @$, KEYWORD(@1), $3); }

member_path: %empty                         { $$ = list_of(NULL); }
  | member_path designator                  { $$ = append($1, $2); }

postfix: primary
  | postfix '[' expression ']'              { $$ = MAKE(INDEX, @$, $1, $3); }
  | postfix '(' arguments.opt ')'           { $$ = MAKE(CALL, @$, $1, $3.first); }
  | postfix member_operator name            { $$ = with_token(p, KEYED(MEMBER, @$, @2, $1), @3); }
  | postfix step_operator                   { $$ = KEYED(POSTFIX, @$, @2, $1); }
  | '(' type_name ')' braces                { $$ = MAKE(COMPOUND_LITERAL, @$, $2, $4); }

member_operator: '.' | "->"
step_operator: "++" | "--"
unary_operator: '+' | '-' | '~' | '!'
assignment_operator: '=' | COMPOUND_ASSIGN

arguments.opt: arguments | %empty           { $$ = list_of(NULL); }

arguments: assignment                       { $$ = list_of($1); }
  | arguments ',' assignment                { $$ = append($1, $3); }

unary: postfix
  | step_operator cast                      { $$ = KEYED(PREFIX, @$, @1, $2); }
  | unary_operator cast                     { $$ = KEYED(UNARY, @$, @1, $2); }
  | '&' cast                                { $$ = MAKE(ADDRESS, @$, $2); }
  | '*' cast                                { $$ = MAKE(DEREFERENCE, @$, $2); }
  | SIZEOF unary                            { $$ = KEYED(SIZEOF, @$, @1, $2); }
  | SIZEOF '(' type_name ')'                { $$ = KEYED(SIZEOF, @$, @1, $3); }
  | "&&" name                               { $$ = KEYED(LABEL_ADDRESS, @$, @2, NULL); }
  | COMPLEX_PART cast                       { $$ = KEYED(COMPLEX_PART, @$, @1, $2); }
  | EXTENSION cast                          { $$ = KEYED(GENERIC, @$, @1, NULL, $2); }
  | DELETE cast                             { $$ = MAKE(CALL, @$, KEYED(IDENTIFIER, @1, @1, NULL), $2); }
  | NEW new_type                            { $$ = MAKE(NEW, @$, $2); }
  | NEW new_type '[' expression ']'         { $$ = MAKE(NEW, @$, $2, $4); }
  | NEW new_type '(' arguments.opt ')'      { $$ = MAKE(NEW, @$, $2, NULL, $4.first); }

new_type: type_follows typedef_name         { $$ = MAKE(TYPE_NAME, @$, $2); }
  | type_follows basic_types                { $$ = MAKE(TYPE_NAME, @$, build_keywords(p, @2).first); }

cast: unary
  | '(' type_name ')' cast                  { $$ = MAKE(CAST, @$, $2, $4); }

binary: cast
  | binary '*' binary                       { $$ = KEYED(BINARY, @$, @2, $1, $3); }
  | binary '/' binary                       { $$ = KEYED(BINARY, @$, @2, $1, $3); }
  | binary '%' binary                       { $$ = KEYED(BINARY, @$, @2, $1, $3); }
  | binary '+' binary                       { $$ = KEYED(BINARY, @$, @2, $1, $3); }
  | binary '-' binary                       { $$ = KEYED(BINARY, @$, @2, $1, $3); }
  | binary "<<" binary                      { $$ = KEYED(BINARY, @$, @2, $1, $3); }
  | binary ">>" binary                      { $$ = KEYED(BINARY, @$, @2, $1, $3); }
  | binary '<' binary                       { $$ = KEYED(BINARY, @$, @2, $1, $3); }
  | binary '>' binary                       { $$ = KEYED(BINARY, @$, @2, $1, $3); }
  | binary "<=" binary                      { $$ = KEYED(BINARY, @$, @2, $1, $3); }
  | binary ">=" binary                      { $$ = KEYED(BINARY, @$, @2, $1, $3); }
  | binary "==" binary                      { $$ = KEYED(BINARY, @$, @2, $1, $3); }
  | binary "!=" binary                      { $$ = KEYED(BINARY, @$, @2, $1, $3); }
  | binary '&' binary                       { $$ = KEYED(BINARY, @$, @2, $1, $3); }
  | binary '^' binary                       { $$ = KEYED(BINARY, @$, @2, $1, $3); }
  | binary '|' binary                       { $$ = KEYED(BINARY, @$, @2, $1, $3); }
  | binary "&&" binary                      { $$ = KEYED(BINARY, @$, @2, $1, $3); }
  | binary "||" binary                      { $$ = KEYED(BINARY, @$, @2, $1, $3); }

conditional
  : binary
  | binary '?' expression.opt ':' conditional { $$ = MAKE(CONDITIONAL, @$, $1, $3, $5); }

/* Whether the left side can be assigned to is a question for resolve(). */
assignment
  : conditional
  | conditional assignment_operator assignment { $$ = KEYED(ASSIGN, @$, @2, $1, $3); }

expression: assignment
  | expression ',' assignment               { $$ = KEYED(BINARY, @$, @2, $1, $3); }

expression.opt: expression | %empty         { $$ = NULL; }

/* Declarations (C11 6.7) ----------------------------------------------------------------------- */

declaration: declarators ';'                { $$ = build_declaration(p, @$, $1); }
  | typed ';'                               { $$ = MAKE(DECLARATION, @$, $1.first); }
  | untyped ';'                             { $$ = MAKE(DECLARATION, @$, $1.first); }
  | static_assertion

/* A name is declared as soon as its declarator ends (C11 6.2.1p7): in `int T = sizeof(T);` the
 * second T is the new variable, even if T was a typedef. */
head: typed any_declarator                  { $$ = begin_declaration(p, $1, $2); }
  | untyped plain                           { $$ = begin_declaration(p, $1, $2); }
  | NO_SPECIFIERS plain                     { $$ = begin_declaration(p, list_of(NULL), $2); }

declared
  : head
  | declarators ',' attributes.opt any_declarator { $$ = continue_declaration(p, $1, $3, $4); }

declarators
  : declared asm_label.opt initializer.opt  { $$ = finish_declarator(p, @$, $1, $2, $3); }

asm_label.opt: %empty                       { $$ = list_of(NULL); }
  | ASM '(' string ')' attributes.opt       { $$ = build_asm_label(p, @1, $string, @4, $5); }

static_assertion
  : STATIC_ASSERT '(' assignment ')' ';'    { $$ = KEYED(STATIC_ASSERT, @$, @1, $3); }
  | STATIC_ASSERT '(' assignment ',' string ')' ';' { $$ = KEYED(STATIC_ASSERT, @$, @1, $3, $5); }

/* Specifiers hold no type, one whole type, or words such as `long` that combine. Once there is a
 * type, a typedef name can only be the name that is being declared. */
typed: whole | combined

untyped: specifier                          { $$ = append_specifier(p, list_of(NULL), $1); }
  | untyped specifier                       { $$ = append_specifier(p, $1, $2); }

whole: whole_type                           { $$ = list_of($1); }
  | untyped whole_type                      { $$ = append($1, $2); }
  | whole specifier                         { $$ = append($1, $2); }

combined: basic_type                        { $$ = list_of($1); }
  | untyped basic_type                      { $$ = append($1, $2); }
  | combined basic_type                     { $$ = append($1, $2); }
  | combined specifier                      { $$ = append($1, $2); }

specifier: qualifier
  | STORAGE                                 { $$ = KEYWORD(@1); }
  | ALIGNAS '(' expression_or_type ')'      { $$ = KEYED(TYPE_OPERATOR, @$, @1, $3); }

qualifier: QUALIFIER                        { $$ = KEYWORD(@1); }
  | ATTRIBUTES

basic_type: BASIC_TYPE                      { $$ = KEYWORD(@1); }
  | BITINT '(' conditional ')'              { $$ = KEYED(TYPE_OPERATOR, @$, @1, $3); }

whole_type
  : typedef_name
  | AUTO_TYPE                               { $$ = KEYWORD(@1); }
  | TYPEOF '(' expression_or_type ')'       { $$ = KEYED(TYPE_OPERATOR, @$, @1, $3); }
  | ATOMIC_OF '(' type_follows type_name ')' { $$ = KEYED(TYPE_OPERATOR, @$, @1, $4); }
  | RECORD attributes.opt name              { $$ = with_tag(p, KEYED(RECORD, @$, @1, $2), @3); }
  | RECORD attributes.opt name.opt record_body
                                            { $$ = with_tag(p, KEYED(RECORD, @$, @1, $2, $4), @3); }
  | ENUM attributes.opt name underlying.opt { $$ = with_tag(p, MAKE(ENUM, @$, $2, $4.first), @3); }
  | ENUM attributes.opt name underlying.opt enum_body
                                         { $$ = with_tag(p, MAKE(ENUM, @$, $2, $4.first, $5), @3); }
  | ENUM attributes.opt underlying.opt enum_body { $$ = MAKE(ENUM, @$, $2, $3.first, $4); }

typedef_name: NAME TYPE                     { $$ = KEYED(TYPEDEF_NAME, @$, @1, NULL); }

expression_or_type: expression | type_name

attributes.opt: ATTRIBUTES | %empty         { $$ = NULL; }

record_body: '{' members '}'                { $$ = build_braced(p, NODE_RECORD_BODY, @$, $2); }
  | '{' members member '}'                  { $$ = build_unended_body(p, @$, $2, $3); }

members: %empty                             { $$ = begin_items(p, @$, PLACE_DECLARATION); }
  | members ended_member                    { $$ = append_item(p, $1, $2, PLACE_DECLARATION); }

ended_member: member ';'                    { $$ = with_tokens($1, @$); }
  | ';'                                     { $$ = MAKE(FIELDS, @$, NULL); }
  | static_assertion
  | any_statements

member: typed fields                        { $$ = MAKE(FIELDS, @$, $1.first, $2.first); }
  | untyped plain_fields                    { $$ = MAKE(FIELDS, @$, $1.first, $2.first); }
  | typed                                   { $$ = MAKE(FIELDS, @$, $1.first); }
  | untyped                                 { $$ = MAKE(FIELDS, @$, $1.first); }
  | OPERAND

fields: field                               { $$ = list_of($1); }
  | fields ',' attributes.opt field         { $$ = append($1, with_attributes(p, $3, $4)); }

plain_fields: plain                         { $$ = list_of(MAKE(FIELD, @$, $1)); }
  | plain width                             { $$ = list_of(with_inner(p, $2, $1)); }
  | width                                   { $$ = list_of($1); }
  | plain_fields ',' field                  { $$ = append($1, $3); }

field: any_declarator                       { $$ = MAKE(FIELD, @$, $1); }
  | any_declarator width                    { $$ = with_inner(p, $2, $1); }
  | width

width: ':' conditional attributes.opt       { $$ = MAKE(FIELD, @$, NULL, $2, $3); }

underlying.opt: %empty                      { $$ = list_of(NULL); }
  | ENUM_COLON typedef_name                 { $$ = list_of($2); }
  | ENUM_COLON basic_types                  { $$ = build_keywords(p, @2); }

basic_types: BASIC_TYPE | basic_types BASIC_TYPE

enum_body: '{' enumerators comma.opt '}'    { $$ = MAKE(ENUM_BODY, @$, $2.first); }

enumerators: enum_item                      { $$ = list_of($1); }
  | enumerators ',' enum_item               { $$ = append($1, $3); }

enum_item: enumerator                       { $$ = declare_enumerator(p, $1); }
  | loose_operand
  | any_statements

enumerator: name attributes.opt             { $$ = KEYED(ENUMERATOR, @$, @1, $2); }
  | name attributes.opt '=' conditional     { $$ = KEYED(ENUMERATOR, @$, @1, $2, $4); }

/* Declarators (C11 6.7.6) ---------------------------------------------------------------------- */

/* A `plain` declarator may follow specifiers that hold no type, since it does not begin with a
 * typedef name; a `shadowing` one does. The same in parentheses is `grouped`, which a parameter
 * cannot be: there `int (T)` is a function that takes a T (C11 6.7.6.3p11). */
any_declarator: declarator | grouped

declarator: plain
  | shadowing %prec SHORTER

plain: plain_direct %prec SHORTER
  | '*' qualifiers.opt declarator           { $$ = MAKE(POINTER_DECLARATOR, @$, $2.first, $3); }

plain_direct: NAME VARIABLE                 { $$ = build_name(p, @$); }
  | '(' plain ')'                           { $$ = build_group(p, @$, NULL, $2); }
  | '(' GROUP_ATTRIBUTES plain ')'          { $$ = build_group(p, @$, $2, $3); }
  | plain_direct name_suffix                { $$ = with_inner(p, $2, $1); }

shadowing: NAME TYPE                        { $$ = build_name(p, @$); }
  | shadowing name_suffix                   { $$ = with_inner(p, $2, $1); }

grouped: grouped_direct %prec SHORTER
  | '*' qualifiers.opt grouped              { $$ = MAKE(POINTER_DECLARATOR, @$, $2.first, $3); }

grouped_direct: '(' shadowing ')'           { $$ = build_group(p, @$, NULL, $2); }
  | '(' grouped ')'                         { $$ = build_group(p, @$, NULL, $2); }
  | grouped_direct name_suffix              { $$ = with_inner(p, $2, $1); }

abstract.opt: abstract | %empty             { $$ = NULL; }

abstract: abstract_direct
  | '*' qualifiers.opt abstract.opt         { $$ = MAKE(POINTER_DECLARATOR, @$, $2.first, $3); }

abstract_direct: suffix
  | '(' abstract ')'                        { $$ = build_group(p, @$, NULL, $2); }
  | '(' GROUP_ATTRIBUTES abstract ')'       { $$ = build_group(p, @$, $2, $3); }
  | abstract_direct suffix                  { $$ = with_inner(p, $2, $1); }
  | abstract_direct ATTRIBUTES              { $$ = MAKE(ATTRIBUTED_DECLARATOR, @$, NULL, $1, $2); }

name_suffix: suffix
  | '(' old_names ')'                       { $$ = build_old_suffix(p, @$, $2); }
  | ATTRIBUTES                             { $$ = MAKE(ATTRIBUTED_DECLARATOR, @$, NULL, NULL, $1); }

suffix: '[' bound_qualifiers.opt ']'        { $$ = MAKE(ARRAY_DECLARATOR, @$, NULL, $2.first); }
  | '[' bound_qualifiers.opt assignment ']' { $$ = MAKE(ARRAY_DECLARATOR, @$, NULL, $2.first, $3); }
  | '[' bound_qualifiers.opt '*' ']'       { $$ = KEYED(ARRAY_DECLARATOR, @$, @3, NULL, $2.first); }
  | '(' ')'                                 { $$ = MAKE(FUNCTION_DECLARATOR, @$, NULL); }
  | '(' parameters ')'                      { $$ = build_prototype(p, @$, $2); }

qualifiers.opt: %empty                      { $$ = list_of(NULL); }
  | qualifiers.opt qualifier                { $$ = append($1, $2); }

bound_qualifiers.opt: %empty                { $$ = list_of(NULL); }
  | bound_qualifiers.opt qualifier          { $$ = append($1, $2); }
  | bound_qualifiers.opt STORAGE            { $$ = append($1, KEYWORD(@2)); }

parameters: parameter                       { $$ = append_parameter(p, begin_parameters(p), $1); }
  | parameters ',' parameter                { $$ = append_parameter(p, $1, $3); }
  | parameters ';' parameter                { $$ = append_parameter(p, as_forward($1), $3); }

parameter: typed declarator                 { $$ = MAKE(PARAMETER, @$, $1.first, $2); }
  | typed abstract.opt                      { $$ = MAKE(PARAMETER, @$, $1.first, $2); }
  | untyped plain                           { $$ = MAKE(PARAMETER, @$, $1.first, $2); }
  | untyped abstract.opt                    { $$ = MAKE(PARAMETER, @$, $1.first, $2); }
  | "..."                                   { $$ = MAKE(VARIADIC, @$, NULL); }
  | loose_operand

old_names: NAME VARIABLE                    { $$ = list_of(build_name(p, @1)); }
  | old_names ',' NAME VARIABLE             { $$ = append($1, build_name(p, @3)); }
  | old_names ',' OPERAND                   { $$ = append($1, $3); }

type_name: typed abstract.opt               { $$ = MAKE(TYPE_NAME, @$, $1.first, $2); }
  | untyped abstract.opt                    { $$ = MAKE(TYPE_NAME, @$, $1.first, $2); }

/* Initializers (C11 6.7.9) --------------------------------------------------------------------- */

initializer.opt: %empty                     { $$ = NULL; }
  | '=' initializer                         { $$ = $2; }

initializer: assignment | braces

braces: '{' '}'                             { $$ = MAKE(INITIALIZER_LIST, @$, NULL); }
  | '{' initializers comma.opt '}'          { $$ = MAKE(INITIALIZER_LIST, @$, $2.first); }

initializers: initializer_item              { $$ = list_of($1); }
  | initializers ',' initializer_item       { $$ = append($1, $3); }

initializer_item: initializer
  | designators '=' initializer             { $$ = MAKE(DESIGNATED, @$, $1.first, $3); }
  | old_designator initializer              { $$ = MAKE(DESIGNATED, @$, $1, $2); }
  | any_statements

designators: designator                     { $$ = list_of($1); }
  | designators designator                  { $$ = append($1, $2); }

designator: '.' name                        { $$ = KEYED(FIELD_DESIGNATOR, @$, @2, NULL); }
  | index_designator

index_designator: '[' expression ']'        { $$ = MAKE(INDEX_DESIGNATOR, @$, $2); }
  | '[' expression "..." expression ']'     { $$ = MAKE(INDEX_DESIGNATOR, @$, $2, $4); }

/* GNU C had `x: 1` and `[2] 1` before C99. */
old_designator: name ':'                    { $$ = KEYED(FIELD_DESIGNATOR, @$, @1, NULL); }
  | index_designator

/* Statements (C11 6.8) ------------------------------------------------------------------------- */

statement: block
  | expression.opt ';'                      { $$ = MAKE(EXPRESSION_STATEMENT, @$, $1); }
  | scope control_statement                 { $$ = close_scope(p, $scope, $2); }
  | BREAK ';'                               { $$ = MAKE(BREAK, @$, NULL); }
  | CONTINUE ';'                            { $$ = MAKE(CONTINUE, @$, NULL); }
  | RETURN expression.opt ';'               { $$ = MAKE(RETURN, @$, $2); }
  | GOTO name ';'                           { $$ = KEYED(GOTO, @$, @2, NULL); }
  | GOTO '*' expression ';'                 { $$ = MAKE(GOTO, @$, $3); }
  | asm_statement
  | any_statements
  | postfix LOOP_BODY substatement          { $$ = MAKE(MACRO_LOOP, @$, $1, $3); }

scope: %empty                               { $$ = scopes_mark(&p->scopes); }

control_statement
  : IF '(' expression ')' substatement %prec SHORTER { $$ = MAKE(IF, @$, $3, $5); }
  | IF '(' expression ')' substatement ELSE substatement { $$ = MAKE(IF, @$, $3, $5, $7); }
  | SWITCH '(' expression ')' substatement  { $$ = MAKE(SWITCH, @$, $3, $5); }
  | WHILE '(' expression ')' substatement   { $$ = MAKE(WHILE, @$, $3, $5); }
  | DO substatement WHILE '(' expression ')' ';' { $$ = MAKE(DO, @$, $2, $5); }
  | for_opening for_init expression.opt ';' expression.opt ')' substatement
                                            { $$ = MAKE(FOR, @$, $2, $3, $5, $7); }
  | for_opening ANY_EXPRESSION ')' substatement
                                      { $$ = MAKE(FOR, @$, build_ellipsis(p, @2), NULL, NULL, $4); }

for_opening: FOR '('                        { expect_at(p, @$.end, PLACE_STATEMENT); }

for_init: declaration
  | expression.opt ';'                      { $$ = MAKE(EXPRESSION_STATEMENT, @$, $1); }

substatement: statement                     { $$ = with_pragmas(p, $1); }
  | prefix substatement                     { $$ = with_pragmas(p, MAKE(PREFIXED, @$, $1, $2)); }
  | ATTRIBUTES substatement                 { $$ = with_pragmas(p, MAKE(PREFIXED, @$, $1, $2)); }

prefix: name ':'                            { $$ = KEYED(LABEL, @$, @1, NULL); }
  | CASE conditional ':'                    { $$ = MAKE(CASE, @$, $2); }
  | CASE conditional "..." conditional ':'  { $$ = MAKE(CASE, @$, $2, $4); }
  | DEFAULT ':'                             { $$ = MAKE(CASE, @$, NULL); }
  | STATEMENT_ATTRIBUTES

block: '{' scope block_items '}'            { $$ = build_block(p, @$, $scope, $block_items); }

block_items: %empty                         { $$ = begin_block_items(p, @$); }
  | block_items block_item                  { $$ = append_item(p, $1, $2, PLACE_STATEMENT); }

block_item: statement
  | prefix
  | declaration
  | function
  | DIRECTIVE
  | LABEL words ';'                         { $$ = MAKE(LOCAL_LABELS, @$, $2.first); }

words: word                                 { $$ = list_of($1); }
  | words ',' word                          { $$ = append($1, $3); }

asm_statement
  : ASM asm_qualifiers '(' asm_parts ')' ';' { $$ = KEYED(ASM, @$, @1, $2.first, $4.first); }

asm_qualifiers: %empty                      { $$ = list_of(NULL); }
  | asm_qualifiers asm_qualifier            { $$ = append($1, KEYWORD(@2)); }

asm_qualifier: QUALIFIER | STORAGE | GOTO

asm_parts: string                           { $$ = list_of($1); }
  | loose_operand                           { $$ = list_of($1); }
  | asm_parts asm_section                   { $$ = append($1, $2); }

asm_section: ':'                            { $$ = MAKE(ASM_SECTION, @$, NULL); }
  | ':' asm_items                           { $$ = MAKE(ASM_SECTION, @$, $2.first); }

asm_items: asm_item                         { $$ = list_of($1); }
  | asm_items ',' asm_item                  { $$ = append($1, $3); }

asm_item: string '(' expression ')'         { $$ = MAKE(ASM_OPERAND, @$, NULL, $1, $3); }
  | '[' word ']' string '(' expression ')'  { $$ = MAKE(ASM_OPERAND, @$, $2, $4, $6); }
  | string
  | word

/* External definitions (C11 6.9) --------------------------------------------------------------- */

external: declaration
  | function
  | asm_statement
  | ';'                                     { $$ = MAKE(EXPRESSION_STATEMENT, @$, NULL); }

function
  : function_head old_parameters block      { $$ = build_function(p, @$, $1, $2, $3); }

function_head: head                         { if (!($$ = begin_function(p, $1))) YYABORT; }

old_parameters: %empty                      { $$ = list_of(NULL); }
  | old_parameters declaration              { $$ = append($1, $2); }

%%

/* Keeps the likeliest of the tokens that would have fitted. */
static int yyreport_syntax_error(const yypcontext_t *context, Parser *p)
{
    yysymbol_kind_t fitting[YYNTOKENS];
    const bool may_be_shown = !p->notes || p->is_pattern;
    const int count = may_be_shown ? yypcontext_expected_tokens(context, fitting, YYNTOKENS) : 0;
    const char *expected = NULL;
    for (const Expectation *likely = expectations; likely->token && !expected; likely++)
        for (int i = 0; i < count; i++)
            if (fitting[i] == YYTRANSLATE(likely->token))
                expected = likely->description;
    fail_at(p, yypcontext_location(context)->begin, expected);
    return 0;
}
