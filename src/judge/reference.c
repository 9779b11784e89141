#include "judge/reference.h"

#include <assert.h>

void reference_init(struct call *call, const struct puzzle *puzzle,
                    const struct input_settings *settings, struct span input) {
    call_init(call, settings, NULL);
    call->operation = puzzle->solve;
    buffer_append(&call->body, input.start, span_length(input));
}

void reference_solve(const struct puzzle *puzzle, const struct input_settings *settings,
                     struct span input, struct buffer *out) {
    struct call call;
    reference_init(&call, puzzle, settings, input);
    call.format = FORMAT_TEXT;
    call.operation->run(&call); /* with no catch of its own: without memory, the judge ends */
    assert(!call.problem.kind);
    buffer_append(out, call.reply.data, call.reply.length);
    call_finish(&call);
}
