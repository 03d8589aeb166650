/* scan.l - The preprocessing tokens of C (C11 6.4), over text whose lines are already joined.
 * Every rule that can run far also has a form that ends with the line or the file. Without one,
 * flex would back up and read the same bytes again for each lone quote. */

%top{
#include "lexer/scanner.h"
}

%option reentrant extra-type="Scanner *" prefix="scan_" 8bit full never-interactive
%option nodefault noyywrap noinput nounput noyyalloc noyyrealloc warn

%{
#include "support/system/heap.h"

#define ADD(kind)                                            \
    if (!scanner_add(yyextra, kind, yytext, (size_t)yyleng)) \
        yyterminate()
%}

%x HEADER LINE_COMMENT RAW

HEX         [0-9A-Fa-f]
UNIVERSAL   \\u{HEX}{4}|\\U{HEX}{8}
LETTER      [A-Za-z_$]
EXTENDED    {LETTER}|[\x80-\xFF]|{UNIVERSAL}
ENCODING    u8|[uUL]
IN_STRING   [^"\\\n]|\\.
IN_QUOTES   [^'\\\n]|\\.
IN_COMMENT  [^*]|\*+[^*/]
DELIMITER   [^ ()\\"\t\n\0]{0,16}

%%

[ \t\f\v\r\0]+                  { yyextra->next_flags |= TOKEN_FOLLOWS_SPACE; }
\n                              { scanner_end_line(yyextra); }
"/*"{IN_COMMENT}*\*+"/"         { scanner_see_comment(yyextra, yytext); }
"/*"{IN_COMMENT}*\**            { scanner_add(yyextra, TOKEN_STRAY, yytext, 2); }
"//"                            |
"//"[^*\n].*                    { scanner_see_comment(yyextra, yytext); }
"//*"                           {
    /* In C89 this is a division and the start of a comment. */
    if (yyextra->dialect.standard == STANDARD_C89 && !yyextra->dialect.is_gnu) {
        yyless(1);
        ADD(TOKEN_SLASH);
    } else {
        BEGIN(LINE_COMMENT);
    }
}
<LINE_COMMENT>.+                { BEGIN(INITIAL); }
<LINE_COMMENT>\n                { BEGIN(INITIAL); scanner_end_line(yyextra); }

{LETTER}({LETTER}|[0-9])*       { ADD(TOKEN_NAME); }
{EXTENDED}({EXTENDED}|[0-9])*   {
    if (!scanner_add_extended_name(yyextra, yytext, (size_t)yyleng))
        yyterminate();
}

\.?[0-9]({LETTER}|[0-9.]|[eEpP][+-]|'[0-9A-Za-z_])*  { ADD(TOKEN_NUMBER); }

{ENCODING}?\"{IN_STRING}*\"     { ADD(TOKEN_STRING); }
{ENCODING}?'{IN_QUOTES}*'       { ADD(TOKEN_CHARACTER); }
\"{IN_STRING}*                  |
'{IN_QUOTES}*                   { ADD(TOKEN_STRAY); }

{ENCODING}?R\"{DELIMITER}"("    {
    if (yyextra->dialect.is_gnu && yyextra->dialect.standard > STANDARD_C89) {
        yyextra->raw_string = yytext;
        BEGIN(RAW);
    } else {
        yyless((int)strcspn(yytext, "\""));
        ADD(TOKEN_NAME);
    }
}
<RAW>")"{DELIMITER}\"           {
    if (scanner_close_raw_string(yyextra, yytext, (size_t)yyleng))
        BEGIN(INITIAL);
}
<RAW>[^)]+|")"                  { }
<RAW><<EOF>>                    {
    scanner_add(yyextra, TOKEN_STRAY, strchr(yyextra->raw_string, '"'), 1);
    yyterminate();
}

"<"                             {
    if (scanner_expects_header_name(yyextra)) {
        yyless(0);
        BEGIN(HEADER);
    } else {
        ADD(TOKEN_LESS);
    }
}
<HEADER>"<"[^<>\n]*">"          { BEGIN(INITIAL); ADD(TOKEN_HEADER_NAME); }
<HEADER>.|\n                    { BEGIN(INITIAL); ADD(TOKEN_LESS); }

"("                             { ADD(TOKEN_LEFT_PAREN); }
")"                             { ADD(TOKEN_RIGHT_PAREN); }
"["|"<:"                        { ADD(TOKEN_LEFT_BRACKET); }
"]"|":>"                        { ADD(TOKEN_RIGHT_BRACKET); }
"{"|"<%"                        { ADD(TOKEN_LEFT_BRACE); }
"}"|"%>"                        { ADD(TOKEN_RIGHT_BRACE); }
"."                             { ADD(TOKEN_DOT); }
"->"                            { ADD(TOKEN_ARROW); }
"++"                            { ADD(TOKEN_INCREMENT); }
"--"                            { ADD(TOKEN_DECREMENT); }
"&"                             { ADD(TOKEN_AMPERSAND); }
"*"                             { ADD(TOKEN_STAR); }
"+"                             { ADD(TOKEN_PLUS); }
"-"                             { ADD(TOKEN_MINUS); }
"~"                             { ADD(TOKEN_TILDE); }
"!"                             { ADD(TOKEN_NOT); }
"/"                             { ADD(TOKEN_SLASH); }
"%"                             { ADD(TOKEN_PERCENT); }
"<<"                            { ADD(TOKEN_SHIFT_LEFT); }
">>"                            { ADD(TOKEN_SHIFT_RIGHT); }
">"                             { ADD(TOKEN_GREATER); }
"<="                            { ADD(TOKEN_LESS_EQUAL); }
">="                            { ADD(TOKEN_GREATER_EQUAL); }
"=="                            { ADD(TOKEN_EQUAL); }
"!="                            { ADD(TOKEN_NOT_EQUAL); }
"^"                             { ADD(TOKEN_CARET); }
"|"                             { ADD(TOKEN_BAR); }
"&&"                            { ADD(TOKEN_AND); }
"||"                            { ADD(TOKEN_OR); }
"?"                             { ADD(TOKEN_QUESTION); }
":"                             { ADD(TOKEN_COLON); }
";"                             { ADD(TOKEN_SEMICOLON); }
"..."                           { ADD(TOKEN_ELLIPSIS); }
","                             { ADD(TOKEN_COMMA); }
"#"|"%:"                        { ADD(TOKEN_HASH); }
"##"|"%:%:"                     { ADD(TOKEN_PASTE); }
"="                             { ADD(TOKEN_ASSIGN); }
"*="                            { ADD(TOKEN_STAR_ASSIGN); }
"/="                            { ADD(TOKEN_SLASH_ASSIGN); }
"%="                            { ADD(TOKEN_PERCENT_ASSIGN); }
"+="                            { ADD(TOKEN_PLUS_ASSIGN); }
"-="                            { ADD(TOKEN_MINUS_ASSIGN); }
"<<="                           { ADD(TOKEN_SHIFT_LEFT_ASSIGN); }
">>="                           { ADD(TOKEN_SHIFT_RIGHT_ASSIGN); }
"&="                            { ADD(TOKEN_AMPERSAND_ASSIGN); }
"^="                            { ADD(TOKEN_CARET_ASSIGN); }
"|="                            { ADD(TOKEN_BAR_ASSIGN); }

.                               { ADD(TOKEN_STRAY); }

%%

void *yyalloc(yy_size_t size, yyscan_t state)
{
    return yyrealloc(NULL, size, state);
}

void *yyrealloc(void *old, yy_size_t size, yyscan_t state)
{
    (void)state;
    return heap_checked(realloc(old, size));
}

void scanner_run(Scanner *scanner)
{
    const Text *input = &scanner->input.text;
    yyscan_t state;
    yylex_init_extra(scanner, &state);
    yy_scan_buffer(input->bytes, input->length + 1, state);
    yylex(state);
    yylex_destroy(state);
}
