/* The commands serve and healthcheck. */
#include <arpa/inet.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "cli/command.h"
#include "http/server.h"
#include "runtime/machine.h"
#include "version.h"

/* Addresses */

union address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
    struct sockaddr_storage storage;
};

struct url {
    char text[INET6_ADDRSTRLEN + sizeof "http://[]:65535"];
};

static bool is_v6(const union address *address) {
    return address->any.sa_family == AF_INET6;
}

/* --host and --port together. */
static union address address_of(const struct settings *settings) {
    union address address = {.storage = {0}};
    host_read(settings->host, &address.storage);
    *(is_v6(&address) ? &address.v6.sin6_port : &address.v4.sin_port) =
        htons((uint16_t)settings->port);
    return address;
}

static socklen_t address_size(const union address *address) {
    return is_v6(address) ? sizeof address->v6 : sizeof address->v4;
}

/* "http://127.0.0.1:8080" or "http://[::1]:8080". */
static struct url address_url(const union address *address) {
    char host[INET6_ADDRSTRLEN];
    struct url url;
    if (is_v6(address)) {
        inet_ntop(AF_INET6, &address->v6.sin6_addr, host, sizeof host);
        snprintf(url.text, sizeof url.text, "http://[%s]:%u", host, ntohs(address->v6.sin6_port));
    } else {
        inet_ntop(AF_INET, &address->v4.sin_addr, host, sizeof host);
        snprintf(url.text, sizeof url.text, "http://%s:%u", host, ntohs(address->v4.sin_port));
    }
    return url;
}

/* Serving
 *
 * Starts the server, drives it, and stops it on a signal. */

#define TRIM_INTERVAL NS_PER_SECOND
#define DRAIN_INTERVAL (10 * NS_PER_MS)
#define LAST_STEP_TIME (500 * NS_PER_MS) /* two of these and the log's last wait are under 2 s */
#define OTHER_DESCRIPTORS 16

struct serving {
    const struct settings *settings;
    struct server *server;
    struct log *log;
    int signals;
};

/* Returns a listening socket, or -1. Port 0 in `address` becomes the port that was picked. */
static int listen_on(union address *address) {
    const int yes = 1;
    const int no = 0;
    socklen_t size = address_size(address);
    int fd = socket(address->any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    bool ok = fd >= 0 && setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) == 0 &&
              (address->any.sa_family != AF_INET6 ||
               setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &no, sizeof no) == 0) &&
              bind(fd, &address->any, size) == 0 && listen(fd, SOMAXCONN) == 0 &&
              getsockname(fd, &address->any, &size) == 0;
    if (ok) {
        return fd;
    }
    const char *cause = strerror(errno);
    print_error("Cannot listen on %s: %s. Choose another --host or --port.",
                address_url(address).text, cause);
    if (fd >= 0) {
        close(fd);
    }
    return -1;
}

/* The signals are blocked in every thread and read from a descriptor. That also reaches PID 1, to
 * which the kernel delivers no signal that lacks a handler. */
static int take_over_signals(void) {
    sigset_t signals;
    struct sigaction hangup;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) { /* as by nohup */
        sigaddset(&signals, SIGHUP);
    }
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
    return signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
}

/* Runs one iteration of the event loop. Returns the signal that came, or 0. */
static int run_once(const struct serving *serving, int64_t until) {
    struct signalfd_siginfo info;
    bool came =
        server_run_once(serving->server, until) && read(serving->signals, &info, sizeof info) > 0;
    return came ? (int)info.ssi_signo : 0;
}

static void serve_until_signalled(const struct serving *serving) {
    for (int64_t trim = clock_now() + TRIM_INTERVAL; !run_once(serving, trim);) {
        if (clock_now() >= trim) {
            pages_trim();
            trim = clock_now() + TRIM_INTERVAL;
        }
    }
}

/* Serves until `is_done`, which may be NULL, holds or the clock reaches `end`. Returns whether it
 * holds. A second signal ends the process, but for SIGHUP: a terminal that closes sends two. */
static bool drain_until(const struct serving *serving, bool (*is_done)(struct server *),
                        int64_t end) {
    while (!is_done || !is_done(serving->server)) {
        if (clock_now() >= end) {
            return false;
        }
        int number = run_once(serving, clock_now() + DRAIN_INTERVAL);
        if (number != 0 && number != SIGHUP) {
            _exit(EXIT_FAILURE);
        }
    }
    return true;
}

static bool backlog_is_empty(struct server *server) {
    return !server_has_backlog(server);
}

