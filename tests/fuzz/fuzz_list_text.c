/* The reader of Bob's list as text, on exactly the input's bytes, with no NUL after them. */
#include "harness.h"
#include "puzzles/cheerbob/read/squares.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct problem problem = {0};
    struct warnings warnings = {0};
    struct input_settings settings = fuzz_settings();
    struct reader reader = {.settings = &settings,
                            .problem = &problem,
                            .warnings = &warnings,
                            .invalid = &problem_invalid_preferences};
    struct span text = fuzz_span(data, size);
    struct squares list;
    if (!preferences_read_text(&reader, text, &list)) {
        REQUIRE(reader.fault >= text.start && reader.fault <= text.end);
        REQUIRE(is_utf8(span_of(problem.detail)));
        return 0;
    }
    unsigned seen = 0;
    for (size_t i = 0; i < list.count; i++) {
        seen |= 1U << list.at[i];
    }
    REQUIRE(list.count == SQUARES && seen == 0777);
    return 0;
}
