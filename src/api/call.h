/* A call is one run of an operation, such as solving or generating, like a remote procedure call: a
 * body and options go in, and a reply or a problem (an error) comes out. There are no sockets here,
 * so the server, the command line and the fuzzers all run the same code. */
#pragma once

#include "api/options.h"
#include "input/body.h"

/* The formats of a reply. A new one is a name here, a row in `formats`, and a printer in each
 * operation that offers it. */

enum format {
    FORMAT_JSON, /* first, as the default and the winner of ties */
    FORMAT_TEXT,
    FORMAT_EXPLAIN,
    FORMAT_SVG,
    FORMAT_COUNT,
};

/* A set of formats is these, joined by |. */
#define OFFERS(format) (1U << (format))

struct format_names {
    const char *name;         /* the value of the query parameter */
    const char *content_type; /* of the reply */
    const char *accepted_as;  /* what an Accept header calls it; NULL if only `name` chooses it */
};

extern const struct format_names formats[FORMAT_COUNT];

struct call;

/* One thing that a puzzle can be asked to work out. */
struct operation {
    /* Fails having set the problem. */
    bool (*run)(struct call *call);

    bool takes_no_body; /* then its reply follows from its options alone */

    /* The name under which a query string or a form may hold the body, and an example; or NULL. */
    const char *field, *field_example;

    const struct option_spec *options; /* or NULL */
    unsigned formats;                  /* what the parameter `format` offers; 0 if there is none */
    bool negotiates;                   /* whether an Accept header may choose among them too */
};

static inline bool operation_takes_body(const struct operation *operation) {
    return !operation->takes_no_body;
}

enum phase {
    PHASE_READ,
    PHASE_QUEUE,
    PHASE_PARSE,
    PHASE_SOLVE,
    PHASE_TOTAL,
    PHASE_COUNT,
};

struct phase_name {
    const char *plain, *with_unit;
};

extern const struct phase_name phase_names[PHASE_COUNT];

struct parameter {
    struct span name, value;
};

struct call {
    const struct input_settings *settings;
    struct memory memory; /* holds the body, the reply and all between */
    int64_t started;

    /* The caller fills these. */
    const struct operation *operation;
    struct buffer body;
    const struct parameter *parameters;
    size_t parameter_count;
    struct buffer added_parameters; /* holds them, if they come by `call_add_parameter` */
    size_t gzip_layers; /* that the body may have: one, unless the caller knows of more */
    enum format format; /* unless a parameter says otherwise */
    bool body_is_value; /* of a parameter, a field or a JSON member */
    bool in_colour;     /* whether text for people may hold a terminal's escapes */

    /* The operation fills these, but for the first two phases. */
    struct buffer reply;
    int64_t timing[PHASE_COUNT]; /* nanoseconds */
    bool timed;                  /* whether it got as far as an answer */
    bool never_changes;          /* the reply is the same in every later version */
    struct problem problem;
    struct warnings warnings; /* last, as `call_init` does not clear the list */
};

/* Starts the clock. The call must not move until it is finished. */
void call_init(struct call *call, const struct input_settings *settings, struct budget *budget);
void call_finish(struct call *call);

/* Keeps a copy of the name and the value. */
void call_add_parameter(struct call *call, struct span name, struct span value);

/* Takes a step that may unwind, or fail having set the problem. After either the call holds a
 * problem and nothing else, and this returns false. */
bool call_try(struct call *call, bool (*step)(struct call *call, void *context), void *context);

/* Runs the operation. Leaves either a reply or a problem, and frees all else. */
bool call_run(struct call *call);

/* Whether a parameter or a form's field of this name holds the operation's body. */
static inline bool is_body_field(const struct call *call, struct span name) {
    return call->operation->field && span_equals_nocase(name, call->operation->field);
}

/* For operations: reads their options into `values`, which holds the defaults, and `format` into
 * the call. Warns of other parameters; fails on a bad value or a repeat. */
bool call_read_query(struct call *call, void *values);

/* A reader that works within the call's limits, and reports to it. */
struct reader call_reader(struct call *call);

/* For operations: reads the body, which is the parse phase. */
bool call_read(struct call *call, const struct body_format *format, void *out);

/* For operations: ends the solve phase, which took that long by `work_clock`, and with it the
 * total. */
void call_solved(struct call *call, int64_t duration);

/* For operations: adds the warnings and the timing to `document` and makes it the reply. */
void call_reply(struct call *call, cJSON *document);

/* For operations that make an input: refuses one that the solving route would refuse for its
 * length. */
bool call_check_generated_size(struct call *call, size_t length);

/* For operations: the escape that starts a style, such as "1" for bold; or "" without colour. */
#define STYLE(call, code) ((call)->in_colour ? "\x1b[" code "m" : "")

void json_add_timing(cJSON *object, const struct call *call);
