#include "analysis/graph.h"

#include "analysis/dump.h"
#include "analysis/memory/alias.h"
#include "analysis/memory/direction.h"
#include "analysis/proof.h"
#include "support/formats/dot.h"

enum { MOST_DRAWN_ACCESSES = 50 }; /* each pair may get an edge */

static const char ORDERS[] = "color=red";
static const char SETTLED[] = "color=gray";
static const char CHECKED[] = "dir=none, style=dashed";
static const char UNKNOWN[] = "dir=none, style=dotted, color=red";

/* Each loop is a cluster. Its nodes are numbered from `first_node`: accesses, then scalars. */
typedef struct {
    Text *out;
    Arena *arena;
    const Analysis *analysis;
    const Loop *loop;
    size_t first_node;
} Cluster;

static size_t node_of(const Cluster *cluster, const Access *access)
{
    return cluster->first_node + (size_t)(access - cluster->loop->body->accesses.items);
}

static void draw_edge(const Cluster *cluster, size_t from, size_t to, const char *label,
                      const char *style)
{
    text_format(cluster->out, "        n%zu -> n%zu [%s, %s];\n", from, to,
                dot_label(cluster->arena, label), style);
}

static void join(const Cluster *cluster, const Access *from, const Access *to, const char *label,
                 const char *style)
{
    draw_edge(cluster, node_of(cluster, from), node_of(cluster, to), label, style);
}

/* How the proof takes the conflicts on that memory out of the way; NULL if it does not. */
static const char *remedy_for(const Proof *proof, const Place *place)
{
    FOR_EACH(const Copy, copy, proof->copies)
        if (copy->place->outer ? place_equal(copy->place, place)
                               : base_equal(copy->place->base, place->base))
            return "each thread has a copy";
    FOR_EACH(const AtomicUpdate, update, proof->atomics)
        if (base_equal(update->base, place->base))
            return "updated atomically";
    FOR_EACH(const SharedScalar, scalar, proof->scalars)
        if (scalar->variable == place->base.object)
            return "each thread has a copy";
    return NULL;
}

static void draw_dependence(const Cluster *cluster, const Dependence *dependence)
{
    const char *kind = !dependence->source->writes ? "anti"
                       : dependence->sink->writes  ? "output"
                                                   : "flow";
    join(cluster, dependence->source, dependence->sink,
         format_string(cluster->arena, "%s\n%s", kind, dependence_text(cluster->arena, dependence)),
         ORDERS);
}

/* Either may come first, as a[i] and a[n - i] do. */
static void draw_meeting(const Cluster *cluster, const Access *write, const Access *other)
{
    const Dependence there = describe_dependence(cluster->arena, write, other);
    const Dependence back = describe_dependence(cluster->arena, other, write);
    if (there.loops.count)
        draw_dependence(cluster, &there);
    if (back.loops.count && (!there.loops.count || back.source != there.source))
        draw_dependence(cluster, &back);
    if (!there.loops.count && !back.loops.count)
        join(cluster, write, other, "may meet", UNKNOWN);
}

static void draw_pair(const Cluster *cluster, const Access *write, const Access *other)
{
    const Analysis *analysis = cluster->analysis;
    const Loop *loop = cluster->loop;
    const bool has_one_base = base_equal(write->place->base, other->place->base);
    if (!has_one_base && bases_never_alias(analysis, write->place->base, other->place->base))
        return;
    Guard guard = guard_new(analysis->unit);
    guard_assumptions(&guard, loop->body->range->assumptions);
    const size_t common_checks = guard.checks.count;
    DependenceTest test = dependence_test_new(analysis, loop, &guard);
    const PairAnswer answer = test_pair(&test, write, other, loop->body->range);
    const char *remedy = has_one_base ? remedy_for(loop->proof, write->place) : NULL;
    if (answer == PAIR_APART && guard.checks.count == common_checks)
        return;
    if (remedy)
        join(cluster, write, other, remedy, SETTLED);
    else if (answer == PAIR_APART)
        join(cluster, write, other, format_string(cluster->arena, "none if %s", guard_text(&guard)),
             CHECKED);
    else if (answer == PAIR_MEETS)
        draw_meeting(cluster, write, other);
    else
        join(cluster, write, other, answer == PAIR_MAY_ALIAS ? "may overlap" : "may meet", UNKNOWN);
}

static void draw_accesses(const Cluster *cluster)
{
    Arena *arena = cluster->arena;
    const Body *body = cluster->loop->body;
    FOR_EACH(const Access, access, body->accesses)
        text_format(
            cluster->out, "        n%zu [%s];\n", node_of(cluster, access),
            dot_label(arena, format_string(arena, "%s %s", access->writes ? "write" : "read",
                                           place_text(arena, access->place, poly_text))));
    FOR_EACH(const Access, write, body->accesses)
        FOR_EACH(const Access, other, body->accesses)
            if (write->writes && !(other->writes && other < write))
                draw_pair(cluster, write, other);
}

/* A proof that fails on a scalar may list it as a reduction with no operator. */
static bool is_settled(const SharedScalar *scalar)
{
    return scalar->sharing != SHARE_REDUCTION || scalar->reduction;
}

/* Every iteration has an assigned scalar in common with every other. */
static void draw_scalar(const Cluster *cluster, size_t node, const Symbol *variable)
{
    text_format(cluster->out, "        n%zu [%s, shape=ellipse];\n", node,
                dot_label(cluster->arena, variable->name->text));
    FOR_EACH(const SharedScalar, scalar, cluster->loop->proof->scalars)
        if (scalar->variable == variable && is_settled(scalar)) {
            draw_edge(cluster, node, node, sharing_text(cluster->arena, scalar), SETTLED);
            return;
        }
    draw_edge(cluster, node, node, "may carry a value", UNKNOWN);
}

/* Gives the number of the next free node. */
static size_t draw_body(const Cluster *cluster)
{
    const Loop *loop = cluster->loop;
    const Body *body = loop->body;
    size_t node = cluster->first_node;
    if (!body->obstacle && body->accesses.count <= MOST_DRAWN_ACCESSES) {
        draw_accesses(cluster);
        node += body->accesses.count;
        FOR_EACH(ScalarUse *const, use, body->scalars)
            if ((*use)->first_write && (*use)->variable != loop->header.index)
                draw_scalar(cluster, node++, (*use)->variable);
    }
    if (node > cluster->first_node)
        return node;
    const char *why_empty = body->obstacle         ? body->obstacle
                            : body->accesses.count ? "it has too many accesses to draw"
                                                   : "it touches nothing";
    text_format(cluster->out, "        n%zu [%s, shape=plaintext];\n", node,
                dot_label(cluster->arena, why_empty));
    return node + 1;
}

void draw_dependences(Text *out, const Analysis *analysis)
{
    Cluster cluster = {out, analysis->arena, analysis, .first_node = 0};
    dot_open(out, analysis->unit->input->source->path);
    FOR_EACH(Loop *const, loop, analysis->loops) {
        Text title = text_new(cluster.arena);
        dump_loop_label(&title, analysis, *loop);
        text_add(&title, verdict_name((*loop)->proof->verdict));
        text_format(out, "    subgraph cluster_%zu {\n        %s;\n", cluster.first_node,
                    dot_label(cluster.arena, title.bytes));
        cluster.loop = *loop;
        cluster.first_node = draw_body(&cluster);
        text_add(out, "    }\n");
    }
    text_add(out, "}\n");
}
