#include "cli/settings.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "runtime/machine.h"

#define DEFAULT_MEMORY (512 * MIB)
#define MOST_WORKERS 1024
#define DAY_MS ((size_t)86400 * 1000)

#define AT(member) offsetof(struct settings, member)

/* The largest cells, side and cases keep their product within 64 bits and a tile's index in 32. */
/* clang-format off */
const struct flag setting_flags[] = {
    {"host", AT(host), "127.0.0.1", {.kind = VALUE_HOST},
     "IPv4 or IPv6 address to listen on"},
    {"port", AT(port), "8080", {VALUE_COUNT, .most = 65535},
     "Port; 0 picks a free one"},
    {"workers", AT(server.workers), AUTO, {VALUE_COUNT, .least = 1, .most = MOST_WORKERS},
     "One for each CPU; so many jobs run at once, and one more"},
    {"queue", AT(server.queue), "1024", {VALUE_COUNT, .most = 1000000},
     "New jobs that may wait, and long ones that may be paused"},
    {"max-body", AT(server.input.max_body), "128M", {VALUE_SIZE, .least = 1, .most = 2 * GIB},
     "Largest body, as sent and after gzip"},
    {"max-cells", AT(server.input.max_cells), "100000000",
     {VALUE_COUNT, .least = 1, .most = 10000000000},
     "Most cells in one request"},
    {"max-side", AT(server.input.max_side), "100000", {VALUE_COUNT, .least = 1, .most = 100000000},
     "Most rows or columns in a grid"},
    {"max-cases", AT(server.input.max_cases), "10000", {VALUE_COUNT, .least = 1, .most = 100000000},
     "Most cases in a batch"},
    {"max-memory", AT(server.max_memory), AUTO, {VALUE_SIZE, .least = 1, .most = 1024 * GIB},
     "For all requests in flight: 512M, or half a cgroup limit if less"},
    {"max-connections", AT(server.max_connections), "4096",
     {VALUE_COUNT, .least = 1, .most = 1000000},
     "Open connections; the longest idle is closed for a new client"},
    {"read-timeout", AT(server.read_timeout), "60", {VALUE_SECONDS, .least = 1, .most = DAY_MS},
     "For a whole request to arrive, and again for its reply to leave"},
    {"idle-timeout", AT(server.idle_timeout), "75", {VALUE_SECONDS, .least = 1, .most = DAY_MS},
     "For a connection between requests"},
    {"drain-delay", AT(drain_delay), "0", {VALUE_SECONDS, .most = DAY_MS},
     "After SIGTERM, keep serving this long while unready"},
    {"drain-timeout", AT(drain_timeout), "25", {VALUE_SECONDS, .most = DAY_MS},
     "Then give the requests in flight this long"},
    {"cors-origin", AT(server.cors_origin), "*", {.kind = VALUE_ORIGINS},
     "Origins whose pages may call: *, none, or a list with commas"},
    {"log", AT(log), "requests", {VALUE_CHOICE, .choices = "requests|errors|off"},
     "What gets a JSON line on stderr"},
    {"simd", AT(simd), AUTO, {VALUE_CHOICE, .choices = "auto|off"},
     "off forces the portable code"},
    {0},
};
/* clang-format on */

static const char *read_variable(const char *name) {
    const char *text = getenv(name);
    return text && *text ? text : NULL;
}

/* Returns the flag's value in the environment, or NULL, and writes the variable's name. */
static const char *find_variable(const struct flag *flag, char *name, size_t size) {
    snprintf(name, size, "PUZZLED_%s", flag->name);
    for (char *at = name; *at; at++) {
        *at = (char)(*at == '-' ? '_' : toupper(*at));
    }
    const char *text = read_variable(name);
    /* Kubernetes sets PUZZLED_PORT to tcp://... for a Service of this name. */
    if (flag->offset == AT(port) && (!text || span_starts_with(span_of(text), "tcp://"))) {
        snprintf(name, size, "PORT");
        return read_variable(name);
    }
    return text;
}

bool settings_read(struct settings *settings, const struct flag *flag, const char *given) {
    char variable[32];
    const char *text = given ? given : find_variable(flag, variable, sizeof variable);
    return flag_read(flag, text, given ? NULL : variable, settings);
}

void settings_complete(struct settings *settings) {
    struct server_settings *server = &settings->server;
    struct cgroup_limits limits = cgroup_limits("");
    if (server->workers == 0) {
        server->workers = min_size(min_size(machine_cpus(), limits.cpus), MOST_WORKERS);
    }
    /* Half of a cgroup's memory is left for the program, its spare pages and connection buffers. */
    if (server->max_memory == 0) {
        server->max_memory = min_size(DEFAULT_MEMORY, limits.memory / 2);
    }
    server->input.avx2 = settings->simd == SIMD_AUTO && cpu_has_avx2();
    server->input.on_command_line = true; /* until a server takes them over */
    server->log_only_errors = settings->log == LOG_ERRORS;
}
