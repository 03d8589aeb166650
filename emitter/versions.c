#include "emitter/versions.h"

#include "emitter/prologue/helpers.h"
#include "emitter/region/counts.h"
#include "emitter/region/disturbance.h"
#include "emitter/region/region.h"
#include "emitter/text/checks.h"
#include "emitter/text/directive.h"
#include "emitter/text/formula.h"
#include "emitter/text/warnings.h"
#include "emitter/wide.h"
#include "emitter/writers.h"
#include "lexer/marks.h"
#include "transform/pin.h"

/* If this few iterations are work enough, then a team of one is cheap next to a single iteration,
 * and an `if` clause saves the copy. */
enum { FEW_ITERATIONS = 100 };

static void add_edit(Emitter *emitter, Edits *edits, Span span, const Text *text)
{
    VEC_PUSH(emitter->arena, *edits, (Edit){span, text->bytes, text->length});
}

static const Site *cover_of(const Emitter *emitter, const Site *site)
{
    const Site *cover = emitter->plan->choices[site->number].covered_by;
    return cover == emitter->unthreaded ? NULL : cover;
}

/* The checks that are still to be made at this site. */
static Guard remaining_guard(const Emitter *emitter, const Site *site, const Option *option)
{
    const Plan *plan = emitter->plan;
    const Site *cover = cover_of(emitter, site);
    const bool is_known =
        cover && is_checked_by(plan->sites, option, cover, plan->choices[cover->number].option);
    return is_known ? guard_new(plan->sites->analysis->unit) : option->guard;
}

static bool needs_copy(const Site *site, const Option *option, const Guard *guard)
{
    /* A rewritten header has its macros expanded, so other builds need the original. */
    const bool depends_on_build = site->settings.here.count || site->settings.at_top.count;
    if (writer_of(option) || option->region || guard->checks.count || option->margins.count ||
        lanes_rewrite_loop(option->lanes) || (site->plain_header && depends_on_build))
        return true;
    if (!option->threshold.factors.count || site->why_no_copy)
        return false;
    return option->kind == OPTION_SIMD || option->threshold.least > FEW_ITERATIONS;
}

/* The #if that the site's new code stands under, or NULL. Inside a copy that is already under the
 * outer site's #if, there is no more to ask. */
static const char *settings_condition(Emitter *emitter, const Site *site)
{
    const Site *cover = cover_of(emitter, site);
    if (cover) {
        const Guard outer_guard =
            remaining_guard(emitter, cover, emitter->plan->choices[cover->number].option);
        if (needs_copy(cover, emitter->plan->choices[cover->number].option, &outer_guard) &&
            settings_imply(&cover->settings, &site->settings))
            return NULL;
    }
    return prologue_settings(&emitter->prologue, &site->settings);
}

void emit_inside(Emitter *emitter, const Site *site, const Option *option, Edits *edits)
{
    if (site->plain_header && !(option->region && option->region->cut))
        edits_add(emitter->arena, edits, site->header, site->plain_header);
    if (option->lanes)
        edit_for_vectors(edits, &emitter->prologue, option->lanes, &emitter->vector_callees);
    emit_sites(emitter, site->number + 1 + option_takes_inner_loop(option),
               site_end(emitter->plan->sites, site), edits);
}

const char *nesting_check(Emitter *emitter, const Site *site, const Option *option)
{
    const Choice *choice = &emitter->plan->choices[site->number];
    const bool calls_guest = option->kernel && !site->match->rule->kernel_file->is_builtin;
    /* On one thread two passes are slower than the loop, so they also beware of unseen callers. */
    return (choice->surroundings->may_be_in_team || option->passes) &&
                   (option_uses_threads(option) || option->blocking || option->lockstep ||
                    calls_guest)
               ? write_alone_test(&emitter->prologue)
               : NULL;
}

static const char *clause_test(Emitter *emitter, const Site *site, const Option *option)
{
    const char *alone = nesting_check(emitter, site, option);
    if (!option->threshold.factors.count)
        return alone;
    const char *work = write_threshold(emitter->arena, &option->threshold);
    return alone ? format_string(emitter->arena, "%s && %s", work, alone) : work;
}

