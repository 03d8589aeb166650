/* test.h - `--test`: do the rules match just where the comments of their test files say? */
#ifndef DRIVER_MATCH_TESTING_TEST_H
#define DRIVER_MATCH_TESTING_TEST_H

#include "driver/program.h"

/* Each test has a catalogue of its own, so a rule file that is refused spoils no other. */
ExitStatus test_rules(const Program *program);

#endif
