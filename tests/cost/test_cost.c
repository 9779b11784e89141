/* The work of a request is linear in its size, and is never far from a checkpoint.
 *
 * Each trial takes a request, and repeats one or two pieces of text in its body: n times, and then
 * 10n times. The added work may grow about tenfold. More than that can also mean that the longer
 * body took another way through the readers, so a trial fails only if the growth goes on.
 *
 * Usage: test_cost REQUESTS TRIALS SEED, where tests/release/calls.py has written REQUESTS. */
#include <stdlib.h>

#include "../support/recorded.h"
#include "input/decode.h"
#include "meter.h"

#define MIN_REPEATS ((size_t)40)
#define MAX_SIDE 100000 /* the default */
#define MAX_SAMPLE_LENGTH 2000
#define MAX_PIECE_LENGTH 40
#define LARGE_BODY (256 * KIB)

struct repeat {
    size_t at; /* in the body */
    struct span piece;
};

struct trial {
    struct message message;
    struct repeat repeats[2]; /* in the order of their places; a piece may be empty */
};

/* Measuring */

static uint64_t longest_stretch;

static void end_stretch(struct job_context *context) {
    longest_stretch = meter.stretch > longest_stretch ? meter.stretch : longest_stretch;
    meter.stretch = 0;
    context->interrupt_pending = true;
}

/* Runs the request, and returns its work. */
static int64_t measure(const struct message *message, size_t max_side) {
    const struct input_settings settings = {128 * MIB, 100000000, max_side, 10000,
                                            .avx2 = cpu_has_avx2()};
    struct test_job job;
    job_init(&job, &settings, message);
    struct job_context context = {.interrupt_pending = true, .on_interrupt = end_stretch};
    current_job = &context;
    meter = (struct meter){0};
    longest_stretch = 0;
    request_work(&job.request.job);
    end_stretch(&context);
    current_job = NULL;
    int64_t work = (int64_t)meter.work;
    job_finish(&job);
    return work;
}

static int64_t measure_repeated(const struct trial *trial, size_t times, size_t max_side) {
    struct memory memory = {0};
    struct buffer body = {.memory = &memory};
    struct message message = trial->message;
    size_t copied = 0;
    for (const struct repeat *repeat = trial->repeats; repeat < trial->repeats + 2; repeat++) {
        buffer_append(&body, message.body.start + copied, repeat->at - copied);
        copied = repeat->at;
        for (size_t i = 0; i < times; i++) {
            buffer_append(&body, repeat->piece.start, span_length(repeat->piece));
        }
    }
    buffer_append(&body, message.body.start + copied, span_length(message.body) - copied);
    message.body = buffer_span(&body);
    int64_t work = measure(&message, max_side);
    memory_release(&memory, NULL);
    return work;
}

/* The two properties */

/* Short bodies show whether longer ones are worth a look. A square's share of the work grows with
 * each step, and a change of way through the readers shows in only one. */
static bool is_linear(const struct trial *trial) {
    int64_t base = measure_repeated(trial, 1, MAX_SIDE);
    int64_t added = measure_repeated(trial, MIN_REPEATS, MAX_SIDE) - base;
    int64_t work = measure_repeated(trial, 10 * MIN_REPEATS, MAX_SIDE);
    if (work - base <= 11 * added) {
        return true;
    }
    int64_t more = measure_repeated(trial, 100 * MIN_REPEATS, MAX_SIDE);
    if (more <= 12 * work) {
        return true;
    }
    /* Where the square has taken over already, one more tenfold step would take minutes. */
    return measure_repeated(trial, 300 * MIN_REPEATS, MAX_SIDE) <= 4 * more;
}

/* A row or a column needs no checkpoint within it, so the sides are kept short here. */
static bool can_be_stopped(const struct trial *trial) {
    size_t length = span_length(trial->repeats[0].piece) + span_length(trial->repeats[1].piece);
    measure_repeated(trial, LARGE_BODY / max_size(length, 1), 2000);
    return longest_stretch <= MAX_STRETCH;
}

static void print_escaped(struct span text) {
    for (char shown[8]; !span_is_empty(text);) {
        *escape_character(&text, shown) = '\0';
        fputs(shown, stdout);
    }
}

extern const char executable_start[] __asm__("__executable_start");

/* Returns whether the trial passed. Otherwise it shows the body, with what is repeated in «», and
 * an address for addr2line. */