static const char *marked_name(const Emitter *emitter, const Option *option)
{
    return format_string(emitter->arena, "%s%s", option_name(option),
                         option_is_tested(option) ? ", " TESTED_NOT_PROVED : "");
}

static void emit_in_place(Emitter *emitter, const Site *site, const Option *option,
                          const char *condition, Edits *edits)
{
    Lines lines = lines_at(emitter->unit, site->loop, site->start);
    text_format(&lines.text, MARK_PREFIX "%s */", marked_name(emitter, option));
    if (condition)
        lines_directive(&lines, "#if %s", condition);
    write_directive(&lines, &emitter->prologue, option, clause_test(emitter, site, option));
    if (condition)
        lines_directive(&lines, "#endif");
    lines_resume(&lines, site->start);
    add_edit(emitter, edits, (Span){site->start, site->start}, &lines.text);
    emit_inside(emitter, site, option, edits);

    /* The loop now starts a line, so what follows it on its last would look like part of its body.
     */
    if (site->bytes.end && is_followed_on_its_line(emitter->unit, site->loop->node)) {
        Lines rest = lines_at(emitter->unit, site->loop, site->start);
        rest.depth = 0;
        lines_resume(&rest, site->bytes.end);
        add_edit(emitter, edits, (Span){site->bytes.end, site->bytes.end}, &rest.text);
    }
}

static Replacement replacement_at(Emitter *emitter, const Site *site, const Option *option)
{
    return (Replacement){&emitter->prologue, site, option, &emitter->plan->choices[site->number]};
}

static void add_writer_checks(StringVec *checks, Emitter *emitter, const Site *site,
                              const Option *option)
{
    const OptionWriter *writer = writer_of(option);
    const Replacement replacement = replacement_at(emitter, site, option);
    if (writer && writer->add_checks)
        writer->add_checks(checks, &replacement);
}

static void write_fast_version(Emitter *emitter, Lines *lines, const Site *site,
                               const Option *option)
{
    const OptionWriter *writer = writer_of(option);
    if (writer) {
        const Replacement replacement = replacement_at(emitter, site, option);
        writer->write(lines, &replacement);
        return;
    }
    Edits inner = {0};
    emit_inside(emitter, site, option, &inner);
    if (option->region) {
        write_region(lines, &emitter->prologue, site, option, inner);
        return;
    }
    if (option->lanes)
        declare_invariants(lines, option->lanes);
    write_directive(lines, &emitter->prologue, option, NULL);
    if (!write_wide_loop(lines, &emitter->prologue, emitter->plan, site, option, &inner))
        lines_copy(lines, site->bytes, &inner);
}

/* With too little work for threads, a loop that no compiler vectorizes unasked still gets SIMD. */
static void write_middle_version(Emitter *emitter, Lines *lines, const Site *site,
                                 const Option *threads)
{
    if (threads->kind != OPTION_THREADS_SIMD || !threads->lanes->beats_compiler)
        return;
    FOR_EACH(const Option, simd, site->options) {
        if (simd->kind != OPTION_SIMD || (threads->threshold.least <= simd->threshold.least &&
                                          !nesting_check(emitter, site, threads)))
            continue;
        StringVec checks = write_checks(&emitter->prologue, &simd->guard, simd);
        if (!checks.count)
            VEC_PUSH(emitter->arena, checks, "1");
        lines->depth--;
        lines_list(lines, "} else if (", &checks, " &&", ") {");
        lines->depth++;
        write_fast_version(emitter, lines, site, simd);
    }
}

/* Writes from `if (checks) {` to just before its closing brace. */
static void write_guarded_version(Emitter *emitter, Lines *lines, const Site *site,
                                  const Option *option, const Guard *guard)
{
    StringVec checks = write_checks(&emitter->prologue, guard, option);
    const char *alone = option->recipe ? NULL : nesting_check(emitter, site, option);
    if (alone)
        VEC_PUSH(emitter->arena, checks, alone);
    if (option->region)
        add_region_checks(&checks, &emitter->prologue, option);
    add_writer_checks(&checks, emitter, site, option);
    if (!checks.count)
        VEC_PUSH(emitter->arena, checks, "1");
    write_preface(lines, &emitter->prologue, option->region);
    const StringVec warnings = likely_warnings(emitter->unit, site->loop->node, site->bytes);
    silence_warnings(lines, &warnings);
    lines_list(lines, "if (", &checks, " &&", ") {");
    lines->depth++;
    write_fast_version(emitter, lines, site, option);
    write_middle_version(emitter, lines, site, option);
    restore_warnings(lines, &warnings);
    lines->depth--;
}

