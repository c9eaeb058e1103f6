#include "host.h"

/* Handing a part to a thread that is awake takes about a microsecond, and waking one ten. */
enum { LEAST_PART_NANOSECONDS = 8 * 1000 };

typedef struct {
    msi_range_task task;
    void *job;
    size_t items, parts;
    int8_t errors[MSI_MOST_PARTS]; /* narrow, to spare the call stack */
} split_job;

int msi_count_parts(const ms_host *host, size_t items, int64_t item_nanoseconds) {
    if (!host || !host->run_parts || host->threads < 2) return 1;
    size_t least_items = (size_t)((LEAST_PART_NANOSECONDS - 1) / item_nanoseconds + 1);
    size_t most_parts = (size_t)MSI_MIN(host->threads, MSI_MOST_PARTS);
    size_t parts = MSI_MIN(items / least_items, most_parts);
    return (int)MSI_MAX(parts, 1);
}

/* The first parts take one spare item each: 10 items in 4 parts start at 0, 3, 6 and 8. */
static size_t first_item(const split_job *split, size_t part) {
    size_t each = split->items / split->parts;
    size_t spare = split->items % split->parts;
    return each * part + MSI_MIN(part, spare);
}

static void run_part(void *opaque, int part) {
    split_job *split = opaque;
    size_t first = first_item(split, (size_t)part);
    size_t end = first_item(split, (size_t)part + 1);
    split->errors[part] = (int8_t)split->task(split->job, part, first, end);
}

int msi_run_parts(const ms_host *host, int parts, size_t items, msi_range_task task, void *job) {
    if (parts == 1) return task(job, 0, 0, items);
    split_job split = {task, job, items, (size_t)parts, {0}};
    host->run_parts(host->context, run_part, &split, parts);
    for (int part = 0; part < parts; part++)
        if (split.errors[part]) return split.errors[part];
    return MS_OK;
}
