/* libmicrohttpd, with no thread or listener of its own, and the callbacks through which it drives
 * connections and requests. */
#pragma once

#include <sys/socket.h>

#include "http/state.h"

struct daemon {
    struct service *service;
    struct MHD_Daemon *mhd;
    /* The event loop's. Each connection joins it, with its `struct connection` as data. */
    int epoll;
    struct link hung_up; /* connections whose clients have */
};

bool daemon_init(struct daemon *daemon, struct service *service, int epoll);
/* Closes every connection. None may be suspended. Accepts one whose init failed, or never ran. */
void daemon_finish(struct daemon *daemon);

/* Is readable when the library has events. */
int daemon_descriptor(const struct daemon *daemon);

/* Takes over a client's socket. */
void daemon_add(struct daemon *daemon, int fd, const struct sockaddr *address, socklen_t size);

/* For each of the event loop's own events on a connection, before `daemon_run`. */
void daemon_notice(struct daemon *daemon, struct connection *connection, uint32_t events);

/* Lets the library read, write and call back. Never blocks. */
void daemon_run(struct daemon *daemon);

/* Whether the library wants another run without waiting for an event. */
bool daemon_is_eager(const struct daemon *daemon);
