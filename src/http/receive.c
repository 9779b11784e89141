#include "http/receive.h"

#include "http/form.h"
#include "input/decode.h"

/* A body with a Content-Length is allocated whole. But its client must first send this much, so
 * that a header alone reserves no memory. */
#define SENT_BEFORE_RESERVING (16 * KIB)
#define CONTEST_FILE (10 * MIB)

static bool takes_body(const struct request *request) {
    return request->match.is_post && route_takes_body(request->match.route);
}

static bool check_length(struct request *request, size_t length) {
    const struct server_settings *settings = request->service->settings;
    struct problem *problem = &request->call.problem;
    if (length > settings->input.max_body) {
        return problem_over_limit(problem, "The body", settings->input.max_body, "bytes",
                                  "--max-body");
    }
    return length <= settings->max_memory ||
           problem_over_limit(problem, "The body", settings->max_memory, "bytes", "--max-memory");
}

static void check_headers(struct request *request) {
    const struct headers *headers = &request->headers;
    struct call *call = &request->call;
    if (!takes_body(request) || request_is_refused(request)) {
        return;
    }
    if (headers->unsupported_encoding) {
        problem_set(&call->problem, &problem_unsupported_media_type,
                    "Content-Encoding is \"%s\". Send the body plain or as gzip.",
                    excerpt(span_of(headers->unsupported_encoding)).text);
    } else {
        check_length(request, headers->content_length);
    }
}

/* The query string */

static bool take_parameter(struct call *call, void *context) {
    struct request *request = container_of(call, struct request, call);
    const struct parameter *encoded = context;
    size_t room = span_length(encoded->name);
    char *copy = memory_alloc(&call->memory, room + span_length(encoded->value));
    struct span name = url_decode(copy, encoded->name);
    struct span value = url_decode(copy + room, encoded->value);
    if (request->match.is_post || !is_body_field(call, name)) {
        call_add_parameter(call, name, value);
    } else if (call->body.data) {
        return problem_set(&call->problem, &problem_bad_request,
                           "The query parameter %s is given twice. Keep one.",
                           call->operation->field);
    } else if (check_length(request, span_length(value))) {
        buffer_append(&call->body, value.start, span_length(value));
        call->body_is_value = true;
    } else {
        return false;
    }
    memory_free(&call->memory, copy);
    return true;
}

/* Nothing may unwind through libmicrohttpd, so each parameter has its own catch. */
static enum MHD_Result on_parameter(void *call, enum MHD_ValueKind kind, const char *key,
                                    size_t key_size, const char *text, size_t text_size) {
    (void)kind;
    struct parameter parameter = {{key, key + key_size},
                                  text ? (struct span){text, text + text_size} : span_of("")};
    bool is_gap = key_size + text_size == 0; /* as in "?a=1&&b=2" */
    return is_gap || call_try(call, take_parameter, &parameter) ? MHD_YES : MHD_NO;
}

static struct phrase suggest_field(const struct call *call) {
    struct suggestion suggestion = {0};
    for (size_t i = 0; i < call->parameter_count; i++) {
        suggestion.typed = call->parameters[i].name;
        suggestion_consider(&suggestion, span_of(call->operation->field));
    }
    return suggestion_question(&suggestion, "");
}

/* The query cannot wait for memory, so it comes before the body takes any. */
void receive_head(struct request *request) {
    struct call *call = &request->call;
    check_headers(request);
    if (call->operation && !request_is_refused(request)) {
        call->memory.claimant = CLAIMANT_QUERY;
        MHD_get_connection_values_n(request->connection->mhd, MHD_GET_ARGUMENT_KIND, on_parameter,
                                    call);
        call->memory.claimant = CLAIMANT_BODY;
    }
}

bool receive_end(struct request *request) {
    struct call *call = &request->call;
    const struct operation *operation = call->operation;
    bool has_stray_body = !request->match.is_post && request->received > 0;
    if (!request->match.is_post && operation->field && call->body.length == 0) {
        problem_set(&call->problem, &problem_empty_body,
                    "%s%s Try %s?%s=%s, or send one with POST.",
                    has_stray_body ? "The body of a GET is not read." : "There is no puzzle.",
                    suggest_field(call).text, request->path.text, operation->field,
                    operation->field_example);
    } else if (has_stray_body) {
        warnings_add(&call->warnings, "Ignored the body of a GET.");
    }
    return !request_is_refused(request);
}

/* The body */

