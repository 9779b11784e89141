#include "http/watchdog.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include "base/clock.h"

/* A client that has just connected or been answered may have its next request on the wire. */
#define JUST_NOW (100 * NS_PER_MS)

/* Some clients send a line break after a body. That is no request. */
#define STRAY_BYTES 2

void watchdog_init(struct watchdog *watchdog, int64_t read_timeout, int64_t idle_timeout) {
    *watchdog = (struct watchdog){.read_timeout = read_timeout, .idle_timeout = idle_timeout};
    pthread_mutex_init(&watchdog->lock, NULL);
}

void watchdog_finish(struct watchdog *watchdog) {
    pthread_mutex_destroy(&watchdog->lock);
}

void watchdog_add(struct watchdog *watchdog, struct watch *watch, int fd) {
    int64_t now = clock_now();
    *watch = (struct watch){.fd = fd, .since = now, .idle_since = now};
    pthread_mutex_lock(&watchdog->lock);
    watch->next = watchdog->watches;
    watch->link = &watchdog->watches;
    if (watch->next) {
        watch->next->link = &watch->next;
    }
    watchdog->watches = watch;
    watchdog->count++;
    pthread_mutex_unlock(&watchdog->lock);
}

void watchdog_remove(struct watchdog *watchdog, struct watch *watch) {
    pthread_mutex_lock(&watchdog->lock);
    *watch->link = watch->next;
    if (watch->next) {
        watch->next->link = watch->link;
    }
    watchdog->count--;
    pthread_mutex_unlock(&watchdog->lock);
}

static uint64_t bytes_received(int fd) {
    struct tcp_info info = {0};
    socklen_t size = sizeof info;
    getsockopt(fd, IPPROTO_TCP, TCP_INFO, &info, &size);
    return info.tcpi_bytes_received;
}

/* The stage is stored last and read first, so the patrol never pairs it with an earlier time. */
void watch_enter(struct watch *watch, enum stage stage) {
    int64_t now = clock_now();
    atomic_store_explicit(&watch->since, now, memory_order_relaxed);
    if (stage == STAGE_SENDING) {
        atomic_store_explicit(&watch->bytes_at_reply, bytes_received(watch->fd),
                              memory_order_relaxed);
    } else if (stage == STAGE_IDLE) {
        atomic_store_explicit(&watch->idle_since, now, memory_order_relaxed);
    }
    atomic_store_explicit(&watch->stage, stage, memory_order_release);
}

/* Whether the patrol has seen the first bytes of the present request. */
static bool has_begun(struct watch *watch, enum stage stage, int64_t now) {
    if (stage == STAGE_IDLE && watch->request_began < watch->idle_since &&
        bytes_received(watch->fd) > watch->bytes_at_reply + STRAY_BYTES) {
        watch->request_began = now;
    }
    return watch->request_began >= watch->idle_since;
}

static int64_t deadline(const struct watchdog *watchdog, struct watch *watch, enum stage stage,
                        bool begun) {
    if (stage == STAGE_WORKING) {
        return INT64_MAX;
    }
    if (begun && stage != STAGE_SENDING) {
        return watch->request_began + watchdog->read_timeout;
    }
    return watch->since + (stage == STAGE_IDLE ? watchdog->idle_timeout : watchdog->read_timeout);
}

size_t watchdog_patrol(struct watchdog *watchdog, bool evict) {
    size_t active = 0;
    int64_t now = clock_now();
    pthread_mutex_lock(&watchdog->lock);
    for (struct watch *watch = watchdog->watches; watch; watch = watch->next) {
        enum stage stage = watch->stage;
        bool begun = has_begun(watch, stage, now);
        bool idle = stage == STAGE_IDLE && !begun && now - watch->since > JUST_NOW;
        bool overdue = now > deadline(watchdog, watch, stage, begun) || (idle && evict);
        if (overdue && !atomic_exchange(&watch->expired, true)) {
            shutdown(watch->fd, SHUT_RDWR);
        }
        active += !idle;
    }
    pthread_mutex_unlock(&watchdog->lock);
    return active;
}
