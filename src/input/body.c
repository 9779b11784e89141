#include "input/body.h"

#include "input/brackets.h"
#include "input/decode.h"
#include "input/lines.h"
#include "input/tidy.h"
#include "input/typed.h"

/* The ways of reading one body. Each is tried only if those before have failed, so what is plain
 * pays nothing for the rest. */
struct reading {
    struct reader *reader;
    const struct body_format *format;
    void *out;
    struct buffer *body;
    struct span content;
    size_t warning_count; /* before the first try */
};

static char *writable(const struct reading *reading) {
    return reading->body->data + (reading->content.start - reading->body->data);
}

static char first_byte(struct span text) {
    text = span_skip(text, " \t\r\n");
    return (char)(span_is_empty(text) ? '\0' : *text.start);
}

/* Whether the last try failed for what the text says, and not for a limit or for memory. */
static bool may_try_again(const struct reader *reader) {
    const struct problem_kind *kind = reader->problem->kind;
    return (kind == &problem_invalid_json || kind == reader->invalid) && !reader->is_binary &&
           reader->fault;
}

static void forget_try(const struct reading *reading) {
    struct reader *reader = reading->reader;
    *reader->problem = (struct problem){0};
    reader->warnings->count = reading->warning_count;
    reader->cells = 0;
    reader->fault = NULL;
}

static bool read_json(struct reading *reading) {
    struct reader *reader = reading->reader;
    struct json_scope scope;
    json_scope_init(&scope, reader->memory);
    json_fold_function *fold = reader->settings->never_fold ? NULL : reading->format->fold;
    reader->root = json_parse(reader, writable(reading), span_length(reading->content), fold);
    bool ok = reader->root != NULL;
    if (ok) {
        buffer_clear(reading->body);
        ok = reading->format->read_json(reader, reader->root, reading->out);
        reader->fault = NULL; /* its place is a pointer */
    }
    reader->root = NULL;
    json_scope_finish(&scope);
    return ok;
}

static bool read_text(struct reading *reading, struct span text) {
    if (!reading->format->read_text) {
        return problem_set(reading->reader->problem, &problem_invalid_json,
                           "The body is not JSON. Send an object such as %s.",
                           reading->format->example);
    }
    return reading->format->read_text(reading->reader, text, reading->out);
}

static bool is_object(struct span text) {
    struct span brackets = {text.start, span_skip(text, "[{" WHITE_SPACE).start};
    char next = first_byte((struct span){brackets.end, text.end});
    return span_find(brackets, '{') && !is_digit(next) && span_find(text, ':');
}

/* If it is no array either, the reading that got further says why. But a colon belongs to an
 * object, and a text with square or curly brackets after a name was surely meant as an array. */
static bool is_better_account(const char *fault, const struct problem_kind *earlier,
                              const char *earlier_fault, char bracket) {
    return earlier == &problem_invalid_json ? fault > earlier_fault && *fault != ':'
                                            : fault > earlier_fault || bracket != '(';
}

static bool read_printed_array(struct reading *reading) {
    struct reader *reader = reading->reader;
    struct span text = reading->content;
    const char *first = brackets_find(text);
    if (!first || !reading->format->read_text || is_object(text) || span_find(text, '\0')) {
        return false;
    }
    const struct problem earlier = *reader->problem;
    const struct warnings warnings = *reader->warnings;
    const char *earlier_fault = reader->fault;
    forget_try(reading);
    char *rows = memory_alloc(reader->memory, span_length(text));
    if (!rows) {
        return false;
    }
    enum flattening result = brackets_flatten(reader, text, first, rows);
    if (result != FLATTENED) {
        if (result == NO_ARRAY && reader->fault &&
            !is_better_account(reader->fault, earlier.kind, earlier_fault, *first)) {
            *reader->problem = earlier;
            *reader->warnings = warnings;
            reader->fault = earlier_fault;
        }
        return false;
    }
    reader->is_flattened = true;
    bool ok = read_text(reading, (struct span){rows, rows + span_length(text)});
    reader->fault = !ok && reader->fault ? brackets_locate(text, rows, reader->fault) : NULL;
    memory_free(reader->memory, rows);
    return ok;
}

static bool is_json(struct span text) {
    return is_one_of(first_byte(text), "{[");
}

static bool tidy_content(struct reading *reading) {
    size_t length = span_length(reading->content);
    bool changed = tidy(writable(reading), &length);
    reading->content.end = reading->content.start + length;
    return (!is_json(reading->content) && tidy_indents(writable(reading), length)) || changed;
}

static bool read_as_it_starts(struct reading *reading) {
    if (span_is_empty(span_skip(reading->content, " \t\r\n"))) {
        return problem_set(reading->reader->problem, &problem_empty_body,
                           "The %s is empty. Send a puzzle such as %s.",
                           reading->reader->settings->on_command_line ? "input" : "body",
                           reading->format->example);
    }
    return is_json(reading->content) ? read_json(reading) : read_text(reading, reading->content);
}

/* Slips that spoil the whole text, and would only confuse if they were reported as one bad cell. */
static void name_the_cause(struct reader *reader, struct span text) {
    struct problem plain = *reader->problem;
    const char *escape = memmem(text.start, span_length(text), "\\n", 2);
    if (plain.kind == &problem_invalid_json || reader->is_binary) {
        return;
    }
    if (escape && !has_line_break(span_trim(text, WHITE_SPACE))) {
        reader_fail(
            reader, escape,
            "Found a typed \\n. Put a real line break there, as printf does and echo may not.");
    } else if (is_one_of(first_byte(text), "'\"") && is_json(span_skip(text, "'\"" WHITE_SPACE))) {
        problem_set(reader->problem, plain.kind, "%s If this is JSON, drop the quotes around it.",
                    plain.detail);
    }
}

static bool read_content(struct reading *reading) {
    struct reader *reader = reading->reader;
    /* Reading JSON changes it, so that cannot be tidied afterwards. */
    bool is_tidied = is_json(reading->content);
    if (is_tidied) {
        tidy_content(reading);
    }
    bool ok = read_as_it_starts(reading);
    bool needs_json = !reading->format->read_text && !is_tidied;
    if (!ok && !is_tidied && (needs_json || may_try_again(reader)) && tidy_content(reading)) {
        forget_try(reading);
        ok = read_as_it_starts(reading);
    }
    ok = ok || (may_try_again(reader) && read_printed_array(reading));
    if (!ok && reader->fault && reader->problem->kind) {
        name_the_cause(reader, reading->content);
        problem_locate(reader->problem, reading->content, reader->fault);
    }
    return ok;
}

bool body_read(struct reader *reader, struct buffer *body, const struct body_format *format,
               void *out) {
    struct reading reading = {reader, format, out, body, .warning_count = reader->warnings->count};
    reader->invalid = format->invalid;
    if (!decode_body(reader, body, &reading.content) ||
        !typed_unquote(reader, body, &reading.content)) {
        if (reader->fault && reader->problem->kind) {
            problem_locate(reader->problem, reading.content, reader->fault);
        }
        return false;
    }
    reader->body_length = span_length(reading.content);
    bool ok = read_content(&reading);
    if (ok) {
        buffer_clear(body);
    }
    return ok;
}