/* A chunked or gzipped body does not say how long it will be. Its size hint is then the size of a
 * contest's input file: that much must be free, but the request holds only what it has received. */
static void reserve_body(void *context) {
    struct request *request = context;
    struct memory *memory = &request->call.memory;
    struct buffer *body = &request->call.body;
    size_t declared = request->headers.content_length;
    size_t wanted = request->capacity_wanted;
    body->expected = wanted == declared ? declared : 0;
    if (wanted > SENT_BEFORE_RESERVING) {
        size_t guess = min_size(CONTEST_FILE, budget_medium_max(memory->budget) / 2);
        wanted = max_size(wanted, declared);
        body->expected = declared ? declared : guess;
        size_t pending = max_size(wanted, body->expected) - body->capacity;
        pending += request->is_zipped ? guess : 0;
        memory_size_hint(memory, min_size(pending, memory_available(memory) / 2));
    }
    buffer_reserve(body, wanted - body->length);
}

/* Returns false if the request has to wait. Otherwise it has its memory, or is refused. */
static bool try_reserve_body(struct request *request) {
    enum unwinding cause = unwind_catch(reserve_body, request);
    if (cause != UNWIND_NONE && cause != UNWIND_MEMORY_FULL) {
        problem_from_unwind(&request->call.problem, cause, &request->service->budget);
    }
    return cause != UNWIND_MEMORY_FULL;
}

bool receive_body(struct request *request, const char *bytes, size_t count) {
    struct call *call = &request->call;
    size_t length = request->received + count;
    /* A body that got 503 can still turn out to be over the limit, which makes it 413. */
    bool undecided = !request_is_refused(request) || call->problem.kind == &problem_memory_full;
    bool is_kept = takes_body(request) && undecided && check_length(request, length);
    if (is_kept && !request_is_refused(request) && length > call->body.capacity) {
        request->capacity_wanted = length;
        request->is_zipped |=
            request->received == 0 && is_gzip((struct span){bytes, bytes + count});
        bool others_wait = list_first(&request->service->watchdog.stages[STAGE_WAITING]);
        if ((others_wait && length > SENT_BEFORE_RESERVING) || !try_reserve_body(request)) {
            return false;
        }
    }
    if (request_is_refused(request)) {
        call_finish(call);
    } else if (is_kept) {
        buffer_append(&call->body, bytes, count); /* reserved above, so it cannot unwind */
    }
    request->received = length;
    return true;
}

/* Load shedding: frees what has arrived. The rest is dropped as it comes, and the reply is a
 * 503. */
static void shed(struct request *request) {
    call_finish(&request->call);
    problem_from_unwind(&request->call.problem, UNWIND_MEMORY_FULL, NULL);
}

bool receive_try_resume(struct request *request, int64_t now) {
    struct service *service = request->service;
    if (service->stopping || request->connection->client == CLIENT_RESET) {
        problem_cancelled(&request->call.problem);
    } else if (!try_reserve_body(request)) {
        struct claim claim = memory_claim(&request->call.memory);
        if (budget_keep_waiting(&service->budget, &request->waiter, claim, now)) {
            return false;
        }
        shed(request);
    }
    budget_stop_waiting(&service->budget, &request->waiter, now);
    return true;
}

static bool is_stalled(struct request *request, int64_t now) {
    const struct call *call = &request->call;
    size_t size = request->state == REQUEST_SENDING ? call->reply.length : call->body.capacity;
    return watchdog_is_stalled(&request->service->watchdog, &request->connection->watch, size,
                               request->received, now);
}

/* Only one client is evicted before the waiters try again, so that no more are evicted than is
 * necessary. */
void evict_largest_stalled(struct watchdog *watchdog, int64_t now) {
    static const enum stage transfers[] = {STAGE_ARRIVING, STAGE_SENDING};
    struct request *victim = NULL;
    size_t max = MAX_TINY_SIZE;
    for (size_t i = 0; i < ARRAY_SIZE(transfers); i++) {
        struct link *list = &watchdog->stages[transfers[i]];
        for (struct link *link = list->next; link != list; link = link->next) {
            struct request *request = request_at(link);
            size_t held = request ? request->call.memory.held : 0;
            if (held > MAX_TINY_SIZE && is_stalled(request, now) && held > max) {
                victim = request;
                max = held;
            }
        }
    }
    if (victim && victim->state == REQUEST_BODY) {
        shed(victim);
    } else if (victim) {
        watchdog_close(watchdog, &victim->connection->watch);
    }
}
