#include "cli/settings.h"

#include <ctype.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "cli/io.h"
#include "http/cors.h"
#include "runtime/machine.h"

#define PREFIX "PUZZLED_"

#define DEFAULT_MEMORY (512 * MIB)
#define MOST_WORKERS 1024
#define AT(member) offsetof(struct settings, member)

bool host_read(const char *text, struct sockaddr_storage *address) {
    char host[NI_MAXHOST];
    struct span bare = span_trim(span_of(text), "[]");
    snprintf(host, sizeof host, "%.*s", (int)span_length(bare), bare.start);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICHOST};
    struct addrinfo *found;
    if (getaddrinfo(span_is(bare, "localhost") ? "127.0.0.1" : host, NULL, &hints, &found) != 0) {
        return false;
    }
    memcpy(address, found->ai_addr, found->ai_addrlen);
    freeaddrinfo(found);
    return true;
}

static bool is_host(const char *text) {
    return host_read(text, &(struct sockaddr_storage){0});
}

static const struct text_rule a_host = {"ADDRESS", "an IPv4 or IPv6 address", .accepts = is_host};
static const struct text_rule origins = {
    "LIST", "*, none, or origins such as https://example.com with commas between",
    .accepts = cors_setting_is_valid};
static const char *const log_names[] = {"requests", "errors", "off", NULL};
static const char *const simd_names[] = {"auto", "off", NULL};

/* The largest cells, side and cases keep their product within 64 bits and a tile's index in 32. */
/* clang-format off */
const struct option_spec setting_options[] = {
    {"host", OPTION_TEXT, AT(host), .rule = &a_host,
     .fallback = "127.0.0.1", .help = "IPv4 or IPv6 address to listen on"},
    {"port", OPTION_COUNT, AT(port), .most = 65535,
     .fallback = "8080", .help = "Port; 0 picks a free one"},
    {"workers", OPTION_COUNT, AT(server.workers), .least = 1, .most = MOST_WORKERS,
     .fallback = AUTO, .help = "Jobs that run at once, one for each CPU; one extra slot serves long jobs"},
    {"queue", OPTION_COUNT, AT(server.queue), .most = 1000000,
     .fallback = "1024", .help = "New jobs that may wait, and long ones that may be paused"},
    {"max_body", OPTION_SIZE, AT(server.input.max_body), .least = 1, .most = 2 * GIB,
     .fallback = "128M", .help = "Largest body, as sent and after gzip"},
    {"max_cells", OPTION_COUNT, AT(server.input.max_cells), .least = 1, .most = 10000000000,
     .fallback = "100000000", .help = "Most cells in one request"},
    {"max_side", OPTION_COUNT, AT(server.input.max_side), .least = 1, .most = 100000000,
     .fallback = "100000", .help = "Most rows or columns in a grid"},
    {"max_cases", OPTION_COUNT, AT(server.input.max_cases), .least = 1, .most = 100000000,
     .fallback = "10000", .help = "Most cases in a batch"},
    {"max_memory", OPTION_SIZE, AT(server.max_memory), .least = 1, .most = 1024 * GIB,
     .fallback = AUTO, .help = "Memory for all requests: 512M, or half of a cgroup's limit if less"},
    {"max_cpu", OPTION_SECONDS, AT(server.max_cpu), .least = 1, .most = DAY_MS,
     .fallback = "60", .help = "Most CPU time for one request"},
    {"max_connections", OPTION_COUNT, AT(server.max_connections), .least = 1, .most = 1000000,
     .fallback = "4096", .help = "Most open connections; past it, the one idle longest is closed"},
    {"read_timeout", OPTION_SECONDS, AT(server.read_timeout), .least = 1, .most = DAY_MS,
     .fallback = "60", .help = "Time to receive a whole request, and again to send its reply"},
    {"idle_timeout", OPTION_SECONDS, AT(server.idle_timeout), .least = 1, .most = DAY_MS,
     .fallback = "75", .help = "Time that a connection may stay idle between requests"},
    {"drain_delay", OPTION_SECONDS, AT(drain_delay), .most = DAY_MS,
     .fallback = "0", .help = "After SIGTERM, keep serving this long while unready"},
    {"drain_timeout", OPTION_SECONDS, AT(drain_timeout), .most = DAY_MS,
     .fallback = "25", .help = "After that delay, time for the requests in flight to finish"},
    {"cors_origin", OPTION_TEXT, AT(server.cors_origin), .rule = &origins,
     .fallback = "*", .help = "Origins whose pages may call: *, none, or a list with commas"},
    {"log", OPTION_CHOICE, AT(log), .choices = log_names,
     .fallback = "requests", .help = "What gets a JSON line on stderr"},
    {"simd", OPTION_CHOICE, AT(simd), .choices = simd_names,
     .fallback = AUTO, .help = "off forces the portable code"},
    {0},
};
/* clang-format on */

