#include "http/watchdog.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <sys/socket.h>

/* A client that has just connected or been answered may have its next request on the wire. */
#define IDLE_GRACE (100 * NS_PER_MS)
#define SLOW_HEADERS NS_PER_SECOND

static struct watch *oldest(const struct watchdog *watchdog, enum stage stage) {
    struct link *link = list_first(&watchdog->stages[stage]);
    return link ? container_of(link, struct watch, link) : NULL;
}

void watchdog_init(struct watchdog *watchdog, int64_t read_timeout, int64_t idle_timeout) {
    *watchdog = (struct watchdog){.read_timeout = read_timeout, .idle_timeout = idle_timeout};
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        list_init(&watchdog->stages[stage]);
    }
}

void watchdog_add(struct watchdog *watchdog, struct watch *watch, int fd, int64_t now) {
    *watch = (struct watch){.fd = fd, .stage = STAGE_IDLE, .since = now};
    list_init(&watch->link);
    list_append(&watchdog->stages[STAGE_IDLE], &watch->link);
    watchdog->count++;
}

void watchdog_remove(struct watchdog *watchdog, struct watch *watch) {
    list_remove(&watch->link);
    watchdog->count--;
}

void watchdog_enter(struct watchdog *watchdog, struct watch *watch, enum stage stage, int64_t now) {
    if (watch->stage != stage && watch->stage != STAGE_CLOSING) {
        *watch = (struct watch){watch->fd, stage, now, .link = watch->link};
        list_append(&watchdog->stages[stage], &watch->link);
    }
}

void watchdog_close(struct watchdog *watchdog, struct watch *watch) {
    watchdog_enter(watchdog, watch, STAGE_CLOSING, watch->since);
    shutdown(watch->fd, SHUT_RDWR);
}

int64_t watchdog_expire(struct watchdog *watchdog, int64_t now) {
    static const enum stage timed[] = {STAGE_IDLE, STAGE_ARRIVING, STAGE_SENDING};
    int64_t next = INT64_MAX;
    for (size_t i = 0; i < sizeof timed / sizeof *timed; i++) {
        int64_t timeout = timed[i] == STAGE_IDLE ? watchdog->idle_timeout : watchdog->read_timeout;
        struct watch *watch;
        while ((watch = oldest(watchdog, timed[i])) && now >= watch->since + timeout) {
            watchdog_close(watchdog, watch);
        }
        next = watch && watch->since + timeout < next ? watch->since + timeout : next;
    }
    return next;
}

static struct watch *find_closable(const struct watchdog *watchdog, int64_t now) {
    struct watch *watch = oldest(watchdog, STAGE_IDLE);
    if (watch && now - watch->since > IDLE_GRACE) {
        return watch;
    }
    const struct link *arriving = &watchdog->stages[STAGE_ARRIVING];
    for (struct link *link = arriving->next; link != arriving; link = link->next) {
        watch = container_of(link, struct watch, link);
        if (now - watch->since <= SLOW_HEADERS) {
            break;
        }
        if (!watch->has_headers) {
            return watch;
        }
    }
    return NULL;
}

bool watchdog_make_room(struct watchdog *watchdog, int64_t now) {
    struct watch *victim = oldest(watchdog, STAGE_CLOSING) ? NULL : find_closable(watchdog, now);
    if (victim) {
        watchdog_close(watchdog, victim);
    }
    return oldest(watchdog, STAGE_CLOSING) != NULL;
}

bool watchdog_is_idle(const struct watchdog *watchdog, int64_t now) {
    const struct link *idle = &watchdog->stages[STAGE_IDLE];
    return !oldest(watchdog, STAGE_ARRIVING) && !oldest(watchdog, STAGE_WAITING) &&
           !oldest(watchdog, STAGE_WORKING) && !oldest(watchdog, STAGE_SENDING) &&
           (!list_first(idle) ||
            now - container_of(idle->previous, struct watch, link)->since > IDLE_GRACE);
}

/* libmicrohttpd does not tell how much of a reply has been sent, but the kernel does. A kernel that
 * keeps no counts, such as gVisor's, shows 0 for the request too. This then returns false, and the
 * client never counts as stalled. */
static bool read_bytes_sent(const struct watch *watch, uint64_t *bytes) {
    struct tcp_info info = {0};
    getsockopt(watch->fd, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    *bytes = info.tcpi_bytes_acked - watch->sent_before;
    return info.tcpi_bytes_received > 0;
}

void watchdog_mark_reply_start(struct watch *watch) {
    read_bytes_sent(watch, &watch->sent_before);
}

bool watchdog_is_stalled(const struct watchdog *watchdog, struct watch *watch, size_t size,
                         size_t received, int64_t now) {
    int64_t elapsed = now - watch->rate.time;
    if (watch->rate.time == 0 || elapsed >= RATE_WINDOW) {
        uint64_t bytes = received;
        bool is_known = watch->stage != STAGE_SENDING || read_bytes_sent(watch, &bytes);
        double rate = (double)(bytes - watch->rate.bytes) / (double)elapsed;
        double time_left = (double)(watch->since + watchdog->read_timeout - now);
        size_t bytes_left = size > bytes ? size - bytes : 1; /* since it has not ended */
        watch->rate.stalled =
            is_known && watch->rate.time != 0 && rate * time_left < (double)bytes_left;
        watch->rate.time = now;
        watch->rate.bytes = bytes;
    }
    return watch->rate.stalled;
}