/* As the body of another statement, our `if ... else` could leave an outer `if` looking ambiguous,
 * and a pragma before it would count as that body. */
static bool needs_own_block(const Emitter *emitter, const Site *site)
{
    const Node *statement = site->loop->node;
    if (statement->parent->kind != NODE_BLOCK &&
        likely_warnings(emitter->unit, statement, site->bytes).count)
        return true;
    for (const Node *parent = statement->parent; parent->kind != NODE_BLOCK;
         statement = parent, parent = parent->parent)
        if (parent->kind == NODE_IF && parent->branch.then == statement)
            return true;
    return false;
}

static void emit_option(Emitter *emitter, const Site *site, Edits *edits);

static void emit_unthreaded(Emitter *emitter, const Site *batch, Edits *edits)
{
    emitter->unthreaded = batch;
    emit_sites(emitter, batch->number + 1, site_end(emitter->plan->sites, batch), edits);
    emitter->unthreaded = NULL;
}

static void emit_plain_threads(Emitter *emitter, const Site *site, Edits *edits)
{
    Option threads = *emitter->plan->choices[site->number].option;
    threads.in_step = NULL;
    emit_site(emitter, site, &threads, edits);
}

/* If the checks of a recipe or a kernel fail, the nest may still be large, so it gets what else was
 * planned for it. */
static Edits fallback_edits(Emitter *emitter, const Site *site, const Option *option)
{
    Edits edits = edits_after_preface(emitter->unit, option->region);
    if (option->recipe && option->recipe->checks_sizes)
        emit_option(emitter, site, &edits);
    else if (option->lockstep)
        emit_plain_threads(emitter, site, &edits);
    else if (option->kernel && kernel_fallback(emitter->plan, site))
        emit_site(emitter, site, kernel_fallback(emitter->plan, site), &edits);
    else if (option->kind == OPTION_THREADS && is_batch(emitter->plan, site))
        emit_unthreaded(emitter, site, &edits);
    return edits;
}

static const char *write_mark(const Emitter *emitter, const Option *option)
{
    return option->recipe
               ? format_string(emitter->arena,
                               MARK_PREFIX "%s; or else the loops in their own order */",
                               option->recipe->summary)
               : format_string(emitter->arena, MARK_PREFIX "%s, or else the original loop */",
                               marked_name(emitter, option));
}

/* Writes both versions, and closes the block that they may stand in. */
static void write_versions(Emitter *emitter, Lines *lines, const Site *site, const Option *option,
                           const Guard *guard, bool has_block)
{
    const Edits fallback = fallback_edits(emitter, site, option);
    lines->depth += has_block;
    write_guarded_version(emitter, lines, site, option, guard);
    lines_add(lines, "} else {");
    lines->depth++;
    lines_copy(lines, site->bytes, &fallback);
    for (int open = 1 + has_block; open > 0; open--) {
        lines->depth--;
        lines_add(lines, "}");
    }
}

static void emit_versions(Emitter *emitter, const Site *site, const Option *option,
                          const Guard *guard, Edits *edits)
{
    Lines lines = lines_at(emitter->unit, site->loop, site->start);
    const bool has_block = needs_own_block(emitter, site);
    text_format(&lines.text, "%s%s", has_block ? "{ " : "", write_mark(emitter, option));
    write_versions(emitter, &lines, site, option, guard, has_block);
    lines_finish(&lines, site->bytes.end);
    add_edit(emitter, edits, site->bytes, &lines.text);
}

/* The mark stands before the brace, so as to cover the preface too. */
static void emit_prefaced_versions(Emitter *emitter, const Site *site, const Option *option,
                                   const Guard *guard, const char *condition, Edits *edits)
{
    Lines lines = lines_at(emitter->unit, site->loop, site->start);
    text_add(&lines.text, write_mark(emitter, option));
    if (condition)
        lines_directive(&lines, "#if %s", condition);
    lines_add(&lines, "{");
    write_versions(emitter, &lines, site, option, guard, true);
    if (condition) {
        lines_directive(&lines, "#else");
        lines_copy(&lines, site->bytes, &(Edits){0});
        lines_directive(&lines, "#endif");
        lines_break(&lines, site->bytes.end);
    } else {
        lines_finish(&lines, site->bytes.end);
    }
    add_edit(emitter, edits, site->bytes, &lines.text);
}

