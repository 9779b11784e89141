#include "judge/reference.h"

void reference_init(struct call *call, const struct puzzle *puzzle,
                    const struct input_settings *settings, struct span input) {
    call_init(call, settings, NULL);
    call->operation = puzzle->solve;
    buffer_append(&call->body, input.start, span_length(input));
}

bool reference_solve(const struct puzzle *puzzle, const struct input_settings *settings,
                     struct span input, struct buffer *out) {
    struct call call;
    reference_init(&call, puzzle, settings, input);
    call.format = FORMAT_TEXT;
    bool ok = call_run(&call) && buffer_append(out, call.reply.data, call.reply.length);
    call_finish(&call);
    return ok;
}
