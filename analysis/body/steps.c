/* Reads a time loop whose steps are counted at run time, whatever its header. */
#include "analysis/body/reader.h"

static const Omissions *omissions_in(const Reader *reader, const Frame *frame)
{
    if (!frame)
        return reader->known->omissions;
    const Omissions *outer = omissions_in(reader, frame->caller);
    return outer ? map_get(&outer->of_call, frame->call) : NULL;
}

bool passes_omission(Reader *reader, const Node *statement)
{
    const Omissions *own = reader->known->omissions ? omissions_in(reader, reader->frame) : NULL;
    const Node *test = own ? map_get(&own->test_of_statement, statement) : NULL;
    if (test && test != statement)
        value_of(reader, test);
    return test != NULL;
}

/* Its type says that it is not negative, and that sums with it are far from overflowing. */
static const Poly *name_last_step(Reader *reader)
{
    Atom *atom = new_atom(reader, NULL, type_named("unsigned short"));
    atom->text = "c2omp_last_step";
    while (names_find(&reader->analysis->unit->context->names, atom->text))
        atom->text = format_string(reader->arena, "%s_", atom->text);
    return poly_atom(reader->arena, atom);
}

void read_steps(Reader *reader)
{
    const Loop *loop = reader->loop;
    const Poly *last = name_last_step(reader);
    const Progressions progressions = find_progressions(reader, loop);
    forget_writes(reader, loop);
    Range *range = new_range(reader, loop);
    range->start = range->low = poly_constant(reader->arena, 0);
    range->high = last;
    range->step = poly_constant(reader->arena, 1);
    range->counts_up = range->is_exact = true;
    make_indices(reader, range, "#", type_pointer_sized(false));
    reader->body->range = range;
    bind_progressions(reader, &progressions, range);
    read_iteration(reader, loop, range, true);
    note_turns(reader);
}
