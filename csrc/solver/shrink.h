/* Cutting a list of numbers down to those that some conclusion needs. */
#ifndef MSI_SHRINK_H
#define MSI_SHRINK_H

#include <stdint.h>

/* Returns whether the first `count` items of the list are enough, or an error. */
typedef int (*msi_is_enough)(void *context, int32_t count);

/* Reorders the items and lowers *count, until no single item can be spared. Returns an error or
 * MS_OK; either way the first *count items are enough, if all of them were. */
int msi_shrink(int32_t *items, int32_t *count, msi_is_enough is_enough, void *context);

#endif
