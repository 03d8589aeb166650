/* The directives of a launch: `target`, then `teams`, then those of its loops. They are not
 * combined, since a variable may be in a clause of each, and clang takes less code when they are.
 */
#include "emitter/openacc/device/writer.h"

#include "analysis/expression.h"
#include "analysis/openacc/claim.h"
#include "emitter/device/lent.h"
#include "emitter/text/checks.h"
#include "emitter/text/warnings.h"
#include "lexer/marks.h"
#include "transform/editable.h"

#include <string.h>

/* What the launches of one construct share. */
typedef struct {
    DeviceWriter *writer;
    const char *region;
    Map items;
    const char *gangs, *threads; /* how many; NULL leaves that to OpenMP */
} Compute;

static void add_variables(const DeviceWriter *writer, StringVec *words, const char *clause,
                          const Symbols *variables)
{
    StringVec names = {0};
    FOR_EACH(const Symbol *const, variable, *variables)
        VEC_PUSH(writer->arena, names, (*variable)->name->text);
    add_clause(writer, words, clause, &names);
}

static void add_reductions(DeviceWriter *writer, StringVec *words, const AccReductions *reductions)
{
    FOR_EACH(const AccReduction, each, *reductions) {
        const AccVariable *entry = each->entry;
        add_line(writer, words, "reduction(%s:%s)",
                 prologue_reduction(&writer->lowering->prologue, each->reduction,
                                    innermost_element(entry ? entry->type : each->variable->type)),
                 entry ? entry->text : each->variable->name->text);
    }
}

/* Loops */

/* Gangs do not wait for each other, so loops of one length must give them the same iterations. */
static void add_distribution(const DeviceWriter *writer, const Launch *launch,
                             const SharedLoop *shared, StringVec *words)
{
    const AccValue *chunk = static_chunk(shared);
    if (chunk && chunk->is_constant) {
        add_line(writer, words, "dist_schedule(static, %s)", chunk->text);
        return;
    }
    FOR_EACH(SharedLoop *const, other, launch->loops)
        if ((*other)->has_gangs && (*other)->loop != shared->loop) {
            add_line(writer, words, "dist_schedule(static)");
            return;
        }
}

/* A program may have OpenMP's directive on a loop too, for compilers with no OpenACC. Neither that
 * nor a hint such as `#pragma unroll` can stand between our directive and the loop. */
static void drop_other_pragmas(DeviceWriter *writer, const Node *loop)
{
    const Unit *unit = writer->lowering->unit;
    const Token *tokens = unit->input->tokens.items;
    for (TokenIndex at = loop->tokens.begin - 1; tokens[at].kind == TOKEN_PRAGMA; at--) {
        const AccDirective *directive = map_get(&unit->directives, &tokens[at]);
        const char *text = tokens[at].text->text;
        Span bytes;
        if (directive && acc_reach(directive->kind) > APPLIES_TO_STATEMENT)
            return;
        if (directive || is_openmp_but_no_loop(&tokens[at]) || strstr(text, "diagnostic") ||
            !unit_editable(unit, (TokenRange){at, at + 1}, &bytes))
            continue;
        Text comment = text_new(writer->arena);
        add_as_comment(&comment, text);
        replace_keeping_lines(&writer->lowering->edits, unit, bytes, comment.bytes);
    }
}

static void write_loop_directive(DeviceWriter *writer, const Launch *launch,
                                 const SharedLoop *shared)
{
    StringVec words = {0};
    if (shared->has_gangs)
        add_line(writer, &words, "distribute");
    if (shared->has_threads)
        add_line(writer, &words, "parallel for");
    if (shared->has_lanes) {
        add_line(writer, &words, "simd");
        prologue_template(&writer->lowering->prologue, "quiet", "c2omp_quiet", (Hole[]){{0}});
    }
    if (shared->depth > 1)
        add_line(writer, &words, "collapse(%d)", shared->depth);
    if (shared->has_gangs)
        add_distribution(writer, launch, shared, &words);
    add_variables(writer, &words, "private(", &shared->privates);
    if (shared->has_threads) {
        add_variables(writer, &words, "firstprivate(", &shared->last_values);
        add_variables(writer, &words, "lastprivate(", &shared->last_values);
    }
    if (shared->has_threads || shared->has_lanes)
        add_reductions(writer, &words, &shared->reductions);
    const char *mark = launch->scope.compute ? "" : MARK_PREFIX "as directed */\n";
    wrap_statement(writer->lowering, shared->construct ? shared->construct : launch->scope.compute,
                   shared->loop->node,
                   format_string(writer->arena, "%s%s", mark, pragma_text(writer, &words)), "");
}

