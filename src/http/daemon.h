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
    struct link disconnected; /* connections whose clients have half-closed or reset them */
};

bool daemon_init(struct daemon *daemon, struct service *service, int epoll);
/* Closes every connection. None may be suspended. Accepts one whose init failed, or never ran. */
void daemon_finish(struct daemon *daemon);

/* Is readable when libmicrohttpd has events. */
int daemon_descriptor(const struct daemon *daemon);

/* Takes over a client's socket. */
void daemon_add(struct daemon *daemon, int fd, const struct sockaddr *address, socklen_t size);

/* Handles the event loop's own epoll events on a connection. Call it before `daemon_run`. */
void daemon_handle_events(struct daemon *daemon, struct connection *connection, uint32_t events);

/* Lets libmicrohttpd read, write and call back. Never blocks. */
void daemon_run(struct daemon *daemon);

/* Whether libmicrohttpd wants another run without waiting for an event. */
bool daemon_has_pending_work(const struct daemon *daemon);
