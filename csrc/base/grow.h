/* Growable arrays. */
#ifndef MSI_GROW_H
#define MSI_GROW_H

#include "platform.h"

#include <stdint.h>
#include <stdlib.h>

/* Returns the array, moved or not. *capacity stays below `needed` if memory runs out. */
static inline void *msi_regrow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t larger = MSI_MAX(needed, 2 * *capacity);
    if (larger > SIZE_MAX / 2 / item_size) return items;
    void *moved = realloc(items, larger * item_size);
    if (!moved) return items;
    *capacity = larger;
    return moved;
}

/* Makes room for `needed` items, and updates the variables `items` and `capacity`. False, with the
 * array as it was, if memory runs out. It is a macro so that `items` can have any type. Its
 * arguments are evaluated more than once. */
#define MSI_GROW(items, capacity, needed)                                                          \
    ((size_t)(needed) <= (capacity) ||                                                             \
     ((items) = msi_regrow(items, &(capacity), (size_t)(needed), sizeof *(items)),                 \
      (size_t)(needed) <= (capacity)))

#endif
