/* Each cell's exact chance of a mine. */
#include "../base/cpu.h"
#include "../board/planes.h"
#include "views.h"

#include <float.h>

enum { RISKS_PER_VECTOR = 8 };

typedef struct {
    msi_views views;
    uint8_t *risks;
    size_t risk_size; /* of a float or of a double */
} risks_job;

/* The bytes of a risk, as a float or a double according to `size`. */
MSI_INLINE uint64_t risk_bytes(double risk, size_t size) {
    uint64_t bytes = 0;
    if (size == sizeof(double)) {
        memcpy(&bytes, &risk, sizeof risk);
        return bytes;
    }
    /* Rounding must not make an uncertain cell look certain. */
    const float just_below_one = 1 - FLT_EPSILON / 2;
    float rounded = (float)risk;
    if (risk > 0 && risk < 1) rounded = MSI_MAX(FLT_MIN, MSI_MIN(rounded, just_below_one));
    memcpy(&bytes, &rounded, sizeof rounded);
    return bytes;
}

/* Writes a vector of float risks, as if every unknown spot were free. Everything here is as wide as
 * a float, so that it compiles to a few instructions. */
MSI_INLINE void write_vector(const msi_spot *MSI_RESTRICT spots, uint32_t free_risk,
                             uint8_t *MSI_RESTRICT risks) {
    uint32_t mine_risk = (uint32_t)risk_bytes(1, sizeof(float));
    MSI_VECTOR_LOOP
    for (size_t i = 0; i < RISKS_PER_VECTOR; i++) {
        uint32_t knowledge = msi_knowledge_as_word(spots + i);
        uint32_t unknown_mask = knowledge == MSI_UNKNOWN ? UINT32_MAX : 0;
        uint32_t mine_mask = knowledge == MSI_KNOWN_MINE ? UINT32_MAX : 0;
        uint32_t risk = (free_risk & unknown_mask) | (mine_risk & mine_mask);
        memcpy(risks + i * sizeof risk, &risk, sizeof risk);
    }
}

/* Writes a row's risks, as if every unknown spot were free. */
MSI_INLINE void write_row(const msi_spot *spots, size_t cols, uint64_t free_risk, size_t size,
                          uint8_t *risks) {
    if (size == sizeof(float) && cols >= RISKS_PER_VECTOR) {
        size_t last = cols - RISKS_PER_VECTOR; /* the last vector overlaps the one before it */
        for (size_t col = 0; col < last; col += RISKS_PER_VECTOR)
            write_vector(spots + col, (uint32_t)free_risk, risks + col * size);
        write_vector(spots + last, (uint32_t)free_risk, risks + last * size);
        return;
    }
    const uint64_t by_knowledge[MSI_OPEN + 1] = {
        [MSI_UNKNOWN] = free_risk,
        [MSI_KNOWN_MINE] = risk_bytes(1, size),
    };
    for (size_t col = 0; col < cols; col++)
        msi_set_item(risks, col, size, by_knowledge[spots[col].knowledge]);
}

MSI_INLINE void write_sized_risks(const msi_solver *solver, uint8_t *risks, size_t size) {
    const msi_position *position = &solver->position;

    /* First treat every unknown cell as free, which takes no branch. */
    uint64_t free_risk = risk_bytes(solver->free_risk, size);
    size_t cols = (size_t)position->cols;
    for (int32_t row = 0; row < position->rows; row++) {
        const msi_spot *spots = position->spots + msi_spot_at(position, row, 0);
        write_row(spots, cols, free_risk, size, risks + (size_t)row * cols * size);
    }

    /* Then correct the cells that lie beside a clue. */
    for (size_t i = 0; i < solver->box_spots.count; i++) {
        int32_t spot = solver->box_spots.at[i];
        size_t cell = (size_t)msi_cell_of(position, spot);
        msi_set_item(risks, cell, size, risk_bytes(msi_risk_at(solver, spot), size));
    }
}

MSI_INLINE int write_risks_on(msi_tier tier, const msi_solver *solver, uint8_t *risks,
                              size_t size) {
    (void)tier;
    /* With a constant size, each call compiles to a loop of its own. */
    if (size == sizeof(float))
        write_sized_risks(solver, risks, sizeof(float));
    else
        write_sized_risks(solver, risks, sizeof(double));
    return MS_OK;
}

MSI_KERNEL(int, write_risks, (const msi_solver *solver, uint8_t *risks, size_t size),
           (solver, risks, size))

static void weigh_each(const void *opaque, msi_walk *walk) {
    const risks_job *job = opaque;
    const msi_stack *stack = &job->views.stack;
    msi_solver solver;
    walk->error = msi_solver_init(&solver, stack->grid, stack->host);
    while (msi_read_next_view(&job->views, walk, &solver)) {
        walk->error = msi_analyse(&solver);
        if (walk->error) break;
        uint8_t *risks = job->risks + walk->at * msi_area(stack->grid) * job->risk_size;
        write_risks(&solver, risks, job->risk_size);
    }
    msi_solver_release(&solver);
}

int ms_stack_probabilities(ms_grid grid, size_t count, const uint8_t *views, const int32_t *totals,
                           size_t total_count, void *risks, size_t risk_size, size_t *fault,
                           const ms_host *host) {
    if (risk_size != sizeof(float) && risk_size != sizeof(double))
        return msi_blame(MS_ERROR_ARGUMENT, count, fault);
    risks_job job = {
        .views = {{grid, count, host}, views, totals, total_count},
        .risks = risks,
        .risk_size = risk_size,
    };
    return msi_run_views(&job.views, weigh_each, MSI_WEIGHING_CELL_NANOSECONDS, fault);
}

int ms_probabilities(int32_t rows, int32_t cols, const uint8_t *view, int32_t mines, double *risks,
                     const ms_host *host) {
    return ms_stack_probabilities(ms_default_grid(rows, cols), 1, view, &mines, 1, risks,
                                  sizeof *risks, NULL, host);
}
