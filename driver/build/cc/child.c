#include "driver/build/cc/child.h"

#include "support/vec.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KILLED = 128 };

/* Some systems discard a blocked SIGCHLD that has no handler. */
static void do_nothing(int signal)
{
    (void)signal;
}

Watch watch_begin(void)
{
    static const int interruptions[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM};
    Watch watch = {0};
    sigemptyset(&watch.held);
    sigaddset(&watch.held, SIGCHLD);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = do_nothing}, NULL);
    for (size_t i = 0; i < COUNT_OF(interruptions); i++) {
        struct sigaction action;
        if (sigaction(interruptions[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&watch.held, interruptions[i]);
    }
    sigprocmask(SIG_BLOCK, &watch.held, &watch.old_mask);
    return watch;
}

static bool redirect(int descriptor, const char *path, int flags)
{
    const int opened = path ? open(path, flags, 0600) : descriptor;
    return opened == descriptor ||
           (opened >= 0 && dup2(opened, descriptor) >= 0 && close(opened) == 0);
}

static Ending await(Watch *watch, pid_t child)
{
    int status = 0, signal = 0;
    while (waitpid(child, &status, WNOHANG) == 0)
        if (sigwait(&watch->held, &signal) == 0 && signal != SIGCHLD) {
            watch->interruption = signal;
            kill(child, signal);
        }
    return WIFSIGNALED(status) ? (Ending){.signal = WTERMSIG(status)}
                               : (Ending){.status = WEXITSTATUS(status)};
}

Ending watch_run(Watch *watch, Streams streams, int (*work)(void *closure), void *closure)
{
    if (watch->interruption)
        return (Ending){.signal = watch->interruption};
    const pid_t child = fork();
    if (child > 0)
        return await(watch, child);
    if (child < 0) {
        perror("c2omp: error: cannot start a process");
        return (Ending){.status = STATUS_CANNOT_RUN};
    }
    const int writing = O_WRONLY | O_CREAT | O_TRUNC;
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_SETMASK, &watch->old_mask, NULL);
    const bool is_ready = redirect(STDIN_FILENO, streams.in, O_RDONLY) &&
                          redirect(STDOUT_FILENO, streams.out, writing) &&
                          redirect(STDERR_FILENO, streams.err, writing);
    exit(is_ready ? work(closure) : STATUS_CANNOT_RUN);
}

int watch_end(const Watch *watch, Ending ending)
{
    const int fatal = watch->interruption ? watch->interruption : ending.signal;
    if (fatal) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0}); /* ours would overwrite the child's */
        signal(fatal, SIG_DFL);
        raise(fatal);
    }
    sigprocmask(SIG_SETMASK, &watch->old_mask, NULL);
    return fatal ? KILLED + fatal : ending.status;
}
