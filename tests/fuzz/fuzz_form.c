/* Forms. The first line is the Content-Type, and the rest the body, which is also tried under each
 * usual type. */
#include "harness.h"
#include "http/form.h"

static void try_type(struct span type, struct span body) {
    struct input_settings settings = fuzz_settings();
    struct call call;
    fuzz_call_init(&call, &settings, puzzles[0]->solve, body);
    bool is_zipped = span_starts_with(body, "\x1f\x8b");
    if (form_unpack(&call, type)) {
        REQUIRE(call.body.length <= (is_zipped ? settings.max_body : span_length(body)) + 1 &&
                call.body.data[call.body.length] == '\0');
        fuzz_call_run(&call);
    } else {
        const struct problem_kind *kind = call.problem.kind;
        REQUIRE(kind && (kind->status == 400 || (is_zipped && kind == &problem_too_large)));
        REQUIRE(is_utf8(span_of(call.problem.detail)));
    }
    call_finish(&call);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct span body = fuzz_span(data, size);
    try_type(span_of("application/x-www-form-urlencoded"), body);
    struct span type = span_cut(&body, '\n');
    try_type(type, body);
    try_type(span_of("multipart/form-data; boundary=b"), body);
    return 0;
}
