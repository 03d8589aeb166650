/* barrier.h - A call before host code, which makes sure that the device has nothing newer. */
#ifndef TRANSFORM_DEVICE_BARRIER_H
#define TRANSFORM_DEVICE_BARRIER_H

#include "analysis/memory/guard.h"

/* Each is the function of that name in emitter/templates/device/device.c. */
typedef enum {
    ASK_READ,
    ASK_WRITE,
    ASK_DISCARD, /* it is about to die */
    ASK_EVICT,   /* OpenMP is about to map it by itself */
    ASK_READ_ALL,
    ASK_WRITE_ALL,
    ASK_FORGET,
    ASK_FETCH,
    ASK_RELEASE,
    ASK_CLOSE,
} AskKind;

typedef struct {
    AskKind kind;
    const char *text;   /* of an lvalue; from ASK_READ_ALL on, of the start of an object */
    Footprint elements; /* or else these */
} Ask;

typedef VEC(Ask) Asks;

typedef enum {
    BEFORE_STATEMENT,
    BEFORE_DECLARATION,
    BEFORE_EXPRESSION, /* a loop's condition or third clause */
    IN_NEW_BRACES,     /* with the statement */
} BarrierForm;

typedef struct {
    BarrierForm form;
    Span bytes;  /* of what it stands before */
    Guard guard; /* if that fails, all is released instead */
    Asks asks;
} Barrier;

typedef VEC(Barrier) Barriers;

#endif
