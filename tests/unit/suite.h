/* suite.h - What a unit test program defines; main.c runs it. */
#ifndef TESTS_UNIT_SUITE_H
#define TESTS_UNIT_SUITE_H

#include <check.h>

Suite *test_suite(void);

#endif
