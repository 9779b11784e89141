/* The timeouts of the connections. libmicrohttpd's own timeout counts only silence, which a client
 * that drips bytes (Slowloris) never reaches, so the deadlines are kept here.
 *
 * Each stage has one timeout and a list in order of entry, so only the head of a list can be
 * overdue, and idle connections cost nothing. The watchdog closes a connection by calling
 * shutdown(2) on its socket, which libmicrohttpd then sees. Only the event loop uses this. */
#pragma once

#include <stdint.h>

#include "base/clock.h"
#include "base/list.h"

/* A client's transfer rate is measured over at least this long. */
#define RATE_WINDOW NS_PER_SECOND

enum stage {
    STAGE_IDLE,
    STAGE_ARRIVING, /* from a request's first byte */
    STAGE_WAITING,  /* for memory; its deadline starts again afterwards */
    STAGE_WORKING,
    STAGE_SENDING,
    STAGE_CLOSING, /* it never leaves this one */
    STAGE_COUNT,
};

struct watch {
    int fd;
    enum stage stage;
    int64_t since;
    bool has_headers; /* of the request that is arriving */
    struct link link;

    uint64_t sent_before; /* the bytes sent before the current reply */
    struct {
        int64_t time; /* 0 until the rate is first asked for in this stage */
        uint64_t bytes;
        bool stalled;
    } rate;
};

struct watchdog {
    int64_t read_timeout, idle_timeout;
    struct link stages[STAGE_COUNT];
    size_t count;
};

void watchdog_init(struct watchdog *watchdog, int64_t read_timeout, int64_t idle_timeout);

void watchdog_add(struct watchdog *watchdog, struct watch *watch, int fd, int64_t now);
void watchdog_remove(struct watchdog *watchdog, struct watch *watch);

/* Does nothing if the connection is in that stage already. */
void watchdog_enter(struct watchdog *watchdog, struct watch *watch, enum stage stage, int64_t now);

void watchdog_close(struct watchdog *watchdog, struct watch *watch);

/* Closes the overdue connections. Returns the next deadline, or INT64_MAX. */
int64_t watchdog_expire(struct watchdog *watchdog, int64_t now);

/* Frees a connection for a new client, unless one is on its way out already: the longest idle, or
 * else one that has taken over a second for its headers. Returns false if all are in use. */
bool watchdog_make_room(struct watchdog *watchdog, int64_t now);

/* Whether no connection has a request, or is likely to have one on the wire. */
bool watchdog_is_idle(const struct watchdog *watchdog, int64_t now);

/* Call it before the first byte of a reply whose transfer rate may be measured. */
void watchdog_mark_reply_start(struct watch *watch);

/* Whether the client, at its transfer rate, would not move the rest of `size` bytes in the time
 * that it has left. `received` is its body so far. The first call in a stage only starts the
 * measurement. */
bool watchdog_is_stalled(const struct watchdog *watchdog, struct watch *watch, size_t size,
                         size_t received, int64_t now);
