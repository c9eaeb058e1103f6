/* Threads that take parts of an engine call. They run no Python code, so that Ctrl-C cannot catch
 * them holding a lock, and exit need not wait for them.
 *
 * A caller reserves helpers and offers each a part. After its own part it takes back any offer that
 * still stands, so a helper that is late, busy or missing only costs time. Each side spins briefly
 * before it sleeps: the next step of a batch comes sooner than a thread wakes. */
#include <Python.h>
#include <base/host.h>

#ifdef _WIN32
#    ifndef WIN32_LEAN_AND_MEAN
#        define WIN32_LEAN_AND_MEAN /* the rest would make a macro of the word "small" */
#    endif
#    include <windows.h>

typedef volatile LONG shared_int;
#    define shared_swap InterlockedExchange
#    define shared_change(at, from, to) (InterlockedCompareExchange(at, to, from) == (from))
#    define yield_core SwitchToThread

static int64_t nanoseconds(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (int64_t)(1e9 * (double)ticks.QuadPart / (double)per_second.QuadPart);
}
#else
#    include <sched.h>
#    include <stdatomic.h>
#    include <time.h>

typedef atomic_int shared_int;
#    define shared_swap atomic_exchange
#    define shared_change(at, from, to) atomic_compare_exchange_strong(at, &(int){from}, to)
#    define yield_core sched_yield

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}
#endif

enum { SPIN_NANOSECONDS = 50 * 1000, NAP_MICROSECONDS = 20 * 1000 };

/* A helper's states, and who changes them:
 *
 *     ASLEEP <-helper- IDLE -caller-> OFFERED -helper-> WORKING -caller-> AWAITED
 *
 * The caller also makes an offer to a helper that is ASLEEP, and takes an offer back to IDLE. A
 * helper that has done its part goes back to IDLE. AWAITED is working, while the caller sleeps. */
enum { IDLE, ASLEEP, OFFERED, WORKING, AWAITED };

typedef struct {
    shared_int reserved, state;
    PyThread_type_lock wake, done; /* held, but for the moment of a signal; NULL until it starts */
    ms_task task;
    void *job;
    int part;
    char apart[64]; /* no two helpers spin on one cache line */
} helper;

static helper helpers[MSI_MOST_PARTS - 1];

/* On a busy machine the other side may be waiting for this very core, so the spin gives way. */
static void spin_while(helper *one, int state) {
    if (one->state != state) return;
    int64_t end = nanoseconds() + SPIN_NANOSECONDS;
    while (one->state == state && nanoseconds() <= end) yield_core();
}

static void help(void *opaque) {
    helper *self = opaque;
    for (;;) {
        spin_while(self, IDLE);
        if (shared_change(&self->state, IDLE, ASLEEP)) PyThread_acquire_lock(self->wake, WAIT_LOCK);
        if (!shared_change(&self->state, OFFERED, WORKING)) continue;
        self->task(self->job, self->part);
        if (shared_swap(&self->state, IDLE) == AWAITED) PyThread_release_lock(self->done);
    }
}

static PyThread_type_lock new_held_lock(void) {
    PyThread_type_lock lock = PyThread_allocate_lock();
    if (lock) PyThread_acquire_lock(lock, NOWAIT_LOCK);
    return lock;
}

static bool start_helper(helper *one) {
    PyGILState_STATE gil = PyGILState_Ensure(); /* the stack's size is the interpreter's setting */
    one->wake = new_held_lock();
    one->done = new_held_lock();
    bool started = one->wake && one->done &&
                   PyThread_start_new_thread(help, one) != PYTHREAD_INVALID_THREAD_ID;
    PyGILState_Release(gil);
    if (started) return true;
    if (one->wake) PyThread_free_lock(one->wake);
    if (one->done) PyThread_free_lock(one->done);
    one->wake = one->done = NULL;
    return false;
}

static int reserve_helpers(helper **crew, int wanted) {
    int count = 0;
    for (helper *one = helpers; count < wanted && one < helpers + MSI_MOST_PARTS - 1; one++) {
        if (!shared_change(&one->reserved, false, true)) continue;
        if (!one->wake && !start_helper(one)) {
            one->reserved = false;
            break;
        }
        crew[count++] = one;
    }
    return count;
}

static void await_helper(helper *one, const ms_host *host) {
    spin_while(one, WORKING);
    if (!shared_change(&one->state, WORKING, AWAITED)) return;
    while (PyThread_acquire_lock_timed(one->done, NAP_MICROSECONDS, 0) != PY_LOCK_ACQUIRED)
        msi_interrupted(host); /* only the caller can notice Ctrl-C, and so stop the others */
    spin_while(one, AWAITED); /* over at once, but ThreadSanitizer sees this and not a timed wait */
}

/* Returns only when every part has ended, since they use the caller's memory. */
static void share_parts(const ms_host *host, ms_task task, void *job, int parts) {
    helper *crew[MSI_MOST_PARTS];
    int count = reserve_helpers(crew, parts - 1);
    int own = parts - count; /* the first parts are the caller's */
    for (int i = 0; i < count; i++) {
        crew[i]->task = task;
        crew[i]->job = job;
        crew[i]->part = own + i;
        if (shared_swap(&crew[i]->state, OFFERED) == ASLEEP) PyThread_release_lock(crew[i]->wake);
    }
    for (int part = 0; part < own; part++) task(job, part);
    for (int i = 0; i < count; i++)
        if (shared_change(&crew[i]->state, OFFERED, IDLE)) task(job, own + i);
    for (int i = 0; i < count; i++) {
        await_helper(crew[i], host);
        crew[i]->reserved = false;
    }
}

/* A forked child has none of the threads, and cannot trust their locks. */
static void forget_helpers(void) {
    memset((void *)helpers, 0, sizeof helpers);
}
