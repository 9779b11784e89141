/* The pass before cJSON and the JSON readers. Folding must change no result and no error's
 * place. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0 || (data[0] != '{' && data[0] != '[')) {
        return -1;
    }
    for (size_t i = 0; i < puzzle_count; i++) {
        fuzz_compare(puzzles[i]->solve, fuzz_span(data, size));
        if (puzzles[i]->check) {
            fuzz_compare(puzzles[i]->check, fuzz_span(data, size));
        }
    }
    return 0;
}
