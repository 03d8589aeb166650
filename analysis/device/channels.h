/* channels.h - What does one block of a loop's iterations need of an array?
 * With subscripts a*i + b it is a window, which slides along with the blocks. Scattered elements,
 * and the fields of an array of structs, can be packed by the host, one for each iteration. */
#ifndef ANALYSIS_DEVICE_CHANNELS_H
#define ANALYSIS_DEVICE_CHANNELS_H

#include "analysis/device/sections.h"
#include "analysis/scalars/usage.h"

/* Iteration i stays within the elements stride*i + least to stride*i + most. */
typedef struct {
    const Poly *least, *most;
} Reach;

typedef struct {
    const Holding *holding;
    const Poly *stride;
    Reach touched;
    Reach written; /* zeroed if nothing is; those of two iterations never overlap */
} Window;

/* One number for each iteration, such as `x[column[i]]` or `option[i].strike`. */
typedef struct {
    const Holding *holding;
    const Place
        *place;   /* the host can find it, from the index and from tables that stay the same */
    NodeVec uses; /* all are in the loop's own text */
    bool is_written, needs_old_value;
} Packet;

typedef VEC(Window) Windows;
typedef VEC(Packet) Packets;

/* Each adds to its list and to the guard only if it can serve all accesses of the holding. */
bool find_window(const Loop *loop, const Holding *holding, Guard *guard, Windows *windows);
bool find_packets(const Loop *loop, const Holdings *all, const Holding *holding, Guard *guard,
                  Packets *packets);

/* Is the node a use of one of them, or part of such a use? */
bool is_packed(const Packets *packets, const Node *node);

#endif
