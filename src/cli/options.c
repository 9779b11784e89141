#include "cli/options.h"

#include <ctype.h>
#include <stdlib.h>

#include "cli/values.h"
#include "runtime/machine.h"

#define AUTO "auto" /* as a default, it leaves the value 0 for `fit_to_machine` */
#define DEFAULT_MEMORY (512 * MIB)
#define MOST_WORKERS 1024
#define DAY_MS ((size_t)86400 * 1000)

struct flag {
    const char *name;
    size_t offset;
    const char *fallback;
    struct value_type type;
    const char *help;
};

#define AT(member) offsetof(struct options, member)

/* The largest cells, side and cases keep their product within 64 bits and a tile's index in 32. */
/* clang-format off */
static const struct flag flags[] = {
    {"host", AT(host), "127.0.0.1", {.kind = VALUE_HOST},
     "IPv4 or IPv6 address to listen on"},
    {"port", AT(port), "8080", {VALUE_COUNT, .most = 65535},
     "Port; 0 picks a free one"},
    {"workers", AT(server.workers), AUTO, {VALUE_COUNT, .least = 1, .most = MOST_WORKERS},
     "Threads for any job, one per CPU; one more takes small jobs"},
    {"queue", AT(server.queue), "1024", {VALUE_COUNT, .most = 1000000},
     "Large jobs that may wait, and again small ones"},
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
     "Open connections; further clients wait"},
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
};
/* clang-format on */

bool complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("puzzled: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
    va_end(arguments);
    return false;
}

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

static bool apply(struct options *options, const struct flag *flag, const char *given) {
    char source[32];
    snprintf(source, sizeof source, "--%s", flag->name);
    const char *text = given ? given : find_variable(flag, source, sizeof source);
    text = text ? text : flag->fallback;
    bool automatic = strcmp(text, AUTO) == 0 && strcmp(flag->fallback, AUTO) == 0;
    if (automatic || value_parse(&flag->type, text, (char *)options + flag->offset)) {
        return true;
    }
    char right[128];
    value_describe(&flag->type, right, sizeof right);
    return complain("%s is \"%s\", but must be %s.", source, excerpt(span_of(text)).text, right);
}

/* Takes "--name value" or "--name=value" off the arguments. */
static bool take_flag(char ***arguments, const char **given) {
    const char *argument = **arguments;
    struct span value = span_of(argument);
    struct span name = span_cut(&value, '=');
    for (size_t i = 0; i < LENGTH(flags) && span_starts_with(name, "--"); i++) {
        if (span_is((struct span){name.start + 2, name.end}, flags[i].name)) {
            given[i] = *name.end == '=' ? value.start : *++*arguments;
            return given[i] || complain("%s needs a value.", argument);
        }
    }
    return complain("There is no flag %s. See puzzled --help.", excerpt(span_of(argument)).text);
}

static bool sort_arguments(struct options *options, char **arguments, const char **given) {
    for (size_t words = 0; *arguments; arguments++) {
        const char *argument = *arguments;
        if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            options->help = true;
        } else if (strcmp(argument, "--version") == 0) {
            options->version = true;
        } else if (strcmp(argument, "--with-path") == 0) {
            options->with_path = true;
        } else if (argument[0] == '-' && argument[1] != '\0') {
            if (!take_flag(&arguments, given)) {
                return false;
            }
        } else if (words < LENGTH(options->words)) {
            options->words[words++] = argument;
        } else {
            return complain("\"%s\" is one argument too many.", excerpt(span_of(argument)).text);
        }
    }
    return true;
}

/* Half of a cgroup's memory is left for the program, its spare pages and connection buffers. */
static void fit_to_machine(struct server_settings *server) {
    struct cgroup_limits limits = cgroup_limits("");
    if (server->workers == 0) {
        server->workers = min_size(min_size(machine_cpus(), limits.cpus), MOST_WORKERS);
    }
    if (server->max_memory == 0) {
        server->max_memory = min_size(DEFAULT_MEMORY, limits.memory / 2);
    }
}

bool options_read(struct options *options, char **arguments) {
    *options = (struct options){0};
    const char *given[LENGTH(flags)] = {NULL};
    if (!sort_arguments(options, arguments, given)) {
        return false;
    }
    for (size_t i = 0; i < LENGTH(flags) && !options->help && !options->version; i++) {
        if (!apply(options, &flags[i], given[i])) {
            return false;
        }
    }
    fit_to_machine(&options->server);
    options->server.input.pack = pack_choose(options->simd == SIMD_AUTO);
    options->server.log_only_errors = options->log == LOG_ERRORS;
    return true;
}

void options_print_help(FILE *out) {
    for (const struct flag *flag = flags; flag < flags + LENGTH(flags); flag++) {
        fprintf(out, "  --%s %s (default: %s)\n        %s\n", flag->name,
                value_placeholder(&flag->type), flag->fallback, flag->help);
    }
}
