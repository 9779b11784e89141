#include "http/relief.h"

#include "http/upload.h"
#include "http/work.h"

/* Each call frees about this much and then lets the waiters try,
 * so that few are hurt for nothing. */
#define ENOUGH_FOR_NOW (4 * MIB)

static size_t held_if_stalled(struct service *service, struct request *request, int64_t now) {
    size_t held = request && request->state != REQUEST_HUNGRY ? request->call.memory.held : 0;
    bool stalled =
        held > 0 && watchdog_is_stalled(&service->watchdog, &request->connection->watch, held, now);
    return stalled ? held : 0;
}

/* Takes its memory from the stalled client that holds the most, and returns how much that was. */
static size_t cut_stalled(struct service *service, int64_t now) {
    static const enum stage transfers[] = {STAGE_ARRIVING, STAGE_SENDING};
    struct request *worst = NULL;
    size_t most = 0;
    for (size_t i = 0; i < LENGTH(transfers); i++) {
        struct link *list = &service->watchdog.stages[transfers[i]];
        for (struct link *link = list->next; link != list; link = link->next) {
            size_t held = held_if_stalled(service, request_at(link), now);
            worst = held > most ? request_at(link) : worst;
            most = max_size(most, held);
        }
    }
    if (worst && worst->status == 0) {
        upload_shed(worst);
    } else if (worst) {
        watchdog_cut(&service->watchdog, &worst->connection->watch);
    }
    return most;
}

/* Refuses the newest job that waits with a body of more than `least` bytes. It may be waiting for
 * the very worker that waits for its memory. */
static void shed_queued(struct service *service, size_t least) {
    struct link *list = &service->watchdog.stages[STAGE_WORKING];
    for (struct link *link = list->previous; link != list; link = link->previous) {
        struct request *request = request_at(link);
        if (request->received > least && work_withdraw(request)) {
            problem_memory_is_full(&request->call.problem);
            return;
        }
    }
}

void relieve_shortage(struct service *service, int64_t now) {
    struct budget *budget = &service->budget;
    bool modest_worker = budget->modest_waiting > 0;
    bool modest = modest_worker || list_first(&service->hungry);
    size_t freed = 0;
    for (size_t more; modest && freed < ENOUGH_FOR_NOW && (more = cut_stalled(service, now));) {
        freed += more;
    }
    service->shortage_since = !modest_worker            ? 0
                              : service->shortage_since ? service->shortage_since
                                                        : now;
    if (freed == 0 && (modest_worker || budget->large_waiting)) {
        /* Modest jobs give way only to their like,
         * and only if no client has proved to be stalled. */
        bool lasting = modest_worker && now - service->shortage_since > 2 * PACE_WINDOW;
        shed_queued(service, lasting ? TINY_NEED : budget_modest_need(budget));
    }
    uploads_retry(service);
}
