#include "matcher/search/text_match.h"

typedef struct {
    const char *bytes;
    size_t length;
    Position base;
    bool is_in_file; /* the type of an expression has a spelling, but no bytes of its own */
} Subject;

const Name *regex_group_variable(Searcher *searcher, const Regex *regex, size_t group)
{
    const char *name = regex_group_name(regex, group);
    Names *names = &searcher_context(searcher)->names;
    return name ? intern_string(names, format_string(searcher->arena, "$%s", name)) : NULL;
}

static void bind_groups(Searcher *searcher, const Regex *regex, Subject subject,
                        const RegexRange *ranges, Bindings *bindings)
{
    Names *names = &searcher_context(searcher)->names;
    for (size_t group = 1; group < regex_group_count(regex); group++) {
        const RegexRange range = ranges[group];
        if (range.begin == REGEX_UNSET || !spend(searcher, 1 + range.end - range.begin))
            continue;
        Binding binding = {regex_group_variable(searcher, regex, group),
                           .span = {subject.base, subject.base}};
        if (!binding.variable)
            binding.variable = intern_string(names, format_string(searcher->arena, "$%zu", group));
        if (subject.is_in_file)
            binding.span =
                (Span){subject.base + (Position)range.begin, subject.base + (Position)range.end};
        binding.spelling = intern(names, subject.bytes + range.begin, range.end - range.begin);
        binding.is_shared = map_get(&searcher->shared, binding.variable) != NULL;
        VEC_PUSH(searcher->arena, *bindings, binding);
    }
}

static Subject subject_at(const Searcher *searcher, Span span)
{
    const Source *source = searcher->outline->unit->input->source;
    return (Subject){source_bytes(source, span.begin), span_length(span), span.begin, true};
}

static bool find(Searcher *searcher, const Regex *regex, Subject subject, size_t from,
                 bool is_anchored, RegexRange *ranges)
{
    const RegexAnswer answer = regex_find_groups(regex, subject.bytes, subject.length, from,
                                                 is_anchored, &searcher->steps_left, ranges);
    if (answer == REGEX_GAVE_UP)
        searcher->steps_left = 0;
    return answer == REGEX_YES;
}

void regex_find_matches(Searcher *searcher, const Regex *regex, const SearchScope *scope,
                        Matches *found)
{
    const Subject subject = subject_at(searcher, scope->span);
    RegexRange *ranges = ARENA_ARRAY(searcher->arena, RegexRange, regex_group_count(regex));
    for (size_t from = 0; from < subject.length && spend(searcher, 1) &&
                          find(searcher, regex, subject, from, false, ranges);) {
        const RegexRange whole = ranges[0];
        from = whole.end + (whole.begin == whole.end);
        if (whole.begin == whole.end)
            continue;
        Match match = {{subject.base + (Position)whole.begin, subject.base + (Position)whole.end},
                       .kind = MATCH_REGEX};
        bind_groups(searcher, regex, subject, ranges, &match.bindings);
        matches_add(searcher, found, &match, &scope->bindings);
    }
}

bool regex_fits_binding(Searcher *searcher, const Regex *regex, const Binding *binding,
                        Bindings *groups)
{
    Subject subject = subject_at(searcher, binding->span);
    if (!subject.length && binding->spelling)
        subject =
            (Subject){binding->spelling->text, binding->spelling->length, subject.base, false};
    RegexRange *ranges = ARENA_ARRAY(searcher->arena, RegexRange, regex_group_count(regex));
    if (!spend(searcher, regex_group_count(regex)) ||
        !find(searcher, regex, subject, 0, true, ranges))
        return false;
    bind_groups(searcher, regex, subject, ranges, groups);
    return true;
}
