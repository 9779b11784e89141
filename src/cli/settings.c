#include "cli/settings.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "base/near_miss.h"
#include "cli/complain.h"
#include "runtime/machine.h"

#define PREFIX "PUZZLED_"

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

struct name {
    char text[32];
};

/* "max_body" for --max-body. */
static struct name name_of(const struct flag *flag) {
    struct name name = {""};
    for (size_t i = 0; flag->name[i]; i++) {
        name.text[i] = (char)(flag->name[i] == '-' ? '_' : flag->name[i]);
    }
    return name;
}

static struct name variable_of(const struct flag *flag) {
    struct name name = {PREFIX};
    for (size_t i = 0; flag->name[i]; i++) {
        name.text[strlen(PREFIX) + i] = (char)toupper(name_of(flag).text[i]);
    }
    return name;
}

/* For a Service called puzzled or puzzled-x, Kubernetes sets such variables as PUZZLED_PORT to
 * tcp://..., PUZZLED_PORT_80_TCP_ADDR and PUZZLED_X_SERVICE_HOST. */
static bool is_from_kubernetes(struct span name, const char *value) {
    const char *port = span_search(name, "_PORT_");
    struct span scheme = span_of(value);
    return span_search(name, "_SERVICE_") || (port && is_digit(port[strlen("_PORT_")])) ||
           span_is_among(span_cut(&scheme, ':'), "tcp|udp|sctp", NULL);
}

/* The setting that a name after the prefix is a misspelling of, or starts with; or NULL. */
static const struct flag *find_meant(struct span typed) {
    struct near_miss miss = {.typed = typed};
    for (const struct flag *flag = setting_flags; flag->name; flag++) {
        near_miss_consider(&miss, span_of(flag->name));
    }
    for (const struct flag *flag = setting_flags; flag->name; flag++) {
        struct span start = {typed.start,
                             typed.start + min_size(span_length(typed), strlen(flag->name))};
        if (*miss.name ? strcmp(miss.name, flag->name) == 0 : span_is(start, name_of(flag).text)) {
            return flag;
        }
    }
    return NULL;
}

bool settings_check_spelling(const struct flag *flag) {
    struct name right = variable_of(flag);
    for (char **entry = environ; *entry; entry++) {
        struct span value = span_of(*entry);
        struct span name = span_cut(&value, '=');
        if (strncasecmp(name.start, PREFIX, strlen(PREFIX)) == 0 &&
            !span_equals(name, span_of(right.text)) && !is_from_kubernetes(name, value.start) &&
            find_meant((struct span){name.start + strlen(PREFIX), name.end}) == flag) {
            return complain("There is no setting %s. Did you mean %s?", excerpt(name).text,
                            right.text);
        }
    }
    return true;
}

/* Returns the flag's value in the environment, or NULL, and writes the variable's name. An empty
 * one counts as unset, unless that would let every origin in. */
static const char *find_variable(const struct flag *flag, struct name *name) {
    *name = variable_of(flag);
    const char *text = getenv(name->text);
    if (flag->offset == AT(port) &&
        (!text || !*text || is_from_kubernetes(span_of(name->text), text))) {
        *name = (struct name){"PORT"};
        text = getenv(name->text);
    }
    return text && (*text || flag->type.kind == VALUE_ORIGINS) ? text : NULL;
}

void json_add_settings(cJSON *object, const struct settings *settings) {
    for (const struct flag *flag = setting_flags; flag->name; flag++) {
        cJSON_AddItemToObject(object, name_of(flag).text, flag_to_json(flag, settings));
    }
}

bool settings_read(struct settings *settings, const struct flag *flag, const char *given) {
    struct name variable;
    const char *text = given ? given : find_variable(flag, &variable);
    return flag_read(flag, text, given ? NULL : variable.text, settings);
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
