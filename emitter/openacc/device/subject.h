/* subject.h - One variable of a compute construct, with the clause in sight that says most about
 * it. */
#ifndef EMITTER_OPENACC_DEVICE_SUBJECT_H
#define EMITTER_OPENACC_DEVICE_SUBJECT_H

#include "emitter/openacc/device/writer.h"

typedef struct {
    DeviceWriter *writer;
    const AccConstruct *compute;
    Preamble *preamble;
    StringVec *attachments; /* statements for when all variables are held, */
    StringVec *questions;   /* and for after those, when no data will move */
    const Symbol *variable;
    NodeVec uses;
    const AccClause *clause; /* the visible one that says most about the variable, */
    const AccVariable *entry;
    const AccConstruct *construct; /* and its construct */
} Subject;

/* In the place of an item for `map`: the pointer is hidden by one that has the device's address. */
extern const char FOLLOWED[];

/* variables.c */

Subject subject_for(DeviceWriter *writer, const AccConstruct *compute, const Symbol *variable);

/* Does the construct list it as `private` or `firstprivate`? */
bool is_own_copy(const AccConstruct *compute, const Symbol *variable);

/* Is the variable itself the device's, rather than a copy of the host's value? */
bool is_mapped_whole(const Subject *subject);

bool is_device_pointer(const Subject *subject);
bool has_size(const Type *type);

/* members.c */

void attach_members(Subject *subject);

#endif
