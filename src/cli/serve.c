/* Starts the server, keeps its deadlines, and stops it on a signal. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/pages.h"
#include "cli/address.h"
#include "cli/command.h"
#include "http/server.h"
#include "runtime/machine.h"

#define PATROL_INTERVAL (200 * NS_PER_MS)
#define DRAIN_INTERVAL (10 * NS_PER_MS)
#define LAST_REPLIES_TIME NS_PER_SECOND
#define OTHER_DESCRIPTORS 16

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
    complain("Cannot listen on %s: %s. Choose another --host or --port.", address_url(address).text,
             cause);
    if (fd >= 0) {
        close(fd);
    }
    return -1;
}

static sigset_t stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    return signals;
}

static bool signalled_within(int64_t ns) {
    sigset_t signals = stop_signals();
    struct timespec timeout = clock_timespec(ns);
    return sigtimedwait(&signals, NULL, &timeout) > 0;
}

static void end_now(int number) {
    (void)number;
    _exit(EXIT_FAILURE);
}

static void end_on_next_signal(void) {
    sigset_t signals = stop_signals();
    signal(SIGINT, end_now);
    signal(SIGTERM, end_now);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

static bool only_patrol(struct server *server) {
    server_patrol(server);
    return false;
}

static void pause_briefly(void) {
    const struct timespec pause = clock_timespec(DRAIN_INTERVAL);
    nanosleep(&pause, NULL);
}

/* Repeats a step until it reports that it is done, or the clock reaches `end`. */
static bool repeat(bool (*step)(struct server *), struct server *server, int64_t end) {
    for (; clock_now() < end; pause_briefly()) {
        if (step(server)) {
            return true;
        }
    }
    return false;
}

static void drain(struct server *server, const struct settings *settings, struct log *log) {
    int64_t delay_end = clock_now() + settings->drain_delay;
    int64_t drain_end = delay_end + settings->drain_timeout;
    end_on_next_signal();
    server_set_unready(server);
    repeat(only_patrol, server, delay_end);
    repeat(server_admit_waiting, server, drain_end);
    server_stop_accepting(server);
    pause_briefly(); /* for the last clients to be taken in */
    if (!repeat(server_patrol, server, drain_end)) {
        server_stop_working(server);
        if (!repeat(server_patrol, server, clock_now() + LAST_REPLIES_TIME)) {
            log_event(log, "drain_timeout");
        }
    }
}

static bool serve(const struct settings *settings, int listener, const union address *address,
                  struct log *log) {
    struct server_settings fitted = settings->server;
    size_t descriptors = machine_raise_descriptors(fitted.max_connections + OTHER_DESCRIPTORS);
    size_t spare = max_size(descriptors, OTHER_DESCRIPTORS + 1) - OTHER_DESCRIPTORS;
    fitted.max_connections = min_size(fitted.max_connections, spare);

    struct server *server = server_create(&fitted, listener, log);
    if (!server) {
        return complain("Cannot start: the system refused memory or threads.");
    }
    printf("puzzled is listening on %s\n", address_url(address).text);
    fflush(stdout);
    while (!signalled_within(PATROL_INTERVAL)) {
        server_patrol(server);
        pages_trim();
    }
    drain(server, settings, log);
    server_destroy(server);
    return true;
}

static bool start(const struct settings *settings) {
    /* Blocked in every thread and taken by this one. That also reaches PID 1, which the kernel
     * spares the signals that it has no handler for. */
    sigset_t signals = stop_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);

    union address address = address_of(settings);
    int listener = listen_on(&address);
    if (listener < 0) {
        return false;
    }
    struct log *log = settings->log == LOG_OFF ? NULL : log_create(STDERR_FILENO);
    if (!log && settings->log != LOG_OFF) {
        close(listener);
        return complain("Cannot start the log: the system refused memory or a thread.");
    }
    bool ok = serve(settings, listener, &address, log);
    log_destroy(log);
    return ok;
}

static int run(const struct invocation *invocation) {
    return start(&invocation->settings) ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command serve_command = {
    .name = "serve",
    .summary = "Serve, and print the URL once listening. This is the default command",
    .run = run,
};