static void drain(const struct serving *serving) {
    struct server *server = serving->server;
    int64_t delay_end = clock_now() + serving->settings->drain_delay;
    int64_t end = delay_end + serving->settings->drain_timeout;
    server_set_unready(server);
    drain_until(serving, NULL, delay_end);
    drain_until(serving, backlog_is_empty, end);
    server_stop_accepting(server);
    if (drain_until(serving, server_is_idle, end)) {
        return;
    }
    server_stop_jobs(server, false);
    if (drain_until(serving, server_is_idle, end + LAST_STEP_TIME)) {
        return;
    }
    log_event(serving->log, "drain_timeout");
    server_stop_jobs(server, true);
    drain_until(serving, server_is_idle, end + 2 * LAST_STEP_TIME);
    if (server_has_jobs(server)) {
        log_destroy(serving->log);
        _exit(EXIT_SUCCESS); /* a job that will not stop can be neither waited for nor freed */
    }
}

static void log_start(void *context) {
    const struct serving *serving = context;
    struct memory memory = {0};
    struct json_scope scope;
    json_scope_init(&scope, &memory);
    cJSON *entry = log_entry("start");
    json_add_text(entry, "version", PUZZLED_VERSION);
    json_add_settings(entry, serving->settings);
    log_write(serving->log, entry);
    json_scope_finish(&scope);
    memory_release(&memory, NULL);
}

/* Makes the settings those that are in force. */
static void fit_settings(struct settings *settings, const union address *address) {
    struct server_settings *server = &settings->server;
    size_t descriptors = machine_raise_descriptors(server->max_connections + OTHER_DESCRIPTORS);
    size_t spare = max_size(descriptors, OTHER_DESCRIPTORS + 1) - OTHER_DESCRIPTORS;
    server->max_connections = min_size(server->max_connections, spare);
    server->input.on_command_line = false;
    settings->port = ntohs(is_v6(address) ? address->v6.sin6_port : address->v4.sin_port);
}

static bool serve(struct serving *serving, int listener, const union address *address) {
    if (serving->log && unwind_catch(log_start, serving) != UNWIND_NONE) {
        return print_error("Cannot start: the system refused to allocate memory.");
    }
    serving->server =
        server_create(&serving->settings->server, listener, serving->signals, serving->log);
    if (!serving->server) {
        return print_error(
            "Cannot start: the system is out of memory, threads or file descriptors.");
    }
    printf("puzzled is listening on %s\n", address_url(address).text);
    fflush(stdout);
    serve_until_signalled(serving);
    drain(serving);
    server_destroy(serving->server);
    return true;
}

static bool start(struct settings *settings) {
    struct serving serving = {settings, .signals = take_over_signals()};
    union address address = address_of(settings);
    int listener = listen_on(&address);
    if (listener < 0) {
        return false;
    }
    fit_settings(settings, &address);
    serving.log = settings->log == LOG_OFF ? NULL : log_create(STDERR_FILENO);
    if (!serving.log && settings->log != LOG_OFF) {
        close(listener);
        return print_error("Cannot start the log: the system is out of memory or threads.");
    }
    bool ok = serve(&serving, listener, &address);
    log_destroy(serving.log);
    return ok;
}

static int run_serve(const struct invocation *invocation) {
    struct settings settings = invocation->settings;
    return start(&settings) ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command serve_command = {
    .name = "serve",
    .summary = "Serve, and print the URL once listening. This is the default command",
    .run = run_serve,
};

/* The health check
 *
 * Asks the local server for /healthz, for images that have no curl. */

#define TIMEOUT_SECONDS 2

/* Returns NULL for a healthy server, or else what is wrong. Linux connects an address that means
 * "any", such as 0.0.0.0, to the loopback interface. */
static const char *probe(int fd, const union address *address) {
    static const char request[] =
        "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    const struct timeval timeout = {.tv_sec = TIMEOUT_SECONDS};
    char reply[1024] = "";
    if (setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout) != 0 ||
        setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout) != 0 ||
        connect(fd, &address->any, address_size(address)) != 0 ||
        send(fd, request, sizeof request - 1, MSG_NOSIGNAL) < 0 ||
        recv(fd, reply, sizeof reply - 1, MSG_WAITALL) < 0) {
        return errno == EAGAIN || errno == EINPROGRESS ? "The request timed out" : strerror(errno);
    }
    return span_starts_with(span_of(reply), "HTTP/1.1 200 ") ? NULL : "The status was not 200";
}

static int run_healthcheck(const struct invocation *invocation) {
    union address address = address_of(&invocation->settings);
    int fd = socket(address.any.sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const char *fault = fd < 0 ? strerror(errno) : probe(fd, &address);
    if (fd >= 0) {
        close(fd);
    }
    if (fault) {
        print_error("%s is not healthy: %s.", address_url(&address).text, fault);
    }
    return fault ? EXIT_FAILURE : EXIT_SUCCESS;
}

const struct command healthcheck_command = {
    .name = "healthcheck",
    .summary = "Exit 0 if the local server is healthy",
    .settings = "host|port",
    .run = run_healthcheck,
};
