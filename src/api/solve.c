#include "api/solve.h"

#include "api/query.h"
#include "base/clock.h"

struct solved {
    const struct puzzle *puzzle;
    bool with_grid;
    struct cases cases;
    char *results;
    int64_t *durations;
};

static void *result_at(const struct solved *solved, size_t index) {
    return solved->results + index * solved->puzzle->result_size;
}

static bool solve_each(struct call *call, struct solved *solved) {
    const struct puzzle *puzzle = solved->puzzle;
    size_t count = solved->cases.count;
    int64_t started = clock_now();
    solved->results = memory_alloc(&call->memory, count * puzzle->result_size);
    solved->durations = memory_alloc(&call->memory, count * sizeof *solved->durations);
    if (!solved->results || !solved->durations) {
        return false;
    }
    int64_t previous = started;
    for (size_t i = 0; i < count; i++) {
        char *item = (char *)solved->cases.items + i * puzzle->case_size;
        if (!puzzle->solve(item, solved->with_grid, &call->memory, result_at(solved, i))) {
            return false;
        }
        int64_t now = clock_now();
        solved->durations[i] = now - previous;
        previous = now;
    }
    call_solved(call, started);
    return true;
}

static bool reply_text(struct call *call, const struct solved *solved) {
    call->content_type = TEXT_TYPE;
    for (size_t i = 0; i < solved->cases.count; i++) {
        buffer_append_text(&call->reply, i > 0 ? solved->puzzle->between_texts : "");
        solved->puzzle->print_text(result_at(solved, i), &call->reply);
    }
    return call->memory.failure == MEMORY_OK;
}

static bool reply_json(struct call *call, const struct solved *solved) {
    struct json_scope scope;
    json_scope_init(&scope, &call->memory);
    cJSON *document = cJSON_CreateObject();
    if (solved->cases.batch) {
        cJSON *results = json_add(document, "results", cJSON_CreateArray());
        for (size_t i = 0; i < solved->cases.count; i++) {
            cJSON *result = cJSON_CreateObject();
            solved->puzzle->add_json(result_at(solved, i), result);
            json_add_micros(json_add(result, "timing", cJSON_CreateObject()),
                            phase_names[PHASE_SOLVE].with_unit, solved->durations[i]);
            cJSON_AddItemToArray(results, result);
        }
    } else {
        solved->puzzle->add_json(result_at(solved, 0), document);
    }
    bool ok = call_reply(call, document);
    json_scope_finish(&scope);
    return ok;
}

bool solve_cases(struct call *call, const struct puzzle *puzzle) {
    size_t format = call->wants_text ? FORMAT_TEXT : FORMAT_JSON;
    bool with_path = false;
    struct solved solved = {.puzzle = puzzle};
    const struct query_option options[] = {
        query_format(&format),
        {.name = "with_path", .flag = &with_path},
        {.name = "with_grid", .flag = &solved.with_grid},
    };
    if (!query_read(call, options, puzzle->format->has_grids ? LENGTH(options) : 1) ||
        !call_read(call, puzzle->format, with_path, &solved.cases) || !solve_each(call, &solved)) {
        return false;
    }
    return format == FORMAT_TEXT ? reply_text(call, &solved) : reply_json(call, &solved);
}
