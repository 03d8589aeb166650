/* A stage of a pipeline counts the rounds that it has finished, in a cache line of its own. */
typedef struct {
    long finished;
    char padding[128 - sizeof(long)];
} HOLE_STAGE;

__attribute__((__unused__)) static void HOLE_STAGE_clear(HOLE_STAGE *stages, long count)
{
    while (count--)
        stages[count].finished = 0;
}

/* Waits until the stage before this one has finished the round that this one is about to begin. If
 * that takes long, the other thread probably has no processor, and is offered this one. */
__attribute__((__unused__)) static void HOLE_STAGE_wait(HOLE_STAGE *stages, long stage)
{
    const long finished = __atomic_load_n(&stages[stage].finished, __ATOMIC_RELAXED);
    int patience = 2000;
    while (stage > 0 &&
           __atomic_load_n(&stages[stage - 1].finished, __ATOMIC_ACQUIRE) <= finished) {
        int sched_yield(void);
        if (patience > 0)
            patience--;
        else
            sched_yield();
    }
}

__attribute__((__unused__)) static void HOLE_STAGE_finish(HOLE_STAGE *stages, long stage)
{
    const long finished = __atomic_load_n(&stages[stage].finished, __ATOMIC_RELAXED);
    __atomic_store_n(&stages[stage].finished, finished + 1, __ATOMIC_RELEASE);
}
