/* scan.h - Applies the catalogue to one file after another, and prints or fixes what it finds.
 * Only the files' names outlive their turn, with what --json must say of them at its end. */
#ifndef DRIVER_MATCH_SCAN_H
#define DRIVER_MATCH_SCAN_H

#include "driver/program.h"

/* A file that cannot be searched makes it a failure, but does not stop it. */
ExitStatus scan_files(const Program *program);

#endif
