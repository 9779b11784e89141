#include "http/upload.h"

#include "input/decode.h"

/* A body that says its length gets room for all of itself at once. But it must first send this
 * much, so that a mere promise of a body holds nothing. */
#define EARNEST (16 * KIB)
#define CONTEST_FILE (10 * MIB)

static bool takes_body(const struct request *request) {
    return request->to.is_post && route_takes_body(request->to.route);
}

bool upload_check_length(struct request *request, size_t length) {
    const struct server_settings *settings = request->service->settings;
    struct problem *problem = &request->call.problem;
    if (length > settings->input.max_body) {
        return problem_over_limit(problem, "The body", settings->input.max_body, "bytes",
                                  "--max-body");
    }
    return length <= settings->max_memory ||
           problem_over_limit(problem, "The body", settings->max_memory, "bytes", "--max-memory");
}

void upload_prepare(struct request *request) {
    const struct headers *headers = &request->headers;
    struct call *call = &request->call;
    if (!takes_body(request) || request_is_refused(request)) {
        return;
    }
    if (headers->odd_encoding) {
        problem_set(&call->problem, &problem_unsupported_media_type,
                    "Content-Encoding is \"%s\". Send the body plain or as gzip.",
                    excerpt(span_of(headers->odd_encoding)).text);
    } else {
        upload_check_length(request, headers->content_length);
    }
}

/* A body that is chunked or zipped does not say how long it will be. It is taken for a contest's
 * file: so much must be free for it, but it holds only what it has sent. */
static void reserve_room(void *context) {
    struct request *request = context;
    struct memory *memory = &request->call.memory;
    struct buffer *body = &request->call.body;
    size_t declared = request->headers.content_length;
    size_t wanted = request->room_wanted;
    body->expected = wanted == declared ? declared : 0;
    if (wanted > EARNEST) {
        size_t guess = min_size(CONTEST_FILE, budget_modest_need(memory->budget) / 2);
        wanted = max_size(wanted, declared);
        body->expected = declared ? declared : guess;
        size_t to_come = max_size(wanted, body->expected) - body->capacity;
        to_come += request->is_zipped ? guess : 0;
        memory_foresee(memory, min_size(to_come, memory_room(memory) / 2));
    }
    buffer_reserve(body, wanted - body->length);
}

/* Returns false if the request has to wait. Otherwise it has its room, or is refused. */
static bool take_room(struct request *request) {
    enum unwinding cause = unwind_catch(reserve_room, request);
    if (cause != UNWIND_NONE && cause != UNWIND_MEMORY_FULL) {
        problem_of_unwinding(&request->call.problem, cause, &request->service->budget);
    }
    return cause != UNWIND_MEMORY_FULL;
}

bool upload_receive(struct request *request, const char *bytes, size_t count) {
    struct call *call = &request->call;
    size_t length = request->received + count;
    /* A body that was refused for now can still turn out to be too large for ever. */
    bool undecided = !request_is_refused(request) || call->problem.kind == &problem_memory_full;
    bool is_kept = takes_body(request) && undecided && upload_check_length(request, length);
    if (is_kept && !request_is_refused(request) && length > call->body.capacity) {
        request->room_wanted = length;
        request->is_zipped |=
            request->received == 0 && is_gzip((struct span){bytes, bytes + count});
        bool others_wait = list_first(&request->service->watchdog.stages[STAGE_WAITING]);
        if ((others_wait && length > EARNEST) || !take_room(request)) {
            request_move(request, REQUEST_WAITING);
            return false;
        }
    }
    if (request_is_refused(request)) {
        buffer_clear(&call->body);
    } else if (is_kept) {
        buffer_append(&call->body, bytes, count); /* which has its room, and so cannot unwind */
    }
    request->received = length;
    return true;
}

/* Frees what has arrived. The rest is dropped as it comes, and then the reply is a 503. */
static void shed(struct request *request) {
    buffer_clear(&request->call.body);
    problem_of_unwinding(&request->call.problem, UNWIND_MEMORY_FULL, NULL);
}

static void try_again(struct request *request, int64_t now) {
    struct service *service = request->service;
    if (service->stopping || request->connection->client == CLIENT_GONE) {
        problem_stopping(&request->call.problem);
    } else if (!take_room(request)) {
        struct claim claim = memory_claim(&request->call.memory);
        if (budget_keep_waiting(&service->budget, &request->waiter, claim, now)) {
            return;
        }
        shed(request);
    }
    budget_stop_waiting(&service->budget, &request->waiter);
    request_move(request, REQUEST_BODY);
}

static bool is_stalled(struct request *request, int64_t now) {
    const struct call *call = &request->call;
    size_t size = request->state == REQUEST_SENDING ? call->reply.length : call->body.capacity;
    return watchdog_is_stalled(&request->service->watchdog, &request->connection->watch, size,
                               request->received, now);
}

/* Only one is cut before the waiters try again, so that few are hurt for nothing. */
static void cut_largest_stalled(struct watchdog *watchdog, int64_t now) {
    static const enum stage transfers[] = {STAGE_ARRIVING, STAGE_SENDING};
    struct request *worst = NULL;
    size_t most = TINY_NEED;
    for (size_t i = 0; i < LENGTH(transfers); i++) {
        struct link *list = &watchdog->stages[transfers[i]];
        for (struct link *link = list->next; link != list; link = link->next) {
            struct request *request = request_at(link);
            size_t held = request ? request->call.memory.held : 0;
            if (held > TINY_NEED && is_stalled(request, now) && held > most) {
                worst = request;
                most = held;
            }
        }
    }
    if (worst) {
        worst->state == REQUEST_BODY ? shed(worst)
                                     : watchdog_cut(watchdog, &worst->connection->watch);
    }
}

void relieve_shortage(struct service *service, int64_t now) {
    struct link *line = &service->watchdog.stages[STAGE_WAITING];
    for (struct link *link = line->next; link != line;) {
        link = link->next;
        try_again(request_at(link->previous), now);
    }
    if ((list_first(line) || service->budget.modest_waiting > 0) && now >= service->next_cut) {
        service->next_cut = now + 5 * NS_PER_MS; /* a worker tries again within that */
        cut_largest_stalled(&service->watchdog, now);
    }
}
