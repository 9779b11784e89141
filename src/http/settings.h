#pragma once

#include "input/reader.h"

struct server_settings {
    struct input_settings input;
    size_t workers, queue;
    size_t max_memory, max_connections;
    int64_t max_cpu, read_timeout, idle_timeout; /* nanoseconds */
    const char *cors_origin;
    bool log_only_errors;
};
