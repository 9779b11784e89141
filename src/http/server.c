/* The libmicrohttpd daemon: its callbacks, its start and its stop. */
#include "http/server.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/clock.h"
#include "http/reply.h"
#include "http/request.h"

/* The library clears this for every request, and reads uploads in pieces of half of it. */
#define CONNECTION_MEMORY (64 * KIB)

struct server {
    struct service service;
    struct MHD_Daemon *daemon;
    int listener;
};

struct client {
    struct watch watch;
    struct request request;
};

static void on_connection(void *context, struct MHD_Connection *connection, void **slot,
                          enum MHD_ConnectionNotificationCode code) {
    struct service *service = context;
    struct client *client = *slot;
    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
        *slot = client = malloc(sizeof *client);
        int fd = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        if (client) {
            watchdog_add(&service->watchdog, &client->watch, fd);
        }
    } else if (client) {
        watchdog_remove(&service->watchdog, &client->watch);
        free(client);
    }
}

/* A request may name its target in full, as it would to a proxy. */
static const char *path_of(const char *target) {
    bool absolute = span_starts_with(span_of(target), "http://");
    const char *path = absolute ? strchr(target + strlen("http://"), '/') : target;
    return path ? path : "/";
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *target, const char *method, const char *version,
                                  const char *bytes, size_t *count, void **slot) {
    struct service *service = context;
    if (*slot && *count > 0) {
        request_receive(*slot, bytes, *count);
        *count = 0;
        return MHD_YES;
    }
    if (*slot) {
        return request_continue(*slot);
    }
    struct client *client =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (!client) {
        return MHD_queue_response(connection, MHD_HTTP_INTERNAL_SERVER_ERROR, service->last_resort);
    }
    client->request =
        (struct request){.service = service, .connection = connection, .watch = &client->watch};
    *slot = &client->request;
    return request_begin(*slot, method, path_of(target), version);
}

static void on_completion(void *context, struct MHD_Connection *connection, void **slot,
                          enum MHD_RequestTerminationCode code) {
    (void)context;
    (void)connection;
    if (*slot) {
        request_end(*slot, code == MHD_REQUEST_TERMINATED_COMPLETED_OK);
        *slot = NULL;
    }
}

/* A decoded NUL would end the path early, and "/healthz%00x" would pass for "/healthz". */
static size_t unescape(void *context, struct MHD_Connection *connection, char *text) {
    (void)context;
    (void)connection;
    return strstr(text, "%00") ? strlen(text) : MHD_http_unescape(text);
}

/* poll, not epoll: the library's epoll loop stalls when exactly 128 events are ready, and misses a
 * client that closes during an upload. */
static struct MHD_Daemon *start_daemon(struct service *service, int listener) {
    /* clang-format off */
    return MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, service,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)service->settings->max_connections,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_MEMORY,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, service,
        MHD_OPTION_NOTIFY_COMPLETED, on_completion, NULL,
        MHD_OPTION_UNESCAPE_CALLBACK, unescape, NULL,
        MHD_OPTION_END);
    /* clang-format on */
}

struct server *server_create(const struct server_settings *settings, int listener,
                             struct log *log) {
    struct server *server = calloc(1, sizeof *server);
    if (!server) {
        close(listener);
        return NULL;
    }
    struct service *service = &server->service;
    server->listener = listener;
    service->settings = settings;
    service->budget.limit = settings->max_memory;
    service->log = log;
    if (getrandom(&service->ids, sizeof service->ids, GRND_NONBLOCK) < 0) {
        service->ids.state = (uint64_t)clock_now();
    }
    watchdog_init(&service->watchdog, settings->read_timeout, settings->idle_timeout);
    service->last_resort = reply_create_last_resort();
    service->pool = pool_create(settings->workers, settings->queue, &request_job_handlers);
    service->routes = routes_create();
    service->metrics = service->routes ? metrics_create(service->routes) : NULL;
    if (service->last_resort && service->pool && service->metrics) {
        server->daemon = start_daemon(service, listener);
    }
    if (!server->daemon) {
        server_destroy(server);
        return NULL;
    }
    return server;
}

bool server_patrol(struct server *server) {
    return watchdog_patrol(&server->service.watchdog, false) == 0;
}

void server_set_unready(struct server *server) {
    server->service.unready = true;
}

bool server_admit_waiting(struct server *server) {
    struct service *service = &server->service;
    bool waiting = poll(&(struct pollfd){.fd = server->listener, .events = POLLIN}, 1, 0) > 0;
    bool full = service->watchdog.count >= service->settings->max_connections;
    watchdog_patrol(&service->watchdog, waiting && full);
    return !waiting;
}

void server_stop_accepting(struct server *server) {
    MHD_quiesce_daemon(server->daemon);
    /* Clients that have only just connected are served too. */
    for (size_t i = 0; i < SOMAXCONN; i++) {
        struct sockaddr_storage address;
        socklen_t size = sizeof address;
        int fd = accept4(server->listener, (struct sockaddr *)&address, &size, SOCK_CLOEXEC);
        if (fd < 0) {
            break;
        }
        MHD_add_connection(server->daemon, fd, (struct sockaddr *)&address, size);
    }
    /* Otherwise new clients would connect and hang. The library may still poll the descriptor, so
     * it is closed only after the daemon. */
    shutdown(server->listener, SHUT_RDWR);
}

void server_stop_working(struct server *server) {
    pool_close(server->service.pool);
}

void server_destroy(struct server *server) {
    if (!server) {
        return;
    }
    struct service *service = &server->service;
    if (server->daemon) {
        MHD_quiesce_daemon(server->daemon); /* keeps the listener ours to close */
        pool_join(service->pool);           /* the daemon aborts if anything is suspended */
        MHD_stop_daemon(server->daemon);
    }
    pool_destroy(service->pool);
    if (service->last_resort) {
        MHD_destroy_response(service->last_resort);
    }
    metrics_destroy(service->metrics);
    free(service->routes);
    watchdog_finish(&service->watchdog);
    close(server->listener);
    free(server);
}
