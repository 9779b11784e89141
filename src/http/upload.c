#include "http/upload.h"

/* A body gets room for all of itself at once, since half-arrived bodies would wait for each other.
 * But it must first send this much, so that a mere promise of a body holds nothing. */
#define EARNEST (16 * KIB)
#define CONTEST_FILE (10 * MIB) /* the room for a body that does not say its length */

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

static size_t room_for(const struct request *request, size_t length) {
    size_t declared = request->headers.content_length;
    size_t usual = min_size(CONTEST_FILE, budget_modest_need(&request->service->budget) / 2);
    return length <= EARNEST ? length : max_size(length, declared ? declared : usual);
}

/* Returns false if the request has to wait. Otherwise it has its room, or is refused. */
static bool take_room(struct request *request) {
    struct call *call = &request->call;
    call->body.expected =
        request->room_wanted == request->headers.content_length ? request->room_wanted : 0;
    if (buffer_reserve(&call->body, request->room_wanted - call->body.length)) {
        return true;
    }
    if (call->memory.failure == MEMORY_BUSY) {
        call->memory.failure = MEMORY_OK;
        return false;
    }
    problem_from_memory(&call->problem, &call->memory);
    return true;
}

bool upload_receive(struct request *request, const char *bytes, size_t count) {
    struct call *call = &request->call;
    size_t length = request->received + count;
    /* A body that was refused for now can still turn out to be too large for ever. */
    bool undecided = !request_is_refused(request) || call->problem.kind == &problem_memory_full;
    bool is_kept = takes_body(request) && undecided && upload_check_length(request, length);
    if (is_kept && !request_is_refused(request) && length > call->body.capacity) {
        request->room_wanted = room_for(request, length);
        bool others_wait = list_first(&request->service->watchdog.stages[STAGE_WAITING]);
        if ((others_wait && request->room_wanted > TINY_NEED) || !take_room(request)) {
            request_move(request, REQUEST_WAITING);
            return false;
        }
    }
    if (request_is_refused(request)) {
        buffer_clear(&call->body);
    } else if (is_kept) {
        buffer_append(&call->body, bytes, count);
    }
    request->received = length;
    return true;
}

/* Frees what has arrived. The rest is dropped as it comes, and then the reply is a 503. */
static void shed(struct request *request) {
    buffer_clear(&request->call.body);
    problem_memory_is_full(&request->call.problem);
}

/* A body that holds next to nothing is in nobody's way, so it can wait long. */
static void try_again(struct request *request, int64_t now) {
    const struct service *service = request->service;
    const struct connection *connection = request->connection;
    int64_t patience = request->call.memory.held <= TINY_NEED ? service->settings->read_timeout / 2
                                                              : BUDGET_PATIENCE;
    if (service->stopping || connection->client == CLIENT_GONE) {
        problem_stopping(&request->call.problem);
    } else if (!take_room(request)) {
        if (now - connection->watch.since <= patience) {
            return;
        }
        shed(request);
    }
    request_move(request, REQUEST_BODY);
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
            if (held > TINY_NEED &&
                watchdog_is_stalled(watchdog, &request->connection->watch, held, request->received,
                                    now) &&
                held > most) {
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
