/* text_match.h - Regular expressions on the bytes of the file.
 * The group (?P<NAME>...) binds $NAME, and the groups in order bind $1, $2 and so on. */
#ifndef MATCHER_SEARCH_TEXT_MATCH_H
#define MATCHER_SEARCH_TEXT_MATCH_H

#include "matcher/regex/regex.h"
#include "matcher/search/tree/pattern.h"

/* Every match in the scope that overlaps no earlier one and is not empty. */
void regex_find_matches(Searcher *searcher, const Regex *regex, const SearchScope *scope,
                        Matches *found);

/* Does it fit the start of the binding's text? Adds what the groups bind. */
bool regex_fits_binding(Searcher *searcher, const Regex *regex, const Binding *binding,
                        Bindings *groups);

/* The metavariable of a group with a name; NULL for the others. */
const Name *regex_group_variable(Searcher *searcher, const Regex *regex, size_t group);

#endif
