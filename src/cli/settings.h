/* The settings: one table behind their flags, environment variables, defaults and help. */
#pragma once

#include <sys/socket.h>

#include "api/options.h"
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
    const char *host;
    size_t port;
    int64_t drain_delay, drain_timeout; /* nanoseconds */
    size_t log, simd;
    struct server_settings server;
};

#define DAY_MS ((uint64_t)86400 * 1000)

extern const struct option_spec setting_options[];

struct name {
    char text[32];
};

/* "max-body" for the option max_body. */
struct name flag_name(const struct option_spec *option);

/* Reads a flag's `text`, or its default if that is NULL, into `values`. `variable` is where the
 * text came from, if not from the flag. On failure it has said why on stderr. */
bool flag_read(const struct option_spec *option, const char *text, const char *variable,
               void *values);

/* Reads a host that is a number or "localhost". A name is never looked up. */
bool host_read(const char *text, struct sockaddr_storage *address);

/* Gives each setting its default. */
void settings_init(struct settings *settings);

/* Sets one setting from the value `given` on the command line, or else from the environment. It
 * fails on a bad value, or a variable that nearly names the setting, and has said why on stderr. */
bool settings_read(struct settings *settings, const struct option_spec *option, const char *given);

/* Adds a member for each setting. */
void json_add_settings(cJSON *object, const struct settings *settings);

/* Works out what follows from the settings that were read, and those that were left "auto". */
void settings_complete(struct settings *settings);
