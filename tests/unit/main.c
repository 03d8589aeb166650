/* main.c - Runs the suite that it is linked with. */
#include "tests/unit/suite.h"

#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    /* Check's own limit of 4 seconds is too tight for a sanitizer build on a busy machine. */
    setenv("CK_DEFAULT_TIMEOUT", "120", 0);

    SRunner *runner = srunner_create(test_suite());
    srunner_run_all(runner, CK_ENV);
    const int run = srunner_ntests_run(runner), failed = srunner_ntests_failed(runner);
    srunner_free(runner);

    printf("%d passed, %d failed\n", run - failed, failed);
    return run > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