static bool check(bool holds, const struct trial *trial, const char *fault) {
    if (holds) {
        return true;
    }
    const struct message *message = &trial->message;
    const char *from = message->body.start;
    if (meter.long_stretch_at) {
        printf("%#tx ", meter.long_stretch_at - executable_start);
    }
    printf("%s: %s (%s) ", fault, message->route->path, message->content_type);
    for (const struct repeat *repeat = trial->repeats; repeat < trial->repeats + 2; repeat++) {
        print_escaped((struct span){from, message->body.start + repeat->at});
        from = message->body.start + repeat->at;
        printf("«");
        print_escaped(repeat->piece);
        printf("»");
    }
    print_escaped((struct span){from, message->body.end});
    printf("\n");
    return false;
}

/* Drawing a trial */

/* What the readers give a meaning to, and the samples may lack. */
static const char *const words[] = {
    " ",  "\t", "\n", "\r\n", "\\n",  ",",     ";",    "/",        "#",  "# ",
    "//", "%",  "0",  "1",    "9",    "a",     "-",    ".",        ":",  "=",
    "&",  "\"", "'",  "\\",   "[",    "]",     "(",    ")",        "{",  "}",
    "[]", "P1", "P4", "```",  "True", "Level", "\xa0", "\xc2\xa0", "--", "%20",
};

static bool is_in_word(char byte) {
    return is_letter(byte) || is_digit(byte);
}

/* The first place from `at` on where a token starts. A token is a word, or any other byte. */
static size_t token_start(struct span body, size_t at) {
    while (at > 0 && at < span_length(body) && is_in_word(body.start[at - 1]) &&
           is_in_word(body.start[at])) {
        at++;
    }
    return min_size(at, span_length(body));
}

/* The same for a line, which in a JSON string ends with an escape. */
static size_t line_start(struct span body, size_t at) {
    while (at > 0 && at < span_length(body) && body.start[at - 1] != '\n' &&
           !(at > 1 && span_starts_with((struct span){body.start + at - 2, body.end}, "\\n"))) {
        at++;
    }
    return min_size(at, span_length(body));
}

/* Repeats a few of the body's own tokens or lines where they stand, or other words. */
static struct repeat draw_repeat(struct span body, struct random *random, char *storage) {
    size_t length = span_length(body);
    size_t (*start_of)(struct span, size_t) = random_below(random, 2) ? token_start : line_start;
    size_t places[] = {0, length, random_below(random, (uint32_t)length + 1)};
    struct repeat repeat = {.at = start_of(body, places[min_size(random_below(random, 6), 2)])};
    size_t end = repeat.at;
    char *out = storage;
    for (size_t count = 1 + random_below(random, 3); count > 0; count--) {
        end = start_of(body, end + 1);
        out = stpcpy(out, words[random_below(random, ARRAY_SIZE(words))]);
    }
    bool is_own = end > repeat.at && end - repeat.at <= MAX_PIECE_LENGTH && random_below(random, 2);
    repeat.piece = is_own ? (struct span){body.start + repeat.at, body.start + end}
                          : (struct span){storage, out};
    return repeat;
}

static bool run_trial(const struct message *message, struct random *random) {
    char storage[2][MAX_PIECE_LENGTH];
    struct repeat first = draw_repeat(message->body, random, storage[0]);
    struct repeat second = random_below(random, 2) ? draw_repeat(message->body, random, storage[1])
                                                   : (struct repeat){first.at, span_of("")};
    bool in_order = first.at <= second.at;
    struct trial trial = {*message, {in_order ? first : second, in_order ? second : first}};
    return check(is_linear(&trial), &trial, "not linear") &&
           (random_below(random, 50) > 0 || check(can_be_stopped(&trial), &trial, "no checkpoint"));
}

/* Known cases */

#define GZIP_HEADER "\x1f\x8b\x08\0\0\0\0\0\0\x03"
#define EMPTY_BLOCK "\0\0\0\xff\xff"
#define BYTES(literal)                                                                             \
    { literal, (literal) + sizeof(literal) - 1 }

