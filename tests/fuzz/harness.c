#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

void require(bool holds, const char *text) {
    if (!holds) {
        fprintf(stderr, "does not hold: %s\n", text);
        abort();
    }
}

struct input_settings fuzz_settings(void) {
    return (struct input_settings){
        .max_body = 100 * KIB,
        .max_cells = 20000,
        .max_side = 300,
        .max_cases = 12,
        .avx2 = cpu_has_avx2(),
    };
}

struct span fuzz_span(const uint8_t *data, size_t size) {
    return (struct span){(const char *)data, (const char *)data + size};
}

bool is_utf8(struct span text) {
    uint32_t code;
    for (size_t length = 1; length > 0 && !span_is_empty(text); text.start += length) {
        length = utf8_decode(text, &code);
    }
    return span_is_empty(text);
}

void fuzz_call_init(struct call *call, const struct input_settings *settings,
                    const struct operation *operation, struct span body) {
    call_init(call, settings, NULL);
    call->operation = operation;
    buffer_append(&call->body, body.start, span_length(body));
}

void fuzz_call_run(struct call *call) {
    bool ok = call_run(call);
    const struct problem *problem = &call->problem;
    REQUIRE(ok == (problem->kind == NULL));
    REQUIRE(ok || (problem->kind->status < 500 && call->memory.held == 0));
    REQUIRE(ok || span_of(problem->detail).end < problem->detail + sizeof problem->detail - 1);
    REQUIRE(is_utf8(span_of(problem->detail)) && is_utf8(span_of(problem->pointer)));
    REQUIRE(is_utf8(buffer_span(&call->reply)));
    for (size_t i = 0; i < call->warnings.count; i++) {
        REQUIRE(is_utf8(span_of(call->warnings.list[i])));
    }
    bool is_content = ok || problem->kind->status == 422;
    REQUIRE(ok || !is_content || problem->has_pointer || problem->line > 0);
}

/* Whether two JSON replies differ in nothing but their timing. */
static bool is_same_reply(struct span a, struct span b) {
    while (!span_is_empty(a) || !span_is_empty(b)) {
        struct span piece = span_cut(&a, ':');
        if (!span_equals(piece, span_cut(&b, ':'))) {
            return false;
        }
        if (span_search(piece, "_us\"")) {
            a = span_skip(a, "0123456789.");
            b = span_skip(b, "0123456789.");
        }
    }
    return true;
}

void fuzz_compare(const struct operation *operation, struct span body) {
    const struct parameter echoes[] = {{span_of("with_path"), span_of("")},
                                       {span_of("with_grid"), span_of("")},
                                       {span_of("with_preferences"), span_of("")}};
    struct input_settings settings[2] = {fuzz_settings(), fuzz_settings()};
    settings[1].avx2 = false;
    settings[1].never_fold = true;
    struct call calls[2];
    for (size_t i = 0; i < 2; i++) {
        fuzz_call_init(&calls[i], &settings[i], operation, body);
        calls[i].parameters = echoes;
        calls[i].parameter_count = ARRAY_SIZE(echoes);
        fuzz_call_run(&calls[i]);
    }
    const struct problem *a = &calls[0].problem;
    const struct problem *b = &calls[1].problem;
    REQUIRE(a->kind == b->kind && a->line == b->line && a->column == b->column);
    REQUIRE(strcmp(a->pointer, b->pointer) == 0 && strcmp(a->detail, b->detail) == 0);
    REQUIRE(is_same_reply(buffer_span(&calls[0].reply), buffer_span(&calls[1].reply)));
    call_finish(&calls[0]);
    call_finish(&calls[1]);
}
