#include "parallel/thread_pool.h"

#include "base/machine.h"

#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <string.h>

/* Meetings come every hundred microseconds or so, and waking a thread can take as long. So a member
 * that has a core to itself spins for about a millisecond before it sleeps. */
enum { SPINS = 1 << 16, SPINS_A_YIELD = 1 << 10 };

typedef struct {
    gs_pool *crew;
    unsigned number;
    pthread_t thread;
} member;

struct gs_pool {
    alignas(64) atomic_uint arrived;
    alignas(64) atomic_uint meeting;
    alignas(64) atomic_uint sleepers;
    atomic_uint size;
    unsigned spins;
    pthread_mutex_t lock;
    pthread_cond_t all_here;
    gs_job *job; /* NULL: go home */
    void *context;
    gs_budget *budget;
    size_t bytes;
    member members[];
};

static void relax(unsigned spin) {
    if (spin % SPINS_A_YIELD == 0) sched_yield();
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
}

void gs_pool_barrier(gs_pool *crew) {
    unsigned meeting = crew->meeting;
    if (++crew->arrived == crew->size) {
        crew->arrived = 0;
        crew->meeting++;
        if (!crew->sleepers) return;
        pthread_mutex_lock(&crew->lock);
        pthread_cond_broadcast(&crew->all_here);
        pthread_mutex_unlock(&crew->lock);
        return;
    }
    for (unsigned spin = 1; spin < crew->spins; spin++) {
        if (crew->meeting != meeting) return;
        relax(spin);
    }
    pthread_mutex_lock(&crew->lock);
    crew->sleepers++;
    while (crew->meeting == meeting) pthread_cond_wait(&crew->all_here, &crew->lock);
    crew->sleepers--;
    pthread_mutex_unlock(&crew->lock);
}

static void *serve(void *argument) {
    const member *self = argument;
    gs_pool *crew = self->crew;
    for (gs_pool_barrier(crew); crew->job; gs_pool_barrier(crew)) {
        crew->job(crew->context, self->number);
        gs_pool_barrier(crew);
    }
    return NULL;
}

gs_pool *gs_pool_start(unsigned size, gs_budget *budget, gs_error *error) {
    size_t bytes = sizeof(gs_pool) + size * sizeof(member);
    gs_pool *crew = gs_budget_alloc(budget, bytes);
    if (!crew) return NULL;
    crew->size = size;
    crew->spins = size <= gs_usable_cores("") ? SPINS : 0;
    crew->budget = budget;
    crew->bytes = bytes;
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->all_here, NULL);
    for (unsigned number = 1; number < size; number++) {
        member *joining = &crew->members[number];
        *joining = (member){.crew = crew, .number = number};
        int failure = pthread_create(&joining->thread, NULL, serve, joining);
        if (!failure) continue;
        gs_error_set(error, GS_SYSTEM_FAILED, "cannot start thread %u of %u: %s; try a smaller -j",
                     number + 1, size, strerror(failure));
        crew->size = number;
        gs_pool_stop(crew);
        return NULL;
    }
    return crew;
}

void gs_pool_run(gs_pool *crew, gs_job *job, void *context) {
    crew->job = job;
    crew->context = context;
    gs_pool_barrier(crew);
    job(context, 0);
    gs_pool_barrier(crew);
}

void gs_pool_stop(gs_pool *crew) {
    if (!crew) return;
    crew->job = NULL;
    gs_pool_barrier(crew);
    for (unsigned number = 1; number < crew->size; number++)
        pthread_join(crew->members[number].thread, NULL);
    pthread_mutex_destroy(&crew->lock);
    pthread_cond_destroy(&crew->all_here);
    gs_budget_free(crew->budget, crew, crew->bytes);
}
