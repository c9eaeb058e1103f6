/* Shared by the fuzz targets: bytes into arguments, and a check that stops the run. */
#include <minesweeper.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), abort()))

typedef struct {
    const uint8_t *next, *end;
} input;

/* 0 once the input is used up. */
static inline int take(input *bytes, int bound) {
    int low = bytes->next < bytes->end ? *bytes->next++ : 0;
    return (bound > 256 ? low + 256 * take(bytes, 256) : low) % bound;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