struct name flag_name(const struct option_spec *option) {
    struct name name = {""};
    for (size_t i = 0; option->name[i]; i++) {
        name.text[i] = (char)(option->name[i] == '_' ? '-' : option->name[i]);
    }
    return name;
}

bool flag_read(const struct option_spec *option, const char *text, const char *variable,
               void *values) {
    text = text ? text : option->fallback;
    bool automatic = !text || (strcmp(text, AUTO) == 0 && option->fallback &&
                               strcmp(option->fallback, AUTO) == 0);
    return automatic || option_read(option, span_of(text), values) ||
           complain("%s%s is \"%s\", but must be %s.", variable ? "" : "--",
                    variable ? variable : flag_name(option).text, excerpt(span_of(text)).text,
                    option_wanted(option).text);
}

/* The environment */

static struct name variable_of(const struct option_spec *option) {
    struct name name = {PREFIX};
    for (size_t i = 0; option->name[i]; i++) {
        name.text[strlen(PREFIX) + i] = (char)toupper(option->name[i]);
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

/* How many words of a variable's name start with a word of the setting's, in the singular. "max"
 * says nothing about which setting is meant. */
static size_t count_shared_words(struct span typed, const struct option_spec *option) {
    size_t count = 0;
    while (!span_is_empty(typed)) {
        struct span word = span_cut(&typed, '_');
        for (struct span rest = span_of(option->name); !span_is_empty(rest);) {
            struct span own = span_trim_end(span_cut(&rest, '_'), "s");
            count +=
                !span_is(own, "max") && strncasecmp(word.start, own.start, span_length(own)) == 0;
        }
    }
    return count;
}

/* The setting that a name after the prefix misspells, or shares the most words with; or NULL. */
static const struct option_spec *find_meant(struct span typed) {
    struct near_miss miss = {.typed = typed};
    for (const struct option_spec *option = setting_options; option->name; option++) {
        near_miss_consider(&miss, span_of(option->name));
    }
    const struct option_spec *meant = NULL;
    size_t most = 0;
    for (const struct option_spec *option = setting_options; option->name; option++) {
        size_t likeness =
            *miss.name ? strcmp(miss.name, option->name) == 0 : count_shared_words(typed, option);
        if (likeness > most) {
            most = likeness;
            meant = option;
        }
    }
    return meant;
}

static bool check_spelling(const struct option_spec *option) {
    struct name right = variable_of(option);
    for (char **entry = environ; *entry; entry++) {
        struct span value = span_of(*entry);
        struct span name = span_cut(&value, '=');
        if (strncasecmp(name.start, PREFIX, strlen(PREFIX)) == 0 &&
            !span_equals(name, span_of(right.text)) && !is_from_kubernetes(name, value.start) &&
            find_meant((struct span){name.start + strlen(PREFIX), name.end}) == option) {
            return complain("There is no setting %s. Did you mean %s?", excerpt(name).text,
                            right.text);
        }
    }
    return true;
}

/* Returns the option's value in the environment, or NULL, and writes the variable's name. An empty
 * one counts as unset, unless that would let every origin in. */
static const char *find_variable(const struct option_spec *option, struct name *name) {
    *name = variable_of(option);
    const char *text = getenv(name->text);
    if (option->offset == AT(port) &&
        (!text || !*text || is_from_kubernetes(span_of(name->text), text))) {
        *name = (struct name){"PORT"};
        text = getenv(name->text);
    }
    return text && (*text || option->rule == &origins) ? text : NULL;
}

/* Reading them all */

void settings_init(struct settings *settings) {
    *settings = (struct settings){0};
    for (const struct option_spec *option = setting_options; option->name; option++) {
        flag_read(option, NULL, NULL, settings);
    }
}

bool settings_read(struct settings *settings, const struct option_spec *option, const char *given) {
    struct name variable;
    const char *text = given ? given : find_variable(option, &variable);
    return check_spelling(option) &&
           flag_read(option, text, given ? NULL : variable.text, settings);
}

void json_add_settings(cJSON *object, const struct settings *settings) {
    for (const struct option_spec *option = setting_options; option->name; option++) {
        json_add(object, option->name, option_to_json(option, settings));
    }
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
