/* touches.h - What may host code do to the memory that regions leave on the device?
 * This goes by the objects that pointers can lead to, so it needs no loop to be understood. */
#ifndef ANALYSIS_DEVICE_TOUCHES_H
#define ANALYSIS_DEVICE_TOUCHES_H

#include "analysis/device/sections.h"

typedef enum { TOUCH_NONE, TOUCH_READ, TOUCH_WRITE, TOUCH_FREE } TouchKind;

typedef struct {
    TouchKind kind;
    const Node *node; /* an lvalue; or a pointer that is handed to the library, */
    bool is_handed;   /* which may then reach any part of its object */
} HostTouch;

typedef struct {
    VEC(HostTouch) own;   /* in the text itself, inner ones first */
    TouchKind by_callees; /* the worst; TOUCH_FREE if they may do anything at all */
} HostTouches;

/* All that any region of the program holds. */
typedef struct {
    const World *world;
    Holdings holdings;
    Map region_holders; /* the functions that can reach a region */
    Map summaries;      /* a cache, by function */
} DeviceData;

/* Calls of the functions that are keys of `skipped` count for nothing but their arguments. */
HostTouches find_host_touches(DeviceData *data, const Node *node, const Map *skipped);
TouchKind worst_touch(const HostTouches *touches);

/* Could the host's copy of a value of this type be out of date; or, for a write, could the device
 * hold it? The type may be NULL. */
bool matters_to_device(const DeviceData *data, const Targets *targets, const Type *type,
                       bool writes);
bool part_matters(const DeviceData *data, const Symbol *variable, const Type *type, bool writes);
bool variable_matters(const DeviceData *data, const Symbol *variable, bool writes);

/* Can a function of the program run after main() has ended? */
bool has_exit_handlers(const World *world);

#endif
