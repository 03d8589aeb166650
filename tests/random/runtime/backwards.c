/* backwards.c - With BACKWARDS set, the threads of a team take turns, the last one first.
 * Left alone, the threads of a short loop mostly run one after the other in the serial order, and
 * a broken dependence does not show. Link with -Wl,--wrap=GOMP_parallel,--wrap=GOMP_barrier. */
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

/* A thread of a pipeline cannot finish before those that it waits for have started. */
enum { PATIENCE_NS = 500 * 1000, SECOND_NS = 1000 * 1000 * 1000 };

typedef struct {
    void (*body)(void *);
    void *data;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    int turns_taken;
} Region;

static _Thread_local Region *current;
static _Thread_local int barriers_passed;

/* These come from gcc's libgomp. */
int omp_get_level(void);
int omp_get_num_threads(void);
int omp_get_thread_num(void);
/* NOLINTBEGIN(bugprone-reserved-identifier) */
void __real_GOMP_parallel(void (*body)(void *), void *data, unsigned threads, unsigned flags);
void __real_GOMP_barrier(void);

static void await_turn(void)
{
    const int turn = (barriers_passed + 1) * omp_get_num_threads() - 1 - omp_get_thread_num();
    struct timespec limit;
    clock_gettime(CLOCK_REALTIME, &limit);
    limit.tv_nsec += (long)PATIENCE_NS * (omp_get_num_threads() - omp_get_thread_num());
    limit.tv_sec += limit.tv_nsec / SECOND_NS;
    limit.tv_nsec %= SECOND_NS;

    pthread_mutex_lock(&current->lock);
    for (int error = 0; !error && current->turns_taken < turn;)
        error = pthread_cond_timedwait(&current->changed, &current->lock, &limit);
    pthread_mutex_unlock(&current->lock);
}

static void end_turn(void)
{
    pthread_mutex_lock(&current->lock);
    current->turns_taken++;
    pthread_mutex_unlock(&current->lock);
    pthread_cond_broadcast(&current->changed);
}

static void take_turn(void *region)
{
    current = region;
    barriers_passed = 0;
    await_turn();
    current->body(current->data);
    end_turn();
    current = NULL;
}

void __wrap_GOMP_parallel(void (*body)(void *), void *data, unsigned threads, unsigned flags)
{
    Region region = {body, data, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0};
    if (getenv("BACKWARDS") && omp_get_level() == 0)
        __real_GOMP_parallel(take_turn, &region, threads, flags);
    else
        __real_GOMP_parallel(body, data, threads, flags);
}

void __wrap_GOMP_barrier(void)
{
    if (!current || omp_get_level() > 1) {
        __real_GOMP_barrier();
        return;
    }
    end_turn();
    __real_GOMP_barrier();
    barriers_passed++;
    await_turn();
}
/* NOLINTEND(bugprone-reserved-identifier) */
