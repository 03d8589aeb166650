/* marks.h - The comments by which c2omp knows its own output.
 * The first token after a comment that opens with MARK_PREFIX is TOKEN_GENERATED, whatever
 * directives come between. So is every token from MARK_BEGIN to MARK_END. */
#ifndef LEXER_MARKS_H
#define LEXER_MARKS_H

#define MARK_PREFIX "/* c2omp: "
#define MARK_BEGIN MARK_PREFIX "begin support code */"
#define MARK_END MARK_PREFIX "end support code */"

#endif
