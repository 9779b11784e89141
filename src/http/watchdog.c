#include "http/watchdog.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include "base/clock.h"

/* A client that has just connected or been answered may have its next request on the wire. */
#define JUST_NOW (100 * NS_PER_MS)

void watchdog_init(struct watchdog *watchdog, int64_t read_timeout, int64_t idle_timeout) {
    *watchdog = (struct watchdog){.read_timeout = read_timeout, .idle_timeout = idle_timeout};
    pthread_mutex_init(&watchdog->lock, NULL);
}

void watchdog_finish(struct watchdog *watchdog) {
    pthread_mutex_destroy(&watchdog->lock);
}

void watchdog_add(struct watchdog *watchdog, struct watch *watch, int fd) {
    int64_t now = clock_now();
    *watch = (struct watch){.fd = fd, .since = now, .idle_since = now, .sampled_idle_since = now};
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

/* The times are stored before the stage and read after it, so the patrol never pairs a stage with
 * an earlier stage's time. */
void watch_enter(struct watch *watch, enum stage stage) {
    int64_t now = clock_now();
    atomic_store_explicit(&watch->since, now, memory_order_relaxed);
    if (stage == STAGE_IDLE) {
        atomic_store_explicit(&watch->idle_since, now, memory_order_relaxed);
    }
    atomic_store_explicit(&watch->stage, stage, memory_order_release);
}

static uint64_t bytes_received(int fd) {
    struct tcp_info info = {0};
    socklen_t size = sizeof info;
    getsockopt(fd, IPPROTO_TCP, TCP_INFO, &info, &size);
    return info.tcpi_bytes_received;
}

static void notice_request(struct watch *watch, enum stage stage, int64_t now) {
    int64_t idle_since = watch->idle_since;
    if (watch->sampled_idle_since != idle_since) {
        watch->sampled_idle_since = idle_since;
        watch->bytes_when_idle = bytes_received(watch->fd);
        watch->request_began = 0;
    } else if (stage == STAGE_IDLE && !watch->request_began &&
               bytes_received(watch->fd) != watch->bytes_when_idle) {
        watch->request_began = now;
    }
}

static int64_t deadline(const struct watchdog *watchdog, struct watch *watch, enum stage stage) {
    if (stage == STAGE_WORKING) {
        return INT64_MAX;
    }
    if (stage != STAGE_SENDING && watch->request_began) {
        return watch->request_began + watchdog->read_timeout;
    }
    return watch->since + (stage == STAGE_IDLE ? watchdog->idle_timeout : watchdog->read_timeout);
}

size_t watchdog_patrol(struct watchdog *watchdog) {
    size_t active = 0;
    int64_t now = clock_now();
    pthread_mutex_lock(&watchdog->lock);
    for (struct watch *watch = watchdog->watches; watch; watch = watch->next) {
        enum stage stage = watch->stage;
        notice_request(watch, stage, now);
        if (now > deadline(watchdog, watch, stage) && !atomic_exchange(&watch->expired, true)) {
            shutdown(watch->fd, SHUT_RDWR);
        }
        active += stage != STAGE_IDLE || watch->request_began || now - watch->since < JUST_NOW;
    }
    pthread_mutex_unlock(&watchdog->lock);
    return active;
}
