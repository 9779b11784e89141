#include "runtime/log.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"

#define BATCH_SIZE MIB
#define BATCH_PAUSE (2 * NS_PER_MS)
#define LAST_WAIT (400 * NS_PER_MS)

/* Lines gather in one batch while the thread writes the other. */
struct log {
    int fd;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    bool closed;
    atomic_size_t dropped;
    size_t filling, length;
    char batches[2][BATCH_SIZE];
};

/* Returns how many lines could not be written, as when the reader has gone. */
static size_t write_all(int fd, const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t written = write(fd, bytes, length);
        if (written >= 0) {
            bytes += written;
            length -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            break;
        }
    }
    size_t lost = 0;
    for (size_t i = 0; i < length; i++) {
        lost += bytes[i] == '\n';
    }
    return lost;
}

static void *write_batches(void *argument) {
    struct log *log = argument;
    const struct timespec pause = clock_timespec(BATCH_PAUSE);
    for (;;) {
        pthread_mutex_lock(&log->lock);
        while (log->length == 0 && !log->closed) {
            pthread_cond_wait(&log->wake, &log->lock);
        }
        const char *batch = log->batches[log->filling];
        size_t length = log->length;
        log->filling = !log->filling;
        log->length = 0;
        pthread_mutex_unlock(&log->lock);
        if (length == 0) {
            return NULL;
        }
        log->dropped += write_all(log->fd, batch, length);
        nanosleep(&pause, NULL); /* under load, one wake-up then serves many lines */
    }
}

struct log *log_create(int fd) {
    struct log *log = calloc(1, sizeof *log);
    if (!log) {
        return NULL;
    }
    log->fd = fd;
    pthread_mutex_init(&log->lock, NULL);
    pthread_cond_init(&log->wake, NULL);
    if (pthread_create(&log->thread, NULL, write_batches, log) != 0) {
        free(log);
        return NULL;
    }
    pthread_setname_np(log->thread, "log");
    return log;
}

void log_destroy(struct log *log) {
    if (!log) {
        return;
    }
    pthread_mutex_lock(&log->lock);
    log->closed = true;
    pthread_cond_signal(&log->wake);
    pthread_mutex_unlock(&log->lock);

    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline = clock_timespec(deadline.tv_sec * NS_PER_SECOND + deadline.tv_nsec + LAST_WAIT);
    if (pthread_timedjoin_np(log->thread, NULL, &deadline) != 0) {
        pthread_detach(log->thread); /* it is stuck in a write, and keeps the log until the exit */
        return;
    }
    pthread_cond_destroy(&log->wake);
    pthread_mutex_destroy(&log->lock);
    free(log);
}

cJSON *log_entry(const char *event) {
    struct timespec now;
    struct tm parts;
    clock_gettime(CLOCK_REALTIME, &now);
    char time[48];
    size_t length = strftime(time, sizeof time, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &parts));
    snprintf(time + length, sizeof time - length, ".%03dZ", (int)(now.tv_nsec / NS_PER_MS));

    cJSON *entry = cJSON_CreateObject();
    json_add(entry, "time", cJSON_CreateString(time));
    json_add_text(entry, "event", event);
    return entry;
}

void log_write(struct log *log, cJSON *entry) {
    pthread_mutex_lock(&log->lock);
    char *line = log->batches[log->filling] + log->length;
    if (cJSON_PrintPreallocated(entry, line, (int)(BATCH_SIZE - log->length), false)) {
        size_t length = strlen(line);
        line[length] = '\n';
        log->length += length + 1;
        pthread_cond_signal(&log->wake);
    } else {
        log->dropped++;
    }
    pthread_mutex_unlock(&log->lock);
}

void log_event(struct log *log, const char *event) {
    if (log) {
        struct json_scope scope;
        json_scope_init(&scope, NULL);
        log_write(log, log_entry(event));
        json_scope_finish(&scope);
    }
}

size_t log_dropped(struct log *log) {
    return log->dropped;
}