/* Do the loop's threads change it for other code of their gang? */
static bool is_lent_to_threads(DeviceScope scope, const SharedLoop *shared, const Symbol *variable)
{
    const NodeVec inside = free_uses(scope.constructs, shared->loop->node, variable),
                  all = uses_in(scope.constructs->analysis, variable, scope.statement);
    const bool may_be_local =
        is_scalar_type(variable->type) || is_gang_private(scope, variable) ||
        free_uses(scope.constructs, scope.statement, variable).count < all.count;
    return may_be_local && uses_change(&inside) && all.count > inside.count &&
           !symbols_have(&shared->privates, variable) && !is_register(variable);
}

static void shield_lent_variables(DeviceWriter *writer, DeviceScope scope, const SharedLoop *shared)
{
    const Node *loop = shared->loop->node;
    const Symbols variables = acc_outer_variables(writer->lowering->analysis, loop);
    Preamble shields = {0};
    FOR_EACH(const Symbol *const, variable, variables)
        if (is_lent_to_threads(scope, shared, *variable))
            VEC_PUSH(writer->arena, shields.statements,
                     write_lent(&writer->lowering->prologue,
                                format_string(writer->arena, "&%s", (*variable)->name->text)));
    wrap_in_block(writer, shared->construct ? shared->construct : scope.compute, loop, &shields);
}

/* `gang` is the number of the gang that runs, and `count` how many there are. */
static void share_among_counted(DeviceWriter *writer, const SharedLoop *shared, const char *gang,
                                const char *count)
{
    const AccConstruct *construct = shared->construct;
    if (!shared->is_dealt) {
        wrap_statement(writer->lowering, construct, shared->loop->node,
                       format_string(writer->arena, "{ if (%s == 0) {", gang), "} }");
        return;
    }
    const char *trip = new_local(writer, "trip");
    wrap_statement(writer->lowering, construct, shared->loop->node,
                   format_string(writer->arena, "{\nlong %s = 0;", trip), "}");
    wrap_statement(writer->lowering, construct, loop_statement(VEC_LAST(construct->loops)),
                   format_string(writer->arena, "if (%s++ / (%s) %% %s == %s) {", trip,
                                 static_chunk(shared)->text, count, gang),
                   "}");
}

static void write_loops(DeviceWriter *writer, const Launch *launch, const char *gang,
                        const char *count)
{
    FOR_EACH(SharedLoop *const, each, launch->loops) {
        SharedLoop shared = **each;
        if (shared.has_gangs && launch->gangs == GANGS_COUNTED) {
            share_among_counted(writer, &shared, gang, count);
            shared.has_gangs = false;
        }
        if (shared.has_threads && !shared.has_gangs)
            shield_lent_variables(writer, launch->scope, &shared);
        if (shared.construct)
            write_loop_copies(writer, &shared);
        if (is_shared_out(&shared)) {
            drop_other_pragmas(writer, shared.loop->node);
            write_loop_directive(writer, launch, &shared);
        }
    }
}

static const char *describe_levels(const Launch *launch, const SharedLoop *shared)
{
    if (!shared->has_gangs || launch->gangs != GANGS_TEAMS)
        return shared->has_threads ? "on the threads of a device's team" : NULL;
    return shared->has_threads ? "on a device's teams and their threads" : "on a device's teams";
}

static void answer_for_loops(DeviceWriter *writer, const Launch *launch)
{
    const Loop *outermost = NULL;
    FOR_EACH(SharedLoop *const, each, launch->loops) {
        const Loop *loop = (*each)->loop;
        const char *levels = describe_levels(launch, *each);
        if (outermost && lies_in(loop->node, outermost->node))
            continue;
        LoopAnswer *answer = answer_for(writer->lowering, loop);
        if (!levels) {
            *answer =
                (LoopAnswer){verdict_name(loop->proof->verdict), "none",
                             .reason = format_string(
                                 writer->arena, "a device runs its iterations in turn: %s",
                                 (*each)->why_in_turn ? (*each)->why_in_turn
                                                      : "the teams and threads serve other loops")};
            continue;
        }
        outermost = loop;
        answer_for_nest(writer->lowering, loop, "offload", levels);
        if ((*each)->is_proved)
            *answer =
                (LoopAnswer){verdict_name(loop->proof->verdict), "offload",
                             .reason = format_string(writer->arena,
                                                     "it is proved parallel, and runs %s", levels)};
    }
}

void write_function_loops(DeviceWriter *writer, const Node *function)
{
    const Launch *launch = plan_function(writer->constructs, function);
    const bool is_for_device = map_get(&writer->device_functions, function);
    write_loops(writer, is_for_device ? launch : launch_in_turn(launch), NULL, NULL);
    if (is_for_device)
        answer_for_loops(writer, launch);
}

