/* join.h - Makes one token of several that stand for a single word:
 *     $...ARGS               in a pattern
 *     a##b  #a  ##a          in the body of a macro
 *     std::cout  delete[]    in stray C++ */
#ifndef PARSER_LOOSE_JOIN_H
#define PARSER_LOOSE_JOIN_H

#include "lexer/token.h"
#include "support/context.h"

void join_words(Context *context, TokenVec *tokens);

#endif
