/* Walk Out's text readers: rows, tables, the contest's file and PBM. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > 0 && (data[0] == '{' || data[0] == '[')) {
        return -1;
    }
    fuzz_compare(puzzle_named("walkout")->solve, fuzz_span(data, size));
    return 0;
}
