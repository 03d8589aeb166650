/* written.h - A file as its author sees it, for searching.
 * No macro is expanded, no header is needed, and every #if arm is read. */
#ifndef PARSER_WRITTEN_WRITTEN_H
#define PARSER_WRITTEN_WRITTEN_H

#include "ast/unit.h"

/* What cannot be read becomes a NODE_UNPARSED, as small as may be: see unread.h. Names have
 * symbols, and expressions types, as far as the file itself tells (else NULL, TYPE_UNKNOWN): see
 * Type.alias and SYMBOL_MACRO. unit_span() gives a node's bytes. NULL only after an error, as for a
 * binary file.
 *
 * The tree is looser than that of parse_unit():
 * - the UNIT may hold statements, and it or any BLOCK may hold DEFINEs and INCLUDEs;
 * - a statement may lack its semicolon or be an INITIALIZER_LIST, and there are no PRAGMAs;
 * - a macro among the specifiers, such as WINAPI, is a KEYWORD node with KEYWORD_NONE;
 * - one that stands for a type, such as STACK_OF(X), is a TYPEDEF_NAME without its arguments;
 * - a macro among the pieces of a STRING, such as PRIu64, is a STRING_PIECE with no quotes;
 * - the arguments of a CALL may be TYPE_NAMEs or BLOCKs, and parameters may be expressions. */
Unit *parse_as_written(Context *context, const Source *source);

#endif