/* Launches */

/* Each team needs its own of those that it changes. */
static void add_gang_variables(const DeviceWriter *writer, const Launch *launch, StringVec *words)
{
    const DeviceScope scope = launch->scope;
    const Symbols variables = acc_outer_variables(writer->lowering->analysis, scope.statement);
    Symbols unset = {0}, copied = {0};
    FOR_EACH(const Symbol *const, variable, variables) {
        const NodeVec uses = free_uses(scope.constructs, scope.statement, *variable);
        if (!uses_change(&uses) || !is_gang_private(scope, *variable) ||
            gang_section(scope.compute, *variable))
            continue;
        Symbols *list = is_unset_at_first(writer, scope, *variable) ? &unset : &copied;
        VEC_PUSH(writer->arena, *list, *variable);
    }
    add_variables(writer, words, "private(", &unset);
    add_variables(writer, words, "firstprivate(", &copied);
}

static const char *write_teams(const Compute *compute, const Launch *launch, const char *gang)
{
    DeviceWriter *writer = compute->writer;
    StringVec words = {0};
    add_line(writer, &words, gang ? "teams distribute" : "teams");
    if (!gang && launch->count)
        add_line(writer, &words, "num_teams(%s)", compute->gangs);
    if (gang && !launch->count)
        add_line(writer, &words, "num_teams(1)");
    if (compute->threads)
        add_line(writer, &words, "thread_limit(%s)", compute->threads);
    if (!gang)
        add_gang_variables(writer, launch, &words);
    add_reductions(writer, &words, &launch->reductions);
    const char *pragma = pragma_text(writer, &words);
    return gang ? format_string(writer->arena, "%s\nfor (%s = 0; %s < %s; %s++)", pragma, gang,
                                gang, launch->count ? compute->gangs : "1", gang)
                : pragma;
}

static void write_launch(const Compute *compute, const Launch *launch)
{
    DeviceWriter *writer = compute->writer;
    const DeviceScope scope = launch->scope;
    const char *gang = launch->gangs == GANGS_COUNTED ? new_local(writer, "gang") : NULL;
    StringVec words = {0};
    add_line(writer, &words, "target if(%s.on_device != 0)", compute->region);
    add_target_clauses(writer, launch, &compute->items, &words);
    hide_followed_pointers(writer, launch, &compute->items);
    Text opening = text_new(writer->arena);
    if (gang)
        text_format(&opening, "{\nint %s = 0;\n", gang);
    text_format(&opening, MARK_PREFIX "on the device */\n%s", pragma_text(writer, &words));
    if (launch->gangs != GANGS_ONE)
        text_format(&opening, "\n%s", write_teams(compute, launch, gang));
    wrap_statement(writer->lowering, scope.compute, scope.statement, opening.bytes,
                   gang ? "}" : "");
    write_gang_copies(writer, launch, &compute->items);
    write_loops(writer, launch, gang, compute->gangs);
}

/* The launch with all its loops in turn, as text with no margin. */
static const char *write_fallback(const Compute *compute, const Launch *launch)
{
    DeviceWriter *writer = compute->writer;
    Lowering *lowering = writer->lowering;
    const Node *statement = launch->scope.statement;
    const Lowering outer = *lowering;
    lowering->edits = (Edits){0};
    memset(&lowering->wrappings, 0, sizeof lowering->wrappings);
    write_launch(compute, launch_in_turn(launch));
    FOR_EACH(AccConstruct *const, each, writer->constructs->all)
        if (lies_in((*each)->pragma, statement))
            replace_directive(lowering, *each, NULL);
    write_wrappings(lowering);
    edits_sort(&lowering->edits);
    Span bytes = {0};
    unit_editable(lowering->unit, statement->tokens, &bytes);
    Text copy = text_new(writer->arena);
    edits_apply(&copy, lowering->unit->input->source, bytes, &lowering->edits);
    lowering->edits = outer.edits, lowering->wrappings = outer.wrappings;

    const char *margin = lines_like(lowering->unit, bytes.begin).margin;
    const StringVec warnings = likely_warnings(lowering->unit, statement, bytes);
    Lines lines = {text_new(writer->arena), lowering->unit, "\n", "", "    ", .depth = 1};
    silence_warnings(&lines, &warnings);
    for (const char *at = copy.bytes; *at; at += strspn(at, "\r\n")) {
        at += starts_with(at, margin) ? strlen(margin) : 0;
        lines_add(&lines, "%.*s", (int)strcspn(at, "\r\n"), at);
        at += strcspn(at, "\r\n");
    }
    restore_warnings(&lines, &warnings);
    return lines.text.bytes;
}

