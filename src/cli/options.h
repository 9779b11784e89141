/* The one table behind flags, environment variables, defaults and --help. */
#pragma once

#include <stdio.h>
#include <sys/socket.h>

#include "http/server.h"

enum {
    LOG_REQUESTS,
    LOG_ERRORS,
    LOG_OFF
};
enum {
    SIMD_AUTO,
    SIMD_OFF
};

struct options {
    struct sockaddr_storage host;
    size_t port;
    int64_t drain_delay, drain_timeout; /* nanoseconds */
    size_t log, simd;
    struct server_settings server;

    bool help, version, with_path;
    const char *words[2]; /* what is not a flag: the command, and its file */
};

/* On failure it has said why on stderr. */
bool options_read(struct options *options, char **arguments);

void options_print_help(FILE *out);

/* Says what went wrong, as one line on stderr. Returns false. */
PRINTF_LIKE(1) bool complain(const char *format, ...);
