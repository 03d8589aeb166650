/* operands.h - The actions of grammar.y, which add operands to the clause that is being read.
 * Each takes the tokens of its parts; an empty range is a part that was left out. Those that can
 * fail report the error and give false. */
#ifndef PARSER_OPENACC_OPERANDS_H
#define PARSER_OPENACC_OPERANDS_H

#include "parser/openacc/reader.h"

bool name_routine(AccReader *r, TokenRange name);

void set_modifier(AccReader *r, TokenRange modifier);
bool set_operator(AccReader *r, TokenRange word);
void add_word(AccReader *r, TokenRange word);
bool add_value(AccReader *r, TokenRange modifier, TokenRange expression);
bool add_variable(AccReader *r, TokenRange name);

/* These go on with the last variable. */
bool add_member(AccReader *r, AccStepKind kind, TokenRange name);
bool add_element(AccReader *r, TokenRange subscript);
bool add_section(AccReader *r, TokenRange first, TokenRange length);

#endif
