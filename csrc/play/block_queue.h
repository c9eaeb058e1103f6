/* The order in which the large flood visits its blocks: the elevator algorithm. A pass goes one way
 * through the board, and takes the blocks that wait ahead of it. Blocks that are queued behind it
 * wait for the next pass, which goes the other way. So most blocks have heard from all their
 * neighbours by the time they are visited.
 *
 *     block    3    4    5    6    7    8    9
 *              N         N    ^    A         T       ^  being visited, on a pass towards 9
 *                                                    A  in `ahead`: queued during this pass
 *     visits: 7, 9, turn round, 5, 3                 T  in `this_pass`: left by the pass before
 *                                                    N  in `next_pass`
 *
 * The lists are never sorted. They come out nearly in order, and the order affects only speed. */
#ifndef MSI_BLOCK_QUEUE_H
#define MSI_BLOCK_QUEUE_H

#include "../base/platform.h"

#include <stddef.h>

enum { MSI_NO_BLOCK = -1 };

typedef struct {
    int32_t *next_pass, *this_pass; /* last in, first out, since the way back is in reverse */
    int32_t *ahead;                 /* first in, first out: a ring of `blocks` + 1 places */
    int32_t next_pass_count, this_pass_count;
    int32_t ahead_first, ahead_end;
    int32_t blocks;
    int32_t direction; /* 1 down the board, -1 up */
} msi_block_queue;

/* How many entries the queue's memory needs. */
MSI_INLINE size_t msi_block_queue_entries(size_t blocks) {
    return 3 * blocks + 1;
}

MSI_INLINE msi_block_queue msi_empty_block_queue(int32_t *memory, int32_t blocks) {
    return (msi_block_queue){.next_pass = memory,
                             .this_pass = memory + blocks,
                             .ahead = memory + 2 * blocks,
                             .blocks = blocks,
                             .direction = 1};
}

MSI_INLINE int32_t msi_next_in_ring(const msi_block_queue *queue, int32_t place) {
    return place == queue->blocks ? 0 : place + 1;
}

/* Whether this pass gets to `block` later than to `other`. */
MSI_INLINE bool msi_block_is_beyond(const msi_block_queue *queue, int32_t block, int32_t other) {
    return (block - other) * queue->direction > 0;
}

/* The block must not be in the queue already. */
MSI_INLINE void msi_push_block(msi_block_queue *queue, int32_t block, bool is_ahead) {
    if (is_ahead) {
        queue->ahead[queue->ahead_end] = block;
        queue->ahead_end = msi_next_in_ring(queue, queue->ahead_end);
    } else {
        queue->next_pass[queue->next_pass_count++] = block;
    }
}

MSI_INLINE void msi_start_next_pass(msi_block_queue *queue) {
    int32_t *empty = queue->this_pass;
    queue->this_pass = queue->next_pass;
    queue->this_pass_count = queue->next_pass_count;
    queue->next_pass = empty;
    queue->next_pass_count = 0;
    queue->direction = -queue->direction;
}

/* Takes the nearer of the first blocks of `ahead` and `this_pass`. MSI_NO_BLOCK if none waits. */
MSI_INLINE int32_t msi_pop_block(msi_block_queue *queue) {
    if (queue->ahead_first == queue->ahead_end) {
        if (queue->this_pass_count == 0) msi_start_next_pass(queue);
        if (queue->this_pass_count == 0) return MSI_NO_BLOCK;
        return queue->this_pass[--queue->this_pass_count];
    }
    int32_t block = queue->ahead[queue->ahead_first];
    if (queue->this_pass_count > 0) {
        int32_t older = queue->this_pass[queue->this_pass_count - 1];
        if (msi_block_is_beyond(queue, block, older)) {
            queue->this_pass_count--;
            return older;
        }
    }
    queue->ahead_first = msi_next_in_ring(queue, queue->ahead_first);
    return block;
}

#endif