/* The body is the five parts, of which the second and the fourth are repeated. */
static const struct {
    const char *path;
    struct span parts[5];
} known_cases[] = {
    {"/walkout", {BYTES(""), BYTES("# P4\n"), BYTES("Level\n001\n111"), BYTES(""), BYTES("")}},
    {"/walkout", {BYTES(""), BYTES("P4#"), BYTES(""), BYTES(""), BYTES("")}},
    {"/walkout/diagnose",
     {BYTES("{\"input\": \"1\\n1 1\\n1\", \"output\": \"a"), BYTES("1"), BYTES("\\n"),
      BYTES("a1\\n"), BYTES("\"}")}},
    {"/walkout",
     {BYTES("{\"grid\": [\"1\"]"), BYTES(",\"a\":null"), BYTES("}"), BYTES(""), BYTES("")}},
    {"/walkout",
     {BYTES("{\"grid\": [\"1\"], \"a\": 1"), BYTES("1"), BYTES("}"), BYTES(""), BYTES("")}},
    {"/walkout", {BYTES("['1', "), BYTES("# '"), BYTES("]"), BYTES(""), BYTES("")}},
    {"/walkout", {BYTES("0 1\n"), BYTES(" "), BYTES("0 1\n"), BYTES("  0 1\n"), BYTES("")}},
    {"/walkout", {BYTES(GZIP_HEADER), BYTES(EMPTY_BLOCK), BYTES(""), BYTES(""), BYTES("")}},
};

static const struct route *route_of(const struct routes *routes, const char *path) {
    return routes_find(routes, "OPTIONS", path, &(struct problem){0}).route;
}

static bool run_known_case(const struct routes *routes, size_t index) {
    const struct span *parts = known_cases[index].parts;
    char body[200];
    struct trial trial = {
        .message = {route_of(routes, known_cases[index].path), "", .body = {body, body}}};
    for (size_t i = 0; i < 5; i++) {
        size_t length = span_length(trial.message.body);
        if (i % 2 == 1) {
            trial.repeats[i / 2] = (struct repeat){length, parts[i]};
        } else {
            trial.message.body.end = mempcpy(body + length, parts[i].start, span_length(parts[i]));
        }
    }
    return check(is_linear(&trial), &trial, "not linear") &&
           check(can_be_stopped(&trial), &trial, "no checkpoint");
}

/* A generated grid has no body to repeat, but a long reply to print and to checksum. */
static bool run_large_reply(const struct routes *routes, const char *format) {
    const struct parameter query[] = {{span_of("rows"), span_of("2000")},
                                      {span_of("cols"), span_of("2000")},
                                      {span_of("format"), span_of(format)}};
    struct trial trial = {
        {route_of(routes, "/walkout/generate"), format, query, ARRAY_SIZE(query), span_of("")},
        {{0, span_of("")}, {0, span_of("")}}};
    measure(&trial.message, 2000);
    return check(longest_stretch <= MAX_STRETCH, &trial, "no checkpoint");
}

/* Returns how many of the requests have a short body. It is not gzip, whose size says little. */
static size_t load_samples(const char *path, const struct routes *routes, struct span *samples,
                           size_t max) {
    size_t count = 0;
    for (struct span rest = recorded_load(path); !span_is_empty(rest) && count < max;) {
        struct recorded recorded;
        samples[count] = rest;
        recorded_take(&rest, routes, &recorded);
        count += route_takes_body(recorded.message.route) && !is_gzip(recorded.message.body) &&
                 span_length(recorded.message.body) <= MAX_SAMPLE_LENGTH;
    }
    return count;
}

int main(int argc, char **argv) {
    static struct span samples[100000];
    struct routes *routes = routes_create();
    size_t count = argc == 4 ? load_samples(argv[1], routes, samples, ARRAY_SIZE(samples)) : 0;
    if (count == 0 || meter.work < count * 100) {
        puts("It needs requests, and a build that counts basic blocks. Use ./dev test-cost.");
        return EXIT_FAILURE;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    size_t trials = strtoul(argv[2], NULL, 10);
    struct random random = {strtoul(argv[3], NULL, 10)};
    size_t results[2] = {0, 0};
    for (size_t i = 0; i < ARRAY_SIZE(known_cases); i++) {
        results[run_known_case(routes, i)]++;
    }
    results[run_large_reply(routes, "json")]++;
    results[run_large_reply(routes, "text")]++;
    for (size_t i = 0; i < trials; i++) {
        struct recorded recorded;
        struct span sample = samples[random_below(&random, (uint32_t)count)];
        recorded_take(&sample, routes, &recorded);
        results[run_trial(&recorded.message, &random)]++;
    }
    free(routes);
    printf("%zu passed, %zu failed\n", results[true], results[false]);
    return results[false] > 0;
}
