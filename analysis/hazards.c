#include "analysis/hazards.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/program/world.h"

static const char errno_names[] = "errno __errno_location __error __errno";
static const char errno_printers[] = "perror err warn verr vwarn";
static const char float_environment_functions[] =
    "fesetround fetestexcept fegetexceptflag fegetenv fesetenv feholdexcept feupdateenv fesetmode "
    "feenableexcept _mm_setcsr _mm_getcsr _MM_SET_FLUSH_ZERO_MODE _MM_SET_ROUNDING_MODE "
    "__builtin_ia32_ldmxcsr";
static const char forking_functions[] = "fork _Fork daemon forkpty";

/* How far back we look for what an errno read is about. */
enum { MAX_LOOK_BACK = 64, MAX_STATEMENT_TOKENS = 400 };

/* The latest thing in a statement that bears on errno; later members win. */
typedef enum { NOTHING, LIBRARY_RESULT, RESET, POSSIBLE_LOOP } ErrnoEvent;

static bool names_errno(const Node *node)
{
    return node->kind == NODE_IDENTIFIER && node->symbol &&
           node->symbol->storage == STORAGE_EXTERNAL && is_one_of(node->name->text, errno_names);
}

/* The whole lvalue, which in glibc is (*__errno_location()). */
static const Node *errno_lvalue(const Node *name)
{
    const Node *call = consumer_of(name);
    return name->symbol->kind == SYMBOL_FUNCTION && call && consumer_of(call) ? consumer_of(call)
                                                                              : name;
}

static bool is_errno_reset(const Node *name)
{
    const Node *lvalue = errno_lvalue(name), *user = consumer_of(lvalue);
    return is_plain_assignment(user) && node_strip(user->assign.target) == lvalue;
}

static ErrnoEvent event_in(const Node *node)
{
    ErrnoEvent event = NOTHING;
    if (node_is_loop(node) || node->kind == NODE_LABEL || node->kind == NODE_CASE ||
        node->tokens.end - node->tokens.begin > MAX_STATEMENT_TOKENS)
        return POSSIBLE_LOOP;
    if (names_errno(node) && is_errno_reset(node))
        event = RESET;
    if (node->kind == NODE_CALL && !*library_name(node))
        return POSSIBLE_LOOP;
    if (node->kind == NODE_CALL && call_kind(node) != CALL_MATH && call_kind(node) != CALL_CHEAP &&
        !names_errno(node_strip(node->call.callee)) &&
        consumer_of(node)->kind != NODE_EXPRESSION_STATEMENT)
        event = LIBRARY_RESULT;
    FOR_EACH_CHILD(child, node) {
        ErrnoEvent inner = event_in(child);
        if (inner == RESET && (node->kind == NODE_IF || node->kind == NODE_SWITCH))
            inner = NOTHING; /* it may not happen */
        event = inner > event ? inner : event;
    }
    return event;
}

/* The last event in the statements of a block before `item`. */
static ErrnoEvent event_before(const Node *item)
{
    ErrnoEvent event = NOTHING;
    int distance = 0;
    for (const Node *each = item->parent->block.items; each != item; each = each->next) {
        if (++distance > MAX_LOOK_BACK)
            return POSSIBLE_LOOP;
        const ErrnoEvent found = event_in(each);
        event = found == NOTHING ? event : found;
    }
    return event;
}

/* `if (!(f = fopen(...))) perror(...)` reads what fopen() left, and no loop's errno. So does a read
 * after `errno = 0`, if no loop can have run since. */
static bool is_about_a_nearby_call(const Node *read)
{
    bool is_in_branch = false;
    for (const Node *node = read; node->parent; node = node->parent) {
        const Node *parent = node->parent;
        ErrnoEvent event = NOTHING;
        if (parent->kind == NODE_IF && node != parent->branch.condition) {
            event = event_in(parent->branch.condition);
            is_in_branch = true;
        } else if (parent->kind == NODE_BLOCK) {
            event = event_before(node);
        }
        if (event == POSSIBLE_LOOP || node_is_loop(parent))
            return false;
        if (event == RESET || (event == LIBRARY_RESULT && is_in_branch))
            return true;
    }
    return false;
}

static void visit(const Node *node, Hazards *hazards)
{
    const Symbol *symbol = node->kind == NODE_IDENTIFIER ? node->symbol : NULL;
    if (symbol && !symbol->function) {
        const char *name = symbol->kind == SYMBOL_FUNCTION ? symbol->name->text : "";
        const bool is_library = !symbol->definition && !symbol->is_defined_elsewhere;
        const bool reads_errno = names_errno(node) ? !is_errno_reset(node)
                                                   : is_library && is_one_of(name, errno_printers);
        if (reads_errno && !is_about_a_nearby_call(node))
            hazards->errno_read = node;
        if (names_errno(node))
            hazards->errno_mention = node;
        if (!hazards->float_environment && is_one_of(name, float_environment_functions))
            hazards->float_environment = node;
        if (!hazards->fork && is_library && is_one_of(name, forking_functions))
            hazards->fork = node;
        if (!hazards->thread_start && is_library && is_one_of(name, "pthread_create thrd_create"))
            hazards->thread_start = node;
    }
    FOR_EACH_CHILD(child, node)
        visit(child, hazards);
}

static Hazards hazards_of(const Unit *unit)
{
    Hazards hazards = {0};
    FOR_EACH_ITEM(item, unit->root->unit.items) {
        if (item->kind != NODE_FUNCTION)
            continue;
        const Position position = unit->input->tokens.items[item->tokens.end - 1].span.begin;
        const Source *source = source_at(&unit->context->sources, position);
        const Node *earlier = hazards.errno_read;
        if (!source || !source->is_system)
            visit(item, &hazards);
        if (hazards.errno_read != earlier)
            map_set(unit->context->arena, &hazards.errno_readers, item, hazards.errno_read);
        if (holds_kind(item, NODE_LABEL_ADDRESS))
            map_set(unit->context->arena, &hazards.computed_jumpers, item, item);
    }
    return hazards;
}

static void keep_first(const Node **kept, const Node *other)
{
    if (!*kept)
        *kept = other;
}

static void add_hazards(Hazards *hazards, const Hazards *more)
{
    keep_first(&hazards->errno_read, more->errno_read);
    keep_first(&hazards->errno_mention, more->errno_mention);
    keep_first(&hazards->float_environment, more->float_environment);
    keep_first(&hazards->fork, more->fork);
}

void find_hazards(const World *world)
{
    Hazards anywhere = {0};
    FOR_EACH(Analysis *const, file, world->files) {
        (*file)->hazards = hazards_of((*file)->unit);
        add_hazards(&anywhere, &(*file)->hazards);
    }
    FOR_EACH(Analysis *const, file, world->files)
        add_hazards(&(*file)->hazards, &anywhere);
}
