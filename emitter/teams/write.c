#include "emitter/teams/write.h"

#include "emitter/text/checks.h"
#include "emitter/text/directive.h"
#include "emitter/text/formula.h"
#include "emitter/text/warnings.h"
#include "lexer/marks.h"

#include <string.h>

static StringVec write_team_checks(Prologue *prologue, const Team *team)
{
    Arena *arena = prologue->arena;
    Option first = *team->members.items[0].option;
    first.threshold = team->thresholds.count == 1 ? team->thresholds.items[0] : (Threshold){0};
    StringVec checks = {0};
    if (team->thresholds.count > 1) {
        Text any = text_new(arena);
        FOR_EACH(const Threshold, threshold, team->thresholds) {
            text_separate(&any, " || ");
            text_add(&any, write_threshold(arena, threshold));
        }
        VEC_PUSH(arena, checks, format_string(arena, "(%s)", any.bytes));
    }
    const StringVec own = write_checks(prologue, &first.guard, &first);
    FOR_EACH(const char *const, check, own)
        strings_add_once(arena, &checks, *check);
    FOR_EACH(const Poly *const, limit, team->limits)
        strings_add_once(arena, &checks, write_not_negative(arena, *limit));
    return checks;
}

static Edit write_worksharing(Prologue *prologue, const Member *member)
{
    const Site *site = member->site;
    Lines lines = lines_at(prologue->unit, site->loop, site->start);
    write_construct(&lines, prologue, member->option, "for", member->waits ? NULL : "nowait");
    lines_resume(&lines, site->start);
    /* A loop that begins its line gives that line to the directive. */
    const size_t unwanted = lines.depth ? 0 : strcspn(lines.text.bytes, "#");
    return (Edit){
        {site->start, site->start}, lines.text.bytes + unwanted, lines.text.length - unwanted};
}

static void write_parallel_region(Lines *lines, Prologue *prologue, const Team *team, Span bytes,
                                  Edits inner)
{
    FOR_EACH(const Member, member, team->members) {
        const Edit directive = write_worksharing(prologue, member);
        VEC_PUSH(prologue->arena, inner, directive);
    }
    edits_sort(&inner);
    lines_add(lines, "#pragma omp parallel\n{");
    lines->depth++;
    lines_copy(lines, bytes, &inner);
    lines->depth--;
    lines_add(lines, "}");
}

static StringVec team_warnings(const Unit *unit, const Team *team)
{
    StringVec all = {0};
    FOR_EACH(const Member, member, team->members)
        add_likely_warnings(&all, unit, member->site->loop->node, member->site->bytes);
    return all;
}

Edit write_team(Prologue *prologue, const Team *team, Edits inner, const char *extra_check)
{
    const Site *first = team->members.items[0].site;
    const Span bytes = {first->bytes.begin, VEC_LAST(team->members).site->bytes.end};
    StringVec checks = write_team_checks(prologue, team);
    if (extra_check)
        VEC_PUSH(prologue->arena, checks, extra_check);
    Lines lines = lines_at(prologue->unit, first->loop, first->start);
    text_format(&lines.text, MARK_PREFIX "one team of threads for %zu loops%s */",
                team->members.count, checks.count ? ", or else the original loops" : "");
    if (checks.count) {
        const StringVec warnings = team_warnings(prologue->unit, team);
        silence_warnings(&lines, &warnings);
        lines_list(&lines, "if (", &checks, " &&", ") {");
        lines.depth++;
        write_parallel_region(&lines, prologue, team, bytes, inner);
        restore_warnings(&lines, &warnings);
        lines.depth--;
        lines_add(&lines, "} else {");
        lines.depth++;
        lines_copy(&lines, bytes, &(Edits){0});
        lines.depth--;
        lines_add(&lines, "}");
    } else {
        write_parallel_region(&lines, prologue, team, bytes, inner);
    }
    lines_finish(&lines, bytes.end);
    return (Edit){bytes, lines.text.bytes, lines.text.length};
}
