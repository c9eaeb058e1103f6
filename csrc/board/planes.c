#include "planes.h"

#include "../base/stack.h"

/* A code is the number of its plane, except that a flag goes on the plane of MS_HIDDEN. This relies
 * on the order of the codes: the codes that have a plane come first, and end with those two. */
MSI_INLINE bool has_plane(uint8_t code) {
    return code <= MS_FLAG;
}

MSI_INLINE size_t plane_of(size_t code) {
    return MSI_MIN(code, MS_HIDDEN);
}

MSI_INLINE bool write_planes(const uint8_t *view, size_t cells, msi_item item, void *planes) {
    memset(planes, 0, MS_PLANES * cells * item.size);
    for (size_t cell = 0; cell < cells; cell++) {
        uint8_t code = view[cell];
        if (MSI_RARELY(!has_plane(code))) {
            if (code == MS_VOID || code == MS_SAFE) continue;
            return false;
        }
        msi_set_item(planes, plane_of(code) * cells + cell, item.size, item.one);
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
    size_t cells = msi_area(job->stack.grid);
    size_t bytes_per_view = MS_PLANES * cells * job->item.size;
    while (msi_next_grid(walk)) {
        const uint8_t *view = job->views + walk->at * cells;
        uint8_t *planes = job->planes + walk->at * bytes_per_view;
        if (!msi_write_planes(view, cells, job->item, planes)) walk->error = MS_ERROR_VIEW;
    }
}

int ms_stack_one_hot(ms_grid grid, size_t count, const uint8_t *views, const void *one,
                     size_t item_size, void *planes, size_t *fault, const ms_host *host) {
    if (item_size != 1 && item_size != 2 && item_size != 4 && item_size != 8)
        return msi_blame(MS_ERROR_ARGUMENT, count, fault);
    planes_job job = {{grid, count, host}, views, {item_size, 0}, planes};
    memcpy(&job.item.one, one, item_size);
    double cell_nanoseconds = (double)item_size; /* the time goes into clearing the planes */
    return msi_run_stack(&job.stack, write_each, cell_nanoseconds, fault);
}
