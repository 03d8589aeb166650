/* sections.h - Which memory must be on the device for a loop, and which way must it go?
 * A footprint may be too large, but a section is really copied, so it must lie in the program's own
 * memory. Either the loop is sure to reach both its ends, or it is cut to the size of its object.
 */
#ifndef ANALYSIS_DEVICE_SECTIONS_H
#define ANALYSIS_DEVICE_SECTIONS_H

#include "analysis/device/code.h"
#include "analysis/linked/walk.h"
#include "analysis/memory/guard.h"
#include "analysis/program/points_to.h"

typedef struct {
    /* With no `first`, all of its place: for a pointer, all that the pointer leads to. */
    Footprint elements;
    bool is_cut; /* to the size of its place, at run time */
    bool is_written;
    const Type *written; /* the type of what is stored; NULL if there are several */

    /* The old values are not needed if the loop writes `filled` different things, each `depth`
     * subscripts into the place, and that is all that the section holds. NULL if they may be. */
    const Poly *filled;
    int depth;
} Section;

typedef VEC(Section) SectionVec;

/* How the size of the object behind a pointer is learnt when the loop starts. */
typedef enum {
    EXTENT_UNKNOWN,
    EXTENT_DECLARED,  /* the base is a variable */
    EXTENT_ALLOCATED, /* the allocator is asked */
    EXTENT_NAMED,     /* the pointer is compared with `candidates` */
} Extent;

/* All that the loop reaches from one base. Its arithmetic needs one piece of the device's memory,
 * the hull, although only the sections in it cross. */
typedef struct {
    Base base;
    const Symbol *variable; /* the object, or the pointer; NULL if that lies in memory */
    const Place *slot;      /* where the pointer lies; for rows, the table */
    const Targets *targets;
    bool is_start;    /* of its object */
    bool is_declared; /* it is a variable that is declared for the device */
    bool writes_node_pointers;
    Extent extent;
    Symbols candidates;
    SectionVec hull; /* together they span it; they count the base's own elements */
    SectionVec sections;
} Holding;

typedef VEC(Holding *) Holdings;

/* `own` are the variables of which each thread has a copy. What is evaluated ahead is admitted to
 * the guard. Gives the reason why not, or NULL. */
const char *find_holdings(Analysis *analysis, const Loop *loop, const Symbols *own, Guard *guard,
                          Holdings *holdings);

/* holding.c: a variable that is sent whole. */
Holding *hold_variable(const Analysis *analysis, const Symbol *variable);

/* All the objects in the chunks of a walk; it has no base, and is in no clause. */
Holding *hold_pool(Arena *arena, const PointerWalk *walk);

/* Each widens an old one instead, where the guard tells which of the two reaches further. */
void holding_add_section(Arena *arena, const Guard *guard, Holding *holding, Section section);
void holding_add_hull_part(Arena *arena, const Guard *guard, Holding *holding, Section part);

bool holding_is_written(const Holding *holding);

/* Are some of its old values needed, whatever the sizes are? */
bool holding_is_read(const Holding *holding);

/* extent.c: fills in `extent` and `candidates`. */
void find_extent(Analysis *analysis, const Loop *loop, Holding *holding);

/* What the base's first subscript counts; for rows, the second. */
const Type *element_of_base(Base base);

/* density.c: sets `filled` and `depth`, if the write leaves no gaps. */
void count_filled(Arena *arena, const Access *write, Section *section);

#endif
