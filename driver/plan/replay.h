/* replay.h - From the pins of a plan to the loops of today's program, and back.
 * A pin finds its loop by site id and fingerprint; or by the fingerprint alone, if the loop has
 * moved within its function. One that finds none is stale, and is skipped with a warning. */
#ifndef DRIVER_PLAN_REPLAY_H
#define DRIVER_PLAN_REPLAY_H

#include "driver/program.h"

/* Before options are offered. */
void place_pins(const Program *program);

/* After the proposals, which may withdraw options. */
void settle_pins(const Program *program);

/* A pin for the site that leaves all to the cost model. */
Pin blank_pin(const Translation *file, const Site *site);

/* One that leaves the loop as it is written. */
Pin serial_pin(const Translation *file, const Site *site);

/* One that asks for what the site has now. */
Pin pin_of_site(const Translation *file, const Site *site);

/* Pins that would give the program's plan again. They ask nothing of the fallback of a new order,
 * nor for what made no difference. */
Pins pins_of_program(const Program *program);

#endif
