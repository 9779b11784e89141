/* gzip, UTF-16 and byte order marks. */
#include "harness.h"
#include "input/decode.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct input_settings settings = fuzz_settings();
    struct span input = fuzz_span(data, size);
    struct call call;
    fuzz_call_init(&call, &settings, NULL, input);
    struct reader reader = call_reader(&call);
    struct span content;
    if (decode_body(&reader, &call.body, &content)) {
        bool utf16 = span_starts_with(input, "\xff\xfe") || span_starts_with(input, "\xfe\xff");
        REQUIRE(*content.end == '\0' && span_length(content) <= settings.max_body * 3 / 2);
        REQUIRE(!utf16 || is_utf8(content));
    } else {
        REQUIRE(call.problem.kind == &problem_bad_request ||
                call.problem.kind == &problem_too_large);
    }
    call_finish(&call);
    return 0;
}
