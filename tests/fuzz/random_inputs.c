/* Runs a fuzz target on seeded random inputs, where libFuzzer is not at hand. */
#include "input.h"

int main(void) {
    uint32_t state = 1;
    for (int run = 0; run < 4000; run++) {
        uint8_t data[400];
        for (size_t i = 0; i < sizeof data; i++)
            data[i] = (uint8_t)((state = state * 69069 + 1) >> 24);
        LLVMFuzzerTestOneInput(data, (size_t)run % sizeof data);
    }
    return 0;
}
