/* The tests compile the engine with -Dmalloc=failing_malloc, and so on. */
#include <stdbool.h>
#include <stdlib.h>

long until_failure = -1, live;

static bool fails(void) {
    return until_failure >= 0 && until_failure-- == 0;
}

void *failing_malloc(size_t size) {
    return fails() ? NULL : (live++, malloc(size));
}

void *failing_calloc(size_t count, size_t size) {
    return fails() ? NULL : (live++, calloc(count, size));
}

void *failing_realloc(void *items, size_t size) {
    return fails() ? NULL : (live += !items, realloc(items, size));
}

void failing_free(void *items) {
    live -= items != NULL;
    free(items);
}
