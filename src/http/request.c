#include "http/request.h"

#include <assert.h>

#define TO(name) (1U << REQUEST_##name)

static const struct {
    unsigned next;
    enum stage stage;
    bool is_suspended;
} states[] = {
    [REQUEST_HEADERS] = {TO(BODY) | TO(SENDING) | TO(ENDED), STAGE_ARRIVING, false},
    [REQUEST_BODY] = {TO(WAITING) | TO(LINGERING) | TO(SENDING) | TO(ENDED), STAGE_ARRIVING, false},
    [REQUEST_WAITING] = {TO(BODY), STAGE_WAITING, true},
    [REQUEST_LINGERING] = {TO(SUSPENDED) | TO(ORPHANED) | TO(WORKED), STAGE_WORKING, false},
    [REQUEST_SUSPENDED] = {TO(WORKED), STAGE_WORKING, true},
    [REQUEST_ORPHANED] = {TO(ENDED), STAGE_IDLE, false},
    [REQUEST_WORKED] = {TO(SENDING) | TO(ENDED), STAGE_WORKING, false},
    [REQUEST_SENDING] = {TO(ENDED), STAGE_SENDING, false},
    [REQUEST_ENDED] = {0, STAGE_IDLE, false},
};

void request_move(struct request *request, enum request_state next) {
    struct service *service = request->service;
    struct connection *connection = request->connection;
    enum request_state last = request->state;
    assert(states[last].next >> next & 1);
    assert(!connection == (last == REQUEST_ORPHANED));
    service->jobs -= request_is_in_pool(request);
    service->lingering -= last == REQUEST_LINGERING;
    request->state = next;
    service->jobs += request_is_in_pool(request);
    service->lingering += next == REQUEST_LINGERING;
    if (!connection) {
        return;
    }
    watchdog_enter(&service->watchdog, &connection->watch, states[next].stage, service->now);
    connection->watch.has_headers = true;
    if (next == REQUEST_SENDING && request->call.memory.held > TINY_NEED) {
        watchdog_start_count(&connection->watch);
    }
    if (states[next].is_suspended) {
        MHD_suspend_connection(connection->library);
    } else if (states[last].is_suspended) {
        MHD_resume_connection(connection->library);
    }
    service->library_has_work |=
        last == REQUEST_WAITING || next == REQUEST_WORKED || next == REQUEST_SENDING;
    if (states[next].stage == STAGE_IDLE) {
        connection->request = NULL;
        request->connection = NULL;
    }
}
