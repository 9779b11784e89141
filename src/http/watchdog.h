/* Deadlines for connections. The library's own timeout counts only silence, which a slow drip never
 * reaches, so another thread looks at the clock and shuts overdue sockets down. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum stage {
    STAGE_IDLE, /* until a request's headers are complete */
    STAGE_ARRIVING,
    STAGE_WORKING,
    STAGE_SENDING,
};

struct watch {
    int fd;
    _Atomic enum stage stage;
    _Atomic int64_t since, idle_since;
    atomic_bool expired;

    /* The library says nothing of a request until it has all its headers. The patrol sees one begin
     * when the kernel has received more bytes than it had at the last reply. */
    _Atomic uint64_t bytes_at_reply;
    int64_t request_began; /* the patrol's own; from an earlier request if before `idle_since` */
    struct watch *next, **link;
};

struct watchdog {
    int64_t read_timeout, idle_timeout;
    pthread_mutex_t lock;
    struct watch *watches;
    atomic_size_t count;
};

void watchdog_init(struct watchdog *watchdog, int64_t read_timeout, int64_t idle_timeout);
void watchdog_finish(struct watchdog *watchdog);

void watchdog_add(struct watchdog *watchdog, struct watch *watch, int fd);
/* Must come before the socket is closed. */
void watchdog_remove(struct watchdog *watchdog, struct watch *watch);

void watch_enter(struct watch *watch, enum stage stage);

/* Shuts down the overdue, and with `evict` the idle too. Returns how many connections have, or are
 * about to have, a request. */
size_t watchdog_patrol(struct watchdog *watchdog, bool evict);
