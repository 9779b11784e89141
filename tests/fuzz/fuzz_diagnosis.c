/* Any output for a fixed input gets a diagnosis, and one that is not right gets a cause. */
#include "contest/diagnosis.h"
#include "harness.h"

#define SEVENTY "1101101001011101101001011011010010111011010010110110100101110110100101"

static const char *const inputs[] = {
    "6\n1 1\n0\n2 2\n11\n11\n3 3\n001\n111\n101\n1 70\n" SEVENTY "\n1 2\n01\n2 1\n1\n0\n",
    "1 2\n3 3\n3 1\n1 1\n2 2\n2 3\n3 2\n2 1\n1 3\n",
};

static void try_input(const struct puzzle *puzzle, const char *input, struct span output) {
    struct input_settings settings = fuzz_settings();
    struct call call;
    struct cases cases;
    fuzz_call_init(&call, &settings, puzzle->solve, span_of(input));
    if (puzzle->contest->read(&call, &cases)) {
        struct diagnosis diagnosis = {puzzle->contest, &call.memory, &cases, span_of(input),
                                      .output = output};
        diagnose(&diagnosis);
        REQUIRE(diagnosis.right || diagnosis.cause);
        REQUIRE(diagnosis.blamed <= cases.count);
        REQUIRE(diagnosis.detail.length > 0 && is_utf8(buffer_span(&diagnosis.detail)));
    } else {
        REQUIRE(call.problem.kind != NULL); /* it is another puzzle's input */
    }
    call_finish(&call);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (size_t i = 0; i < puzzle_count; i++) {
        for (size_t j = 0; puzzles[i]->contest && j < ARRAY_SIZE(inputs); j++) {
            try_input(puzzles[i], inputs[j], fuzz_span(data, size));
        }
    }
    return 0;
}
