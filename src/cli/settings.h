/* The settings: one table behind their flags, environment variables, defaults and help. */
#pragma once

#include <sys/socket.h>

#include "base/json.h"
#include "cli/values.h"
#include "http/settings.h"

enum {
    LOG_REQUESTS,
    LOG_ERRORS,
    LOG_OFF
};
enum {
    SIMD_AUTO,
    SIMD_OFF
};

struct settings {
    struct sockaddr_storage host;
    size_t port;
    int64_t drain_delay, drain_timeout; /* nanoseconds */
    size_t log, simd;
    struct server_settings server;
};

/* Ends with one that has no name. */
extern const struct flag setting_flags[];

/* Sets one setting from the value `given` on the command line, or else from the environment, or
 * else to its default. On failure it has said why on stderr. */
bool settings_read(struct settings *settings, const struct flag *flag, const char *given);

/* Fails, having said why on stderr, if a variable of the environment nearly names this setting. */
bool settings_check_spelling(const struct flag *flag);

/* Adds a member for each setting. */
void json_add_settings(cJSON *object, const struct settings *settings);

/* Works out what follows from the settings that were read, and those that were left "auto". */
void settings_complete(struct settings *settings);
