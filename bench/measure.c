/* measure.c - `measure RUNS COMMAND...` prints the median milliseconds and the peak kilobytes. */
#include "bench/timing.h"

#include <stdbool.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_RUNS = 99 };

static bool succeeds(char **command)
{
    const pid_t child = fork();
    if (child == 0) {
        execvp(command[0], command);
        _exit(127);
    }
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

int main(int argc, char **argv)
{
    const size_t runs = argc > 2 ? strtoul(argv[1], NULL, 10) : 0;
    if (runs < 1 || runs > MAX_RUNS) {
        fputs("usage: measure RUNS COMMAND...\n", stderr);
        return 2;
    }
    double seconds[MAX_RUNS];
    for (size_t run = 0; run < runs; run++) {
        const double start = seconds_now();
        if (!succeeds(argv + 2)) {
            fprintf(stderr, "measure: %s failed\n", argv[2]);
            return EXIT_FAILURE;
        }
        seconds[run] = seconds_now() - start;
    }
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    printf("%.2f %ld\n", 1e3 * median(seconds, runs), usage.ru_maxrss);
    return EXIT_SUCCESS;
}
