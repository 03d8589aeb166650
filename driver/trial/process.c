#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_getaffinity() */
#include "driver/trial/process.h"

#include "driver/files/path.h"
#include "support/system/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { CANNOT_START = 126, KILLED = 128 };

static const int interruptions[] = {SIGINT, SIGTERM, SIGHUP};

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

int count_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

/* Under nohup, a hang-up is none of them. */
static sigset_t held_signals(void)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGCHLD);
    for (size_t i = 0; i < COUNT_OF(interruptions); i++) {
        struct sigaction action;
        sigaction(interruptions[i], NULL, &action);
        if (action.sa_handler != SIG_IGN)
            sigaddset(&set, interruptions[i]);
    }
    return set;
}

void hold_interruptions(void)
{
    signal(SIGCHLD, SIG_DFL);
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    const sigset_t held = held_signals();
    sigprocmask(SIG_BLOCK, &held, NULL);
}

bool is_interrupted(void)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(interruptions); i++)
        if (sigismember(&pending, interruptions[i]))
            return true;
    return false;
}

void release_interruptions(void)
{
    const sigset_t held = held_signals();
    sigprocmask(SIG_UNBLOCK, &held, NULL);
}

static struct timespec timespec_of(double seconds)
{
    const double bounded = seconds < 0 ? 0 : seconds > 1e6 ? 1e6 : seconds;
    const time_t whole = (time_t)bounded;
    return (struct timespec){whole, (long)((bounded - (double)whole) * 1e9)};
}

void wait_for_news(double seconds)
{
    const sigset_t held = held_signals();
    const struct timespec patience = timespec_of(seconds);
    const int taken = sigtimedwait(&held, NULL, &patience);
    if (taken > 0 && taken != SIGCHLD)
        raise(taken); /* so that it is pending again */
}

void sleep_for(double seconds)
{
    const struct timespec time = timespec_of(seconds);
    nanosleep(&time, NULL);
}

/* It keeps our signals blocked, so a request to the group to stop leaves it at its post. */
static _Noreturn void guard(const int lifeline[2])
{
    close(lifeline[1]);
    if (setpgid(0, 0) != 0)
        _exit(CANNOT_START);
    char byte;
    while (read(lifeline[0], &byte, 1) < 0 && errno == EINTR)
        continue;
    kill(0, SIGKILL);
    _exit(0);
}

static bool redirect(int descriptor, const char *path, int flags)
{
    const int opened = open(path, flags, 0666);
    return opened == descriptor ||
           (opened >= 0 && dup2(opened, descriptor) >= 0 && close(opened) == 0);
}

static _Noreturn void become(const Launch *launch, pid_t group)
{
    sigset_t none;
    sigemptyset(&none);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    struct rlimit stack;
    if (launch->stack_bytes && getrlimit(RLIMIT_STACK, &stack) == 0) {
        stack.rlim_cur = launch->stack_bytes;
        setrlimit(RLIMIT_STACK, &stack);
    }
    const int writing = O_WRONLY | O_CREAT | O_APPEND;
    if (setpgid(0, group) == 0 && sigprocmask(SIG_SETMASK, &none, NULL) == 0 &&
        redirect(STDIN_FILENO, "/dev/null", O_RDONLY) &&
        redirect(STDOUT_FILENO, launch->out, writing) &&
        redirect(STDERR_FILENO, launch->err, writing) && chdir(launch->folder) == 0)
        execl("/bin/sh", "sh", "-c", launch->command, (char *)NULL);
    _exit(CANNOT_START);
}

int process_start(Process *process, const Launch *launch)
{
    int lifeline[2];
    if (pipe(lifeline) != 0)
        return errno;
    fcntl(lifeline[1], F_SETFD, FD_CLOEXEC);
    *process = (Process){.guardian = fork(), .child = -1, .lifeline = lifeline[1]};
    if (process->guardian == 0)
        guard(lifeline);
    close(lifeline[0]);
    /* Both sides set each group, since either may run first. */
    if (process->guardian > 0 && setpgid(process->guardian, process->guardian) == 0) {
        process->started = seconds_now();
        process->child = fork();
    }
    if (process->child == 0)
        become(launch, process->guardian);
    if (process->child > 0) {
        setpgid(process->child, process->guardian);
        return 0;
    }
    const int error = errno;
    close(lifeline[1]);
    if (process->guardian > 0)
        waitpid(process->guardian, NULL, 0);
    return error;
}

static void reap(Process *process, int flags)
{
    int status = 0;
    if (process->has_ended || waitpid(process->child, &status, flags) == 0)
        return;
    process->has_ended = true;
    process->seconds = seconds_now() - process->started;
    process->status = WIFSIGNALED(status) ? KILLED + WTERMSIG(status) : WEXITSTATUS(status);
}

bool process_has_ended(Process *process)
{
    reap(process, WNOHANG);
    return process->has_ended;
}

void process_signal(const Process *process, int signal)
{
    kill(-process->guardian, signal);
}

void process_finish(Process *process)
{
    process_signal(process, SIGKILL);
    if (!process->has_ended) /* it may have left the group */
        kill(process->child, SIGKILL);
    reap(process, 0);
    waitpid(process->guardian, NULL, 0);
    close(process->lifeline);
}

void adopt_orphans(void)
{
#ifdef PR_SET_CHILD_SUBREAPER
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

/* Only a child can be waited for, and until then no other process can get its number. */
static bool kill_if_child(pid_t pid)
{
    const pid_t ended = pid > 0 ? waitpid(pid, NULL, WNOHANG) : -1;
    return ended > 0 || (ended == 0 && kill(pid, SIGKILL) == 0 && waitpid(pid, NULL, 0) == pid);
}

/* Each death may leave more orphans. */
void kill_orphans(void)
{
    for (bool may_be_more = true; may_be_more && waitpid(-1, NULL, WNOHANG) >= 0;) {
        DIR *processes = opendir("/proc");
        if (!processes)
            return;
        may_be_more = false;
        for (const struct dirent *entry; (entry = readdir(processes));)
            may_be_more |= kill_if_child((pid_t)strtol(entry->d_name, NULL, 10));
        closedir(processes);
    }
}

const char *shell_word(Arena *arena, const char *text)
{
    Text word = text_new(arena);
    text_add_char(&word, '\'');
    for (; *text; text++)
        text_add_bytes(&word, *text == '\'' ? "'\\''" : text, *text == '\'' ? 4 : 1);
    text_add_char(&word, '\'');
    return word.bytes;
}

const char *find_program(Arena *arena, const char *name)
{
    for (const char *rest = getenv("PATH"); rest && *rest;) {
        const int length = (int)strcspn(rest, ":");
        const char *path =
            format_string(arena, "%.*s/%s", length ? length : 1, length ? rest : ".", name);
        if (file_identity(arena, path) && access(path, X_OK) == 0)
            return path_absolute(arena, path, false);
        rest += length + (rest[length] == ':');
    }
    return NULL;
}
