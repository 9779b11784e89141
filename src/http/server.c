/* The event loop. It waits on one epoll descriptor for libmicrohttpd's events, finished jobs, new
 * clients, and each connection's first bytes and close. */
#include "http/server.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/random.h>
#include <unistd.h>

#include "http/daemon.h"
#include "http/reply.h"
#include "http/request.h"

#define EVENTS_PER_ITERATION 256
#define ACCEPTS_PER_ITERATION 64
#define TICK NS_PER_MS /* the period of the work that no event announces */

struct server {
    struct service service;
    struct daemon daemon;
    int epoll;
    int listener, signals;
    bool has_backlog; /* or may have: accept has not yet said EAGAIN */
    int64_t next_deadline, next_tick;
};

static bool watch_descriptor(struct server *server, int fd, uint32_t events, void *data) {
    return epoll_ctl(server->epoll, EPOLL_CTL_ADD, fd, &(struct epoll_event){events, {data}}) == 0;
}

static bool start(struct server *server) {
    struct service *service = &server->service;
    const struct server_settings *settings = service->settings;
    service->fallback_response = reply_create_fallback();
    service->pool =
        pool_create(settings->workers, settings->queue, settings->max_cpu, request_work);
    service->routes = routes_create();
    service->metrics = service->routes ? metrics_create(service->routes) : NULL;
    server->epoll = epoll_create1(EPOLL_CLOEXEC);
    return service->fallback_response && service->pool && service->metrics && server->epoll >= 0 &&
           daemon_init(&server->daemon, service, server->epoll) &&
           watch_descriptor(server, daemon_descriptor(&server->daemon), EPOLLIN, NULL) &&
           watch_descriptor(server, pool_eventfd(service->pool), EPOLLIN | EPOLLET, NULL) &&
           watch_descriptor(server, server->listener, EPOLLIN | EPOLLET, &server->listener) &&
           watch_descriptor(server, server->signals, EPOLLIN, &server->signals);
}

struct server *server_create(const struct server_settings *settings, int listener, int signals,
                             struct log *log) {
    struct server *server = calloc(1, sizeof *server);
    if (!server) {
        close(listener);
        return NULL;
    }
    struct service *service = &server->service;
    server->listener = listener;
    server->signals = signals;
    service->settings = settings;
    budget_init(&service->budget, settings->max_memory, settings->read_timeout / 2);
    service->log = log;
    if (getrandom(&service->ids, sizeof service->ids, GRND_NONBLOCK) < 0) {
        service->ids.state = (uint64_t)clock_now();
    }
    watchdog_init(&service->watchdog, settings->read_timeout, settings->idle_timeout);
    if (!start(server)) {
        server_destroy(server);
        return NULL;
    }
    return server;
}

bool server_has_backlog(struct server *server) {
    return poll(&(struct pollfd){.fd = server->listener, .events = POLLIN}, 1, 0) > 0;
}

static void accept_clients(struct server *server, int64_t now) {
    struct service *service = &server->service;
    service->at_connection_limit = false;
    /* Newer versions of libmicrohttpd take a connection in only on their next run. */
    size_t count = service->watchdog.count;
    for (size_t i = 0; i < ACCEPTS_PER_ITERATION && server->has_backlog; i++) {
        if (count + i >= service->settings->max_connections) {
            server->has_backlog = server_has_backlog(server);
            service->at_connection_limit =
                server->has_backlog && !watchdog_make_room(&service->watchdog, now);
            return;
        }
        struct sockaddr_storage address;
        socklen_t size = sizeof address;
        int fd = accept4(server->listener, (struct sockaddr *)&address, &size,
                         SOCK_CLOEXEC | SOCK_NONBLOCK);
        if (fd < 0) {
            server->has_backlog = errno != EAGAIN; /* any other failure is tried again later */
            return;
        }
        daemon_add(&server->daemon, fd, (struct sockaddr *)&address, size);
        service->mhd_has_work = true;
    }
}

static int64_t earlier(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int milliseconds_to_sleep(struct server *server, int64_t until) {
    struct service *service = &server->service;
    /* libmicrohttpd reports pending work for a request that is not yet suspended, though it can do
     * nothing until the job has run. */
    if (service->mhd_has_work ||
        (service->unsuspended == 0 && daemon_has_pending_work(&server->daemon)) ||
        (service->jobs > 0 && !pool_prepare_sleep(service->pool))) {
        return 0;
    }
    bool ticking = service->jobs > 0 || list_first(&service->watchdog.stages[STAGE_WAITING]) ||
                   server->has_backlog;
    int64_t end =
        earlier(earlier(until, server->next_deadline), ticking ? server->next_tick : until);
    int64_t left = earlier(end - clock_now(), NS_PER_SECOND);
    return left > 0 ? (int)((left + NS_PER_MS - 1) / NS_PER_MS) : 0;
}

/* Returns whether a signal came. */
static bool take_events(struct server *server, int milliseconds) {
    struct epoll_event events[EVENTS_PER_ITERATION];
    int count = epoll_wait(server->epoll, events, EVENTS_PER_ITERATION, milliseconds);
    bool signalled = false;
    server->service.now = clock_now();
    for (int i = 0; i < count; i++) {
        void *source = events[i].data.ptr;
        if (source == &server->signals) {
            signalled = true;
        } else if (source == &server->listener) {
            server->has_backlog = true;
        } else if (source) {
            daemon_handle_events(&server->daemon, source, events[i].events);
        }
    }
    return signalled;
}

bool server_run_once(struct server *server, int64_t until) {
    struct service *service = &server->service;
    bool signalled = take_events(server, milliseconds_to_sleep(server, until));
    requests_collect(service);
    daemon_run(&server->daemon);
    pool_wake(service->pool);

    int64_t now = clock_now();
    accept_clients(server, now);
    if (now >= server->next_tick) {
        server->next_tick = now + TICK;
        pool_tick(service->pool);
        requests_handle_memory_pressure(service, now);
    }
    server->next_deadline = watchdog_expire(&service->watchdog, now);
    return signalled;
}

void server_set_unready(struct server *server) {
    server->service.unready = true;
}

void server_stop_accepting(struct server *server) {
    server->has_backlog = true;
    accept_clients(server, clock_now());
    close(server->listener);
    server->listener = -1;
    server->has_backlog = false;
}

void server_stop_jobs(struct server *server, bool started_too) {
    struct link *working = &server->service.watchdog.stages[STAGE_WORKING];
    server->service.stopping = true;
    for (struct link *link = working->next; link != working; link = link->next) {
        request_withdraw(request_at(link), started_too);
    }
}

bool server_has_jobs(const struct server *server) {
    return server->service.jobs > 0;
}

bool server_is_idle(struct server *server) {
    return !server_has_jobs(server) && !server->service.mhd_has_work &&
           watchdog_is_idle(&server->service.watchdog, clock_now());
}

void server_destroy(struct server *server) {
    if (!server) {
        return;
    }
    struct service *service = &server->service;
    service->stopping = true;
    requests_handle_memory_pressure(service, 0); /* libmicrohttpd aborts if anything is suspended */
    daemon_finish(&server->daemon);
    pool_destroy(service->pool);
    if (service->fallback_response) {
        MHD_destroy_response(service->fallback_response);
    }
    metrics_destroy(service->metrics);
    free(service->routes);
    close(server->epoll);
    close(server->listener);
    free(server);
}
