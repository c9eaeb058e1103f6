/* Lends threads of 32 kB to each call that takes them, and compares with the call made alone.
 * .ci/threads runs it under ThreadSanitizer. */
#define _POSIX_C_SOURCE 200809L
#include <minesweeper.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition)                                                                         \
    if (!(condition)) {                                                                            \
        printf("line %d: %s\n", __LINE__, #condition);                                             \
        exit(EXIT_FAILURE);                                                                        \
    }

/* With threads, a call that was not split would have checked nothing. */
#define SPLIT(call)                                                                                \
    splits = 0;                                                                                    \
    REQUIRE((call) == MS_OK && (splits > 0) == (host != NULL))

enum { THREADS = 4, STACK = 32 * 1024, ROWS = 16, COLS = 30, CELLS = ROWS * COLS, COUNT = 1000 };
enum { FEW = 40, MINES = 70 };

typedef struct {
    ms_task task;
    void *job;
    int part;
} errand;

typedef struct {
    uint8_t boards[COUNT * CELLS], counted[COUNT * CELLS], masks[COUNT * CELLS];
    uint8_t puzzles[FEW * CELLS], samples[FEW * CELLS], grades[FEW];
    uint8_t planes[COUNT * MS_PLANES * CELLS];
    int32_t opened[COUNT];
    double risks[FEW * CELLS], hint_risks[FEW];
    ms_cell hints[FEW];
    ms_metrics metrics[COUNT];
    bool solvable[FEW], won[FEW];
    size_t wins, fault;
} results;

static int splits;
static atomic_int polls;

static void *run_errand(void *opaque) {
    errand *one = opaque;
    one->task(one->job, one->part);
    return NULL;
}

static void run_parts(void *context, ms_task task, void *job, int parts) {
    (void)context;
    pthread_t threads[THREADS];
    errand errands[THREADS];
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, STACK); /* refused where the system's least is more */
    for (int part = 0; part < parts; part++) {
        errands[part] = (errand){task, job, part};
        REQUIRE(pthread_create(&threads[part], &small, run_errand, &errands[part]) == 0);
    }
    for (int part = 0; part < parts; part++) pthread_join(threads[part], NULL);
    pthread_attr_destroy(&small);
    splits++;
}

static bool interrupt_soon(void *context) {
    (void)context;
    return atomic_fetch_add_explicit(&polls, 1, memory_order_relaxed) > 20;
}

static void deal(ms_options options, results *out, const ms_host *host) {
    ms_grid grid = {ROWS, COLS, options.geometry};
    ms_cell start = {8, 15};
    SPLIT(ms_generate(&options, &start, COUNT, out->boards, host));
    for (int i = 0; i < COUNT * CELLS; i++) out->masks[i] = out->boards[i] == MS_MINE;
    SPLIT(ms_stack_count_neighbors(grid, COUNT, out->masks, out->counted, NULL, host));
    SPLIT(ms_stack_measure(grid, COUNT, out->boards, NULL, out->metrics, NULL, host));
    SPLIT(ms_stack_is_solvable(grid, FEW, out->boards, &start, 1, out->solvable, NULL, host));
    SPLIT(ms_stack_grade(grid, FEW, out->boards, &start, 1, out->grades, NULL, host));
    SPLIT(ms_simulate_from(&options, NULL, FEW, &out->wins, out->won, NULL, host));
    options.no_guess = true;
    SPLIT(ms_generate(&options, &start, FEW, out->puzzles, host));
    options.no_guess = false;
    options.easiest = options.hardest = MS_HARD;
    SPLIT(ms_generate(&options, &start, FEW / 2, out->puzzles, host));

    out->masks[COUNT / 2 * CELLS] = out->masks[COUNT * CELLS - 1] = 2;
    REQUIRE(ms_stack_count_neighbors(grid, COUNT, out->masks, out->planes, &out->fault, host) < 0);
}

static void play(ms_options options, results *out, const ms_host *host) {
    ms_grid grid = {ROWS, COLS, options.geometry};
    ms_batch *batch;
    int64_t actions[COUNT];
    for (int slot = 0; slot < COUNT; slot++) actions[slot] = slot % CELLS;
    REQUIRE(ms_batch_new(&options, COUNT, &batch) == MS_OK);
    SPLIT(ms_batch_step(batch, actions, out->opened, host));

    const uint8_t *views = ms_batch_views(batch);
    const int32_t *total = &options.mines;
    SPLIT(ms_stack_one_hot(grid, COUNT, views, &(uint8_t){1}, 1, out->planes, NULL, host));
    SPLIT(ms_stack_probabilities(grid, FEW, views, total, 1, out->risks, 8, NULL, host));
    SPLIT(ms_stack_hint(grid, FEW, views, total, 1, out->hints, out->hint_risks, NULL, host));
    SPLIT(ms_stack_sample_boards(grid, FEW, views, total, 1, NULL, 1, 1, out->samples, NULL, host));

    ms_batch_reset(batch, NULL, host);
    ms_batch_reseed(batch, 1, 2, host);
    SPLIT(ms_batch_load(batch, COUNT, NULL, out->boards, COUNT, NULL, 0, NULL, host));
    ms_batch_free(batch);
}

static void compare(ms_options options, const ms_host *host) {
    static results alone, shared;
    deal(options, &shared, host);
    play(options, &shared, host);
    deal(options, &alone, NULL);
    play(options, &alone, NULL);
    REQUIRE(memcmp(&alone, &shared, sizeof alone) == 0);
}

int main(void) {
    ms_host host = {.run_parts = run_parts, .threads = THREADS};
    ms_options options = ms_default_options(ROWS, COLS, MINES);
    options.first_click = MS_CLICK_OPENING;
    compare(options, &host);

    ms_geometry *torus;
    ms_geometry_plan plan = {.rows = ROWS, .cols = COLS, .wrap_rows = true, .wrap_cols = true};
    REQUIRE(ms_geometry_new(&plan, &torus, NULL, NULL) == MS_OK);
    options.geometry = torus;
    compare(options, &host);

    size_t wins;
    host.interrupted = interrupt_soon;
    REQUIRE(ms_simulate(&options, 1000000, &wins, &host) == MS_ERROR_INTERRUPTED);
    ms_geometry_free(torus);
    puts("lent threads agree");
    return EXIT_SUCCESS;
}
