#include "http/daemon.h"

#include <limits.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/epoll.h>

#include "http/request.h"

/* libmicrohttpd clears this for every request, and reads uploads in pieces of half of it. */
#define CONNECTION_MEMORY (64 * KIB)

/* The kernel would take megabytes of a reply that nobody reads, and hold them outside the
 * budget. */
static const int max_unsent = 128 * KIB;

static struct connection *open_connection(struct daemon *daemon, struct MHD_Connection *mhd) {
    int fd = MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    struct connection *connection = malloc(sizeof *connection);
    struct epoll_event event = {EPOLLIN | EPOLLRDHUP | EPOLLET, {.ptr = connection}};
    if (!connection || epoll_ctl(daemon->epoll, EPOLL_CTL_ADD, fd, &event) != 0) {
        free(connection);
        return NULL;
    }
    *connection = (struct connection){.mhd = mhd};
    setsockopt(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &max_unsent, sizeof max_unsent);
    list_init(&connection->disconnected_link);
    watchdog_add(&daemon->service->watchdog, &connection->watch, fd, daemon->service->now);
    return connection;
}

static void on_connection(void *context, struct MHD_Connection *mhd, void **slot,
                          enum MHD_ConnectionNotificationCode code) {
    struct daemon *daemon = context;
    struct connection *connection = *slot;
    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
        *slot = open_connection(daemon, mhd);
    } else if (connection) {
        /* 0.9.75 makes no completion callback if it has no room for the query parameters. */
        if (connection->request) {
            connection->request->status = MHD_HTTP_URI_TOO_LONG;
            request_end(connection->request, ENDED_BY_MHD);
        }
        watchdog_remove(&daemon->service->watchdog, &connection->watch);
        list_remove(&connection->disconnected_link);
        free(connection->spare);
        free(connection);
    }
}

/* What this returns is the `slot` of the next two callbacks. */
static void *on_request_line(void *service, const char *target, struct MHD_Connection *mhd) {
    struct connection *connection =
        MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    return connection ? request_create(service, connection, target) : NULL;
}

/* A request may name its target in full, as it would to a proxy. */
static const char *path_of(const char *target) {
    bool absolute = span_starts_with_nocase(span_of(target), "http://") ||
                    span_starts_with_nocase(span_of(target), "https://");
    const char *path = absolute ? strchr(strchr(target, ':') + strlen("://"), '/') : target;
    return path ? path : "/";
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *mhd, const char *target,
                                  const char *method, const char *version, const char *bytes,
                                  size_t *count, void **slot) {
    struct service *service = context;
    struct request *request = *slot;
    if (!request) {
        return MHD_queue_response(mhd, MHD_HTTP_INTERNAL_SERVER_ERROR, service->fallback_response);
    }
    if (request->state == REQUEST_HEADERS) {
        return request_begin(request, method, path_of(target), version);
    }
    if (*count == 0) {
        return request_continue(request);
    }
    *count = request_receive(request, bytes, *count) ? 0 : *count;
    return MHD_YES;
}

static void on_completion(void *context, struct MHD_Connection *mhd, void **slot,
                          enum MHD_RequestTerminationCode code) {
    (void)context;
    struct request *request = *slot;
    if (!request) {
        return;
    }
    const union MHD_ConnectionInfo *own_reply =
        request->state <= REQUEST_BODY
            ? MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_HTTP_STATUS)
            : NULL;
    if (own_reply) {
        request->status = own_reply->http_status;
    }
    request_end(request, own_reply                                           ? ENDED_BY_MHD
                         : code == MHD_REQUEST_TERMINATED_COMPLETED_OK       ? ENDED_OK
                         : request->connection->watch.stage == STAGE_CLOSING ? ENDED_BY_WATCHDOG
                                                                             : ENDED_BY_CLIENT);
    *slot = NULL;
}

/* libmicrohttpd's versions decode a stray "%" differently, so it is left to `url_decode`. */
static size_t keep_escapes(void *context, struct MHD_Connection *mhd,
                           char *text) { /* NOLINT(readability-non-const-parameter) */
    (void)context;
    (void)mhd;
    return strlen(text);
}

/* libmicrohttpd's own event loops will not do: its poll walks every connection on each iteration,
 * and its epoll stalls when exactly 128 events are ready. Its limit on connections is out of reach
 * on purpose: 0.9.75 leaves a mutex locked when one is added past it. */
bool daemon_init(struct daemon *daemon, struct service *service, int epoll) {
    *daemon = (struct daemon){.service = service, .epoll = epoll};
    list_init(&daemon->disconnected);
    /* clang-format off */
    daemon->mhd = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
        on_request, service,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)INT_MAX,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_MEMORY,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, daemon,
        MHD_OPTION_URI_LOG_CALLBACK, on_request_line, service,
        MHD_OPTION_NOTIFY_COMPLETED, on_completion, NULL,
        MHD_OPTION_UNESCAPE_CALLBACK, keep_escapes, NULL,
        MHD_OPTION_END);
    /* clang-format on */
    return daemon->mhd != NULL;
}

void daemon_finish(struct daemon *daemon) {
    if (daemon->mhd) {
        MHD_stop_daemon(daemon->mhd);
    }
}

int daemon_descriptor(const struct daemon *daemon) {
    return MHD_get_daemon_info(daemon->mhd, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}

void daemon_add(struct daemon *daemon, int fd, const struct sockaddr *address, socklen_t size) {
    MHD_add_connection(daemon->mhd, fd, address, size); /* which closes it on failure */
}

/* libmicrohttpd reports no request until its request line is complete, so this peeks at the socket.
 * Some clients send line breaks after a body, and those start no request. If part of a request line
 * arrives just as libmicrohttpd runs, it reads that first, and the connection counts as idle until
 * more comes. */
static bool request_begins(int fd) {
    char bytes[64];
    ssize_t count = recv(fd, bytes, sizeof bytes, MSG_PEEK | MSG_DONTWAIT);
    return count > 0 && !span_is_empty(span_skip((struct span){bytes, bytes + count}, "\r\n"));
}

void daemon_handle_events(struct daemon *daemon, struct connection *connection, uint32_t events) {
    struct watch *watch = &connection->watch;
    if (watch->stage == STAGE_IDLE && request_begins(watch->fd)) {
        watchdog_enter(&daemon->service->watchdog, watch, STAGE_ARRIVING, daemon->service->now);
    }
    if (events & (EPOLLRDHUP | EPOLLHUP | EPOLLERR)) {
        connection->client = events & (EPOLLHUP | EPOLLERR) ? CLIENT_RESET : CLIENT_HALF_CLOSED;
        list_append(&daemon->disconnected, &connection->disconnected_link);
    }
}

void daemon_run(struct daemon *daemon) {
    daemon->service->mhd_has_work = false;
    MHD_run(daemon->mhd);
    for (struct link *link = daemon->disconnected.next; link != &daemon->disconnected;
         link = link->next) {
        struct connection *connection = container_of(link, struct connection, disconnected_link);
        /* If a client's last bytes and its close come together, libmicrohttpd reads the bytes and
         * waits for another event. Shutting the reading side down makes one, and loses nothing
         * unread. */
        if (connection->watch.stage <= STAGE_ARRIVING) {
            shutdown(connection->watch.fd, SHUT_RD);
        } else if (connection->request) {
            request_check_client(connection->request);
        }
    }
}

bool daemon_has_pending_work(const struct daemon *daemon) {
    MHD_UNSIGNED_LONG_LONG timeout;
    return MHD_get_timeout(daemon->mhd, &timeout) == MHD_YES && timeout == 0;
}
