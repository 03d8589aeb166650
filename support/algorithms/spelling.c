#include "support/algorithms/spelling.h"

#include "support/text.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_WORD = 40, SHORTEST_ABBREVIATION = 4 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool is_same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Levenshtein distance, with a swap of neighbours counted as one slip and a capital as none. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++)
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = least(cost[i - 1][j - 1] + !is_same_letter(a[i - 1], b[j - 1]),
                               least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate)
{
    const char *typed = suggestion->typed;
    const size_t length = strlen(typed), candidate_length = strlen(candidate);
    if (length > LONGEST_WORD || candidate_length > LONGEST_WORD)
        return;
    const size_t distance = edit_distance(typed, length, candidate, candidate_length);
    const bool abbreviates = length >= SHORTEST_ABBREVIATION && starts_with(candidate, typed);
    const bool is_close = abbreviates || 3 * distance <= least(length, candidate_length);
    if (is_close && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

void suggestion_offer_each(Arena *arena, Suggestion *suggestion, const char *words)
{
    for (size_t length; *(words += strspn(words, " ")); words += length) {
        length = strcspn(words, " ");
        suggestion_offer(suggestion, arena_string(arena, words, length));
    }
}

const char *suggestion_hint(Arena *arena, const Suggestion *suggestion)
{
    const bool differs = suggestion->best && strcmp(suggestion->best, suggestion->typed) != 0;
    return differs ? format_string(arena, "; did you mean '%s'?", suggestion->best) : "";
}
