#include "shrink.h"

#include "../base/host.h"

static void reverse(int32_t *items, int32_t count) {
    for (int32_t i = 0, j = count - 1; i < j; i++, j--) {
        int32_t held = items[i];
        items[i] = items[j];
        items[j] = held;
    }
}

/* Moves the last `run` of `count` items to their front, by three reversals. With a run of 2:
 *
 *     a b c D E  ->  E D c b a  ->  D E c b a  ->  D E a b c
 */
static void rotate(int32_t *items, int32_t count, int32_t run) {
    reverse(items, count);
    reverse(items, run);
    reverse(items + run, count - run);
}

/* Delta debugging. A list often starts with far more than it needs, so this tries to drop long runs
 * of items first, and halves their length down to 1. The run on trial is always the end of the
 * list. If it is needed it moves to the front, which brings the next run to the end. */
int msi_shrink(int32_t *items, int32_t *count, msi_is_enough is_enough, void *context) {
    for (int32_t run = *count; run > 0; run /= 2) {
        for (int32_t untried = *count; untried > 0; untried -= run) {
            int32_t length = MSI_MIN(run, untried);
            int enough = is_enough(context, *count - length);
            if (enough < 0) return enough;
            if (enough)
                *count -= length;
            else
                rotate(items, *count, length);
        }
    }
    return MS_OK;
}
