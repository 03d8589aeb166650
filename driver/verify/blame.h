/* blame.h - Finds the loop that makes a translation fail, by bisection.
 * With no loop changed the program is right, and with all of them it is not. So there is a first
 * one, in the order of the source, with which it goes wrong. */
#ifndef DRIVER_VERIFY_BLAME_H
#define DRIVER_VERIFY_BLAME_H

#include "driver/trial/lab.h"

/* `program` is the translation that failed. Ends in an error, at that loop if it can. */
void blame_a_loop(Lab *lab, const Program *program, const Run *failure);

#endif