/* Programs use `if` to say when a loop is independent, but `target if(0)` would still run it on the
 * host's threads. */
static bool rests_on_condition(const Unit *unit, const Launch *launch)
{
    const Node *statement = launch->scope.statement;
    FOR_EACH(SharedLoop *const, shared, launch->loops)
        if (is_shared_out(*shared) && !(*shared)->is_proved &&
            condition_over(launch->scope.compute))
            return (node_is_loop(statement) || statement->kind == NODE_BLOCK) &&
                   can_be_copied(unit, statement);
    return false;
}

static void write_guard(const Compute *compute, const Launch *launch)
{
    DeviceWriter *writer = compute->writer;
    StringVec checks = {0};
    if (launch->guard) {
        Guard guard = guard_copy(launch->guard);
        guard_simplify(&guard);
        checks = write_checks(&writer->lowering->prologue, &guard, &(Option){0});
    }
    if (rests_on_condition(writer->lowering->unit, launch))
        add_line(writer, &checks, "%s.is_wanted", compute->region);
    if (checks.count)
        wrap_statement(
            writer->lowering, launch->scope.compute, launch->scope.statement,
            format_string(writer->arena, "if (%s) {",
                          join_strings(writer->arena, &checks, " &&\n    ")),
            format_string(writer->arena, "} else {%s\n}", write_fallback(compute, launch)));
}

/* The host evaluates it, once. */
static const char *write_size(DeviceWriter *writer, const AccDirective *directive,
                              AccClauseKind kind, Preamble *preamble)
{
    const AccClause *clause = acc_clause(directive, kind);
    if (!clause)
        return NULL;
    const AccValue *value = &clause->values.items[0];
    if (value->is_constant)
        return value->text[strspn(value->text, "0123456789")]
                   ? format_string(writer->arena, "(%s)", value->text)
                   : value->text;
    const char *local = new_local(writer, clause->name);
    add_line(writer, &preamble->declarations,
             "__attribute__((__unused__)) const int %s = (int)(%s);", local, value->text);
    return local;
}

static bool check_words(const DeviceWriter *writer, const AccConstruct *compute)
{
    static const char *const words[] = {
        "target",    "teams",    "distribute", "parallel",     "simd",          "map",
        "to",        "tofrom",   "alloc",      "private",      "firstprivate",  "lastprivate",
        "reduction", "collapse", "num_teams",  "thread_limit", "is_device_ptr", "on_device"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (is_macro_word(writer->lowering->unit, words[i]))
            return acc_refuse(writer->lowering->analysis, compute,
                              "'%s' is a macro, so no directive for a device can use that word",
                              words[i]);
    return true;
}

/* A loop of `kernels` that the host runs still has an index of its own. */
static void write_host_loops(DeviceWriter *writer, const AccConstruct *compute,
                             const Launches *launches)
{
    FOR_EACH(AccConstruct *const, each, writer->constructs->all) {
        bool is_for_host = (*each)->compute == compute && (*each)->loops.count;
        FOR_EACH(Launch *const, launch, *launches)
            is_for_host = is_for_host && !lies_in((*each)->statement, (*launch)->scope.statement);
        if (is_for_host)
            write_loop_copies(writer, &(SharedLoop){(*each)->loops.items[0], *each, .depth = 1});
    }
}

void write_compute(DeviceWriter *writer, const AccConstruct *construct)
{
    const AccDirective *directive = construct->directive;
    if (!check_words(writer, construct))
        return;
    Preamble preamble = hold_clauses(writer, construct);
    hold_callees_globals(writer, construct, &preamble);
    Compute compute = {writer, preamble.region, hold_variables(writer, construct, &preamble),
                       write_size(writer, directive, ACC_NUM_GANGS, &preamble),
                       write_size(writer, directive, ACC_VECTOR_LENGTH, &preamble)};
    const char *workers = write_size(writer, directive, ACC_NUM_WORKERS, &preamble);
    if (workers && compute.threads)
        compute.threads = format_string(writer->arena, "%s * %s", workers, compute.threads);
    wrap_in_block(writer, construct, construct->statement, &preamble);
    const Launches launches = plan_launches(writer->constructs, construct);
    write_host_loops(writer, construct, &launches);
    FOR_EACH(Launch *const, launch, launches) {
        write_guard(&compute, *launch);
        write_launch(&compute, *launch);
        answer_for_loops(writer, *launch);
        const Node *statement = (*launch)->scope.statement;
        if (find_locked_atomic(writer->constructs, statement))
            map_set(writer->arena, &writer->locking, statement, statement);
    }
}
