/* A view as a plane for each code, for neural networks. */
#ifndef MSI_PLANES_H
#define MSI_PLANES_H

#include "../base/grid.h"

#include <string.h>

/* The type of a plane's items: their size, and the bytes of a one. */
typedef struct {
    size_t size;
    uint64_t one;
} msi_item;

/* Sets item `at` of an array whose items have `size` bytes: 1, 2, 4 or 8. */
MSI_INLINE void msi_set_item(void *items, size_t at, size_t size, uint64_t value) {
    uint8_t *bytes = items;
    if (size == 4) /* a fixed size makes each copy one store */
        memcpy(bytes + 4 * at, &value, 4);
    else if (size == 1)
        memcpy(bytes + at, &value, 1);
    else if (size == 2)
        memcpy(bytes + 2 * at, &value, 2);
    else
        memcpy(bytes + 8 * at, &value, 8);
}

/* Writes all the planes of one view. False if it has an unknown code. */
bool msi_write_planes(const uint8_t *view, size_t cells, msi_item item, void *planes);

#endif
