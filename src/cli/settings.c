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
#define MAX_WORKERS 1024
#define AT(member) offsetof(struct settings, member)

bool host_read(const char *text, struct sockaddr_storage *address) {
    char host[NI_MAXHOST];
    struct span bare = span_trim(span_of(text), "[]");
    snprintf(host, sizeof host, "%.*s", (int)span_length(bare), bare.start);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICHOST};
    struct addrinfo *found;
    if (getaddrinfo(span_equals_nocase(bare, "localhost") ? "127.0.0.1" : host, NULL, &hints,
                    &found) != 0) {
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
     .default_text = "127.0.0.1", .help = "The server's IPv4 or IPv6 address"},
    {"port", OPTION_COUNT, AT(port), .max = 65535,
     .default_text = "8080", .help = "The server's port; with 0, serve picks a free one"},
    {"workers", OPTION_COUNT, AT(server.workers), .min = 1, .max = MAX_WORKERS,
     .default_text = AUTO,
     .help = "How many jobs run at once, plus one slot for long jobs; auto is the CPU count"},
    {"queue", OPTION_COUNT, AT(server.queue), .max = 1000000,
     .default_text = "1024",
     .help = "How many new jobs may wait, and how many long jobs may be preempted"},
    {"max_body", OPTION_SIZE, AT(server.input.max_body), .min = 1, .max = 2 * GIB,
     .default_text = "128M", .help = "Maximum size of a body or file, whether sent, decompressed or generated"},
    {"max_cells", OPTION_COUNT, AT(server.input.max_cells), .min = 1, .max = 10000000000,
     .default_text = "100000000", .help = "Maximum number of cells in one request"},
    {"max_side", OPTION_COUNT, AT(server.input.max_side), .min = 1, .max = 100000000,
     .default_text = "100000", .help = "Maximum number of rows or columns in a grid"},
    {"max_cases", OPTION_COUNT, AT(server.input.max_cases), .min = 1, .max = 100000000,
     .default_text = "10000", .help = "Maximum number of cases in a batch"},
    {"max_memory", OPTION_SIZE, AT(server.max_memory), .min = 1, .max = 1024 * GIB,
     .default_text = AUTO,
     .help = "Memory for all work at once; auto is 512M, or half of the cgroup's limit if less"},
    {"max_cpu", OPTION_SECONDS, AT(server.max_cpu), .min = 1, .max = DAY_MS,
     .default_text = "60", .help = "Maximum CPU time of one request"},
    {"max_connections", OPTION_COUNT, AT(server.max_connections), .min = 1, .max = 1000000,
     .default_text = "4096",
     .help = "Maximum number of connections; at the limit, the longest idle one is closed"},
    {"read_timeout", OPTION_SECONDS, AT(server.read_timeout), .min = 1, .max = DAY_MS,
     .default_text = "60",
     .help = "Timeout for receiving a whole request, and again for sending its reply"},
    {"idle_timeout", OPTION_SECONDS, AT(server.idle_timeout), .min = 1, .max = DAY_MS,
     .default_text = "75",
     .help = "Keep-alive timeout: how long a connection may stay idle between requests"},
    {"drain_delay", OPTION_SECONDS, AT(drain_delay), .max = DAY_MS,
     .default_text = "0",
     .help = "After SIGTERM, how long to keep serving while /readyz answers 503"},
    {"drain_timeout", OPTION_SECONDS, AT(drain_timeout), .max = DAY_MS,
     .default_text = "25",
     .help = "After that delay, how long the requests in flight get to finish"},
    {"cors_origin", OPTION_TEXT, AT(server.cors_origin), .rule = &origins,
     .default_text = "*", .help = "Origins that CORS allows: *, none, or a comma-separated list"},
    {"log", OPTION_CHOICE, AT(log), .choices = log_names,
     .default_text = "requests", .help = "Which requests are logged to stderr, as JSON lines"},
    {"simd", OPTION_CHOICE, AT(simd), .choices = simd_names,
     .default_text = AUTO, .help = "Whether to use AVX2; off forces the portable code"},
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
    text = text ? text : option->default_text;
    bool automatic = !text || (strcmp(text, AUTO) == 0 && option->default_text &&
                               strcmp(option->default_text, AUTO) == 0);
    return automatic || option_read(option, span_of(text), values) ||
           print_error("%s%s is \"%s\", but must be %s.", variable ? "" : "--",
                       variable ? variable : flag_name(option).text, excerpt(span_of(text)).text,
                       option_expected(option).text);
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
            count += !span_equals_nocase(own, "max") &&
                     strncasecmp(word.start, own.start, span_length(own)) == 0;
        }
    }
    return count;
}

/* The setting that a name after the prefix misspells, or shares the most words with; or NULL. */
static const struct option_spec *find_closest_setting(struct span typed) {
    struct suggestion suggestion = {.typed = typed};
    for (const struct option_spec *option = setting_options; option->name; option++) {
        suggestion_consider(&suggestion, span_of(option->name));
    }
    const struct option_spec *closest = NULL;
    size_t best_score = 0;
    for (const struct option_spec *option = setting_options; option->name; option++) {
        size_t score = *suggestion.name ? strcmp(suggestion.name, option->name) == 0
                                        : count_shared_words(typed, option);
        if (score > best_score) {
            best_score = score;
            closest = option;
        }
    }
    return closest;
}

static bool check_spelling(const struct option_spec *option) {
    struct name right = variable_of(option);
    for (char **entry = environ; *entry; entry++) {
        struct span value = span_of(*entry);
        struct span name = span_cut(&value, '=');
        if (strncasecmp(name.start, PREFIX, strlen(PREFIX)) == 0 &&
            !span_equals(name, span_of(right.text)) && !is_from_kubernetes(name, value.start) &&
            find_closest_setting((struct span){name.start + strlen(PREFIX), name.end}) == option) {
            return print_error("There is no setting %s. Did you mean %s?", excerpt(name).text,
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
        server->workers = min_size(min_size(machine_cpus(), limits.cpus), MAX_WORKERS);
    }
    /* Half of a cgroup's memory is left for the program, its spare pages and connection buffers. */
    if (server->max_memory == 0) {
        server->max_memory = min_size(DEFAULT_MEMORY, limits.memory / 2);
    }
    server->input.avx2 = settings->simd == SIMD_AUTO && cpu_has_avx2();
    server->input.on_command_line = true; /* until a server takes them over */
    server->log_only_errors = settings->log == LOG_ERRORS;
}
