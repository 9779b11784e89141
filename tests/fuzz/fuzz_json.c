/* The pass before cJSON and the JSON readers. Folding must change no result and no error's place.
 */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0 || (data[0] != '{' && data[0] != '[')) {
        return -1;
    }
    const struct operation *operations[] = {&solve_walkout, &check_walkout, &solve_cheerbob,
                                            &check_cheerbob};
    for (size_t i = 0; i < LENGTH(operations); i++) {
        fuzz_compare(operations[i], fuzz_span(data, size));
    }
    return 0;
}