/* In another build the loop may even end elsewhere, so all that we add stands under the #if. */
static void emit_conditional_versions(Emitter *emitter, const Site *site, const Option *option,
                                      const Guard *guard, const char *condition, Edits *edits)
{
    Lines lines = lines_at(emitter->unit, site->loop, site->start);
    const bool has_block =
        needs_own_block(emitter, site) || is_followed_on_its_line(emitter->unit, site->loop->node);
    text_add(&lines.text, write_mark(emitter, option));
    lines_directive(&lines, "#if %s", condition);
    if (has_block)
        lines_add(&lines, "{");
    write_guarded_version(emitter, &lines, site, option, guard);
    lines_add(&lines, "} else");
    lines_directive(&lines, "#endif");
    const Edits fallback = fallback_edits(emitter, site, option);
    lines_copy(&lines, site->bytes, &fallback);
    if (has_block) {
        lines_directive(&lines, "#if %s", condition);
        lines_add(&lines, "}");
        lines_directive(&lines, "#endif");
        lines_resume(&lines, site->bytes.end);
    }
    add_edit(emitter, edits, site->bytes, &lines.text);
}

void emit_site(Emitter *emitter, const Site *site, const Option *option, Edits *edits)
{
    if (option->in_step)
        option = option->in_step;
    if (option->kind == OPTION_THREADS && is_batch(emitter->plan, site))
        option = batch_option(emitter->plan, site);
    option = hand_on_counts(edits, &emitter->prologue, emitter->plan, site, option);
    const Guard guard = remaining_guard(emitter, site, option);
    const char *condition = settings_condition(emitter, site);
    if (!needs_copy(site, option, &guard))
        emit_in_place(emitter, site, option, condition, edits);
    else if (has_preface(option->region))
        emit_prefaced_versions(emitter, site, option, &guard, condition, edits);
    else if (condition)
        emit_conditional_versions(emitter, site, option, &guard, condition, edits);
    else
        emit_versions(emitter, site, option, &guard, edits);
}

/* The site's option, or else what the sites inside it have. */
static void emit_option(Emitter *emitter, const Site *site, Edits *edits)
{
    const Option *option = emitter->plan->choices[site->number].option;
    if (option->kind == OPTION_SERIAL || is_disturbed(emitter->plan, site, option))
        emit_sites(emitter, site->number + 1, site_end(emitter->plan->sites, site), edits);
    else
        emit_site(emitter, site, option, edits);
}

void emit_fusion(Emitter *emitter, const Fusion *fusion, Edits *edits)
{
    const Site *first = fusion->members.items[0], *last = VEC_LAST(fusion->members);
    const Span bytes = {first->bytes.begin, last->bytes.end};
    const Option *option = &fusion->option;
    Edits fallback = {0};
    emitter->unfused = fusion;
    emit_sites(emitter, first->number, site_end(emitter->plan->sites, last), &fallback);

    StringVec checks = write_checks(&emitter->prologue, &option->guard, option), warnings = {0};
    add_writer_checks(&checks, emitter, first, option);
    if (!checks.count)
        VEC_PUSH(emitter->arena, checks, "1");
    FOR_EACH(const Site *const, member, fusion->members)
        add_likely_warnings(&warnings, emitter->unit, (*member)->loop->node, (*member)->bytes);
    Lines lines = lines_at(emitter->unit, first->loop, first->start);
    text_add(&lines.text, write_mark(emitter, option));
    silence_warnings(&lines, &warnings);
    lines_list(&lines, "if (", &checks, " &&", ") {");
    lines.depth++;
    write_fast_version(emitter, &lines, first, option);
    restore_warnings(&lines, &warnings);
    lines.depth--;
    lines_add(&lines, "} else {");
    lines.depth++;
    lines_copy(&lines, bytes, &fallback);
    lines.depth--;
    lines_add(&lines, "}");
    lines_finish(&lines, bytes.end);
    add_edit(emitter, edits, bytes, &lines.text);
}
