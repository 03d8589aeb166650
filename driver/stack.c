#include "driver/stack.h"

#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

enum {
    /* Linux leaves 128 MiB free below the stack of a new process, so it can be raised this far
     * while the process runs. */
    STACK_BYTES = 100 << 20,
    SLACK_BYTES = 1 << 20, /* the environment lies above `top`, and a frame reaches past the end */
    HANDLER_STACK_BYTES = 64 << 10,
};

/* A signal handler can be told nothing in any other way. */
static uintptr_t stack_top, stack_size;
static struct sigaction earlier_handler;

static void handle_fault(int signal_number, siginfo_t *fault, void *unused)
{
    (void)unused;
    const uintptr_t depth = stack_top - (uintptr_t)fault->si_addr;
    if (fault->si_code <= 0 || depth > stack_size + SLACK_BYTES) {
        /* Not the stack. A real fault comes again on return; a signal that was sent does not. */
        sigaction(signal_number, &earlier_handler, NULL);
        if (fault->si_code <= 0)
            raise(signal_number);
        return;
    }
    /* Short of its limit, a stack fails to grow only for want of memory. */
    const char *message = depth + SLACK_BYTES < stack_size
                              ? "c2omp: error: out of memory\n"
                              : "c2omp: error: out of stack; the input is nested too deeply for "
                                "the limit that 'ulimit -s' sets\n";
    const ssize_t written = write(STDERR_FILENO, message, strlen(message));
    (void)written;
    _exit(1);
}

static void catch_overflow(const void *top, rlim_t size)
{
    static char handler_stack[HANDLER_STACK_BYTES];
    stack_top = (uintptr_t)top;
    stack_size = size < stack_top / 2 ? (uintptr_t)size : stack_top / 2;
    struct sigaction action = {.sa_sigaction = handle_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigemptyset(&action.sa_mask);
    /* A sanitizer has given its own handler a stack already, which serves for both. */
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    sigaction(SIGSEGV, &action, &earlier_handler);
}

rlim_t stack_prepare(const void *top)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0)
        return 0;
    const rlim_t old = limit.rlim_cur < STACK_BYTES ? limit.rlim_cur : 0;
    if (old) {
        limit.rlim_cur = limit.rlim_max < STACK_BYTES ? limit.rlim_max : STACK_BYTES;
        setrlimit(RLIMIT_STACK, &limit);
    }
    catch_overflow(top, limit.rlim_cur);
    return old;
}
