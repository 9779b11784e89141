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

    /* These belong to the patrol. The library says nothing until it has all the headers, so the
     * patrol sees a request begin by the kernel's count of received bytes. */
    int64_t sampled_idle_since;
    uint64_t bytes_when_idle;
    int64_t request_began; /* 0 if it has not seen that */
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

/* Shuts down the overdue. Returns how many connections have, or are about to have, a request. */
size_t watchdog_patrol(struct watchdog *watchdog);
