#include "planes.h"

#include "../base/stack.h"

MSI_INLINE bool write_planes(const uint8_t *view, size_t cells, msi_item item, void *planes) {
    memset(planes, 0, MS_PLANES * cells * item.size);
    for (size_t cell = 0; cell < cells; cell++) {
        size_t code = view[cell];
        if (MSI_RARELY(code > MS_VOID)) return false;
        if (MSI_RARELY(code == MS_VOID)) continue;
        msi_set_item(planes, MSI_MIN(code, MS_HIDDEN) * cells + cell, item.size, item.one);
    }
    return true;
}

bool msi_write_planes(const uint8_t *view, size_t cells, msi_item item, void *planes) {
    if (item.size == sizeof(float)) /* the usual case gets a loop of its own */
        return write_planes(view, cells, (msi_item){sizeof(float), item.one}, planes);
    return write_planes(view, cells, item, planes);
}

typedef struct {
    msi_stack stack;
    const uint8_t *views;
    msi_item item;
    uint8_t *planes;
} planes_job;

static void write_each(const void *opaque, msi_walk *walk) {
    const planes_job *job = opaque;
    size_t cells = msi_area(job->stack.grid), bytes = MS_PLANES * cells * job->item.size;
    while (msi_next_grid(walk))
        if (!msi_write_planes(job->views + walk->at * cells, cells, job->item,
                              job->planes + walk->at * bytes))
            walk->error = MS_ERROR_VIEW;
}

int ms_stack_one_hot(ms_grid grid, size_t count, const uint8_t *views, const void *one,
                     size_t item_size, void *planes, size_t *fault, const ms_host *host) {
    if (item_size != 1 && item_size != 2 && item_size != 4 && item_size != 8)
        return msi_blame(MS_ERROR_ARGUMENT, count, fault);
    planes_job job = {{grid, count, host}, views, {item_size, 0}, planes};
    memcpy(&job.item.one, one, item_size);
    return msi_run_stack(&job.stack, write_each, (double)item_size, fault);
}
