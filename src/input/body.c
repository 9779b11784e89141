#include "input/body.h"

#include "input/brackets.h"
#include "input/decode.h"
#include "input/lines.h"
#include "input/tidy.h"

/* Common mistakes that spoil the whole text */

/* Such as {grid: [001, 111]}, perhaps in the single quotes that cmd.exe leaves. */
static bool has_lost_quotes(struct span text) {
    struct span rest = span_skip(text, "'" WHITE_SPACE);
    return span_starts_with(rest, "{") && span_find(rest, ':') && !span_find(rest, '"') &&
           is_letter(*span_skip(rest, "{" WHITE_SPACE).start);
}

static bool is_file_name(struct span text) {
    const char *dot = span_length(text) < 256 ? memrchr(text.start, '.', span_length(text)) : NULL;
    return dot && is_letter(dot[1]) && span_is_made_of(text, "_-.:/\\~@");
}

/* For a text that no reader could read. Some mistakes spoil all of it, and would only confuse if
 * they were reported as one bad cell, so this rewrites the problem to name them. `form` is an
 * example of a body that needs no quotes, or NULL. */
static void explain_common_mistake(struct reader *reader, struct span text, const char *form) {
    struct problem plain = *reader->problem;
    const char *escape = span_search(text, "\\n");
    struct span unquoted = span_skip(text, "'\"" WHITE_SPACE);
    bool is_http = !reader->settings->on_command_line;
    if (is_http && has_lost_quotes(text)) {
        problem_set(reader->problem, plain.kind,
                    "The JSON has no double quotes. If you typed them, the shell removed them, as "
                    "those of Windows do. This works there: curl.exe %s \"%s\" URL",
                    form ? "-d" : "--data-binary", form ? form : "@file.json");
    } else if (is_http && is_file_name(text)) {
        problem_set(reader->problem, plain.kind,
                    "The body is the name of a file, and not what is in it. Send that with curl "
                    "--data-binary @%s",
                    excerpt(span_skip(text, "@")).text);
    } else if (plain.kind == &problem_invalid_json) {
        return;
    } else if (escape && !has_line_break(span_trim(text, WHITE_SPACE))) {
        reader_fail(
            reader, escape,
            "Found a typed \\n. Put a real line break there, as printf does and echo may not.");
    } else if (is_one_of(*span_skip(text, WHITE_SPACE).start, "'\"") &&
               is_one_of(*unquoted.start, "{[")) {
        problem_set(reader->problem, plain.kind, "%s If this is JSON, drop the quotes around it.",
                    plain.detail);
    }
}

/* The steps */

struct body {
    const struct body_format *format;
    struct buffer *bytes;
    struct span content; /* within those */
    void *out;
};

static bool starts_as_json(struct span text) {
    text = span_skip(text, " \t\r\n");
    return !span_is_empty(text) && is_one_of(*text.start, "{[");
}

/* A quoted cell or row has another quote before the end, or a line break. */
static bool is_one_json_string(struct span text) {
    text = span_skip(text, " \t\r\n");
    if (!span_starts_with(text, "\"")) {
        return false;
    }
    const char *last = span_trim_end(text, " \t\r\n").end - 1;
    const char *at = text.start + 1;
    while (at < last && *at != '"' && !is_line_break(*at)) {
        checkpoint();
        at += *at == '\\' ? 2 : 1;
    }
    return at == last && *at == '"';
}

/* A body that is one JSON string, as generated clients send text, becomes that text. */
static bool unquote(struct reader *reader, struct body *body) {
    if (!is_one_json_string(body->content)) {
        return true;
    }
    struct json_scope scope;
    json_scope_init(&scope, reader->memory);
    const cJSON *string = json_parse(reader, body->content, NULL);
    if (string) {
        buffer_clear(body->bytes);
        buffer_append_text(body->bytes, string->valuestring);
        body->content = buffer_span(body->bytes);
        reader->is_value = true;
    }
    json_scope_finish(&scope);
    return string != NULL;
}

static enum read_result read_raw(struct reader *reader, struct body *body) {
    const struct body_format *format = body->format;
    return format->read_raw ? format->read_raw(reader, body->content, body->out)
                            : READ_UNRECOGNISED;
}

static void tidy_body(const struct reader *reader, struct body *body) {
    struct span all = body->content;
    char *start = body->bytes->data + (all.start - body->bytes->data);
    bool may_be_binary = body->format->find_binary && !starts_as_json(all);
    const char *binary = may_be_binary ? body->format->find_binary(all) : all.end;
    char *end = start + tidy(start, (size_t)(binary - all.start));
    if (end < binary) {
        body->content.end =
            (char *)memmove(end, binary, (size_t)(all.end - binary) + 1) + (all.end - binary);
    }
    /* A plain body that starts otherwise may be a file's path, sent by mistake. */
    char first = *span_skip(body->content, WHITE_SPACE).start;
    if (binary == all.end && (reader->is_value ? first != '{' : is_digit(first))) {
        break_at_slashes(start, span_length(body->content));
    }
}

static enum read_result read_json(struct reader *reader, struct body *body) {
    if (!starts_as_json(body->content)) {
        return READ_UNRECOGNISED;
    }
    struct json_scope scope;
    json_scope_init(&scope, reader->memory);
    struct buffer folded = {.memory = reader->memory};
    reader->folded = &folded;
    /* From here on a fault has a pointer for its place, so this reader's `fault` is dropped. */
    struct reader in_tree = *reader;
    in_tree.is_value = true;
    in_tree.root = json_parse(reader, body->content, body->format->layout);
    enum read_result read_result = READ_UNRECOGNISED;
    if (in_tree.root) {
        buffer_clear(body->bytes);
        read_result =
            body->format->read_json(&in_tree, in_tree.root, body->out) ? READ_DONE : READ_REFUSED;
    }
    reader->folded = NULL;
    buffer_clear(&folded);
    json_scope_finish(&scope);
    return read_result;
}

static enum read_result read_text(struct reader *reader, struct body *body) {
    if (starts_as_json(body->content) || !body->format->read_text) {
        return READ_UNRECOGNISED;
    }
    return read_result_of(reader, body->format->read_text(reader, body->content, body->out));
}

static enum read_result read_flattened(struct reader *reader, struct body *body,
                                       const char *first) {
    struct span text = body->content;
    size_t length = span_length(text);
    char *copy = memory_alloc(reader->memory, 2 * length + 1);
    struct printed_array array;
    enum read_result read_result =
        brackets_flatten(reader, text, first, body->format->line_name, copy, &array);
    if (read_result == READ_DONE) {
        reader->array = &array;
        if (!body->format->read_text(reader, (struct span){copy, copy + length}, body->out)) {
            const char *half = reader->fault > copy + length ? array.prose.start : copy;
            reader->fault = reader->fault ? text.start + (reader->fault - half) : NULL;
            read_result = READ_REFUSED;
        }
        reader->array = NULL;
    }
    memory_free(reader->memory, copy);
    return read_result;
}

static enum read_result read_printed_array(struct reader *reader, struct body *body) {
    struct span text = body->content;
    const char *first = brackets_find(text);
    if (first && brackets_hold_object((struct span){first, text.end})) {
        if (!starts_as_json(text) &&
            span_starts_with(span_skip((struct span){first, text.end}, "[{" WHITE_SPACE), "\"")) {
            reader->fault = span_skip(text, WHITE_SPACE).start;
            problem_set(reader->problem, &problem_invalid_json,
                        "JSON can have no comment or other text before it. Remove \"%s\".",
                        excerpt(span_trim((struct span){text.start, first}, WHITE_SPACE)).text);
        }
        return READ_UNRECOGNISED;
    }
    return first && body->format->read_text ? read_flattened(reader, body, first)
                                            : READ_UNRECOGNISED;
}

/* Why a reader did not recognise the body. */
struct reason {
    struct problem problem;
    struct warnings warnings;
    const char *fault;
};

/* The reader that got further knows better. But a colon belongs to an object, and a text with
 * square or curly brackets after a name was surely meant as an array. */
static bool is_better_reason(const struct reader *reader, const struct reason *earlier,
                             struct span text) {
    if (!reader->problem->kind || !earlier->problem.kind) {
        return reader->problem->kind != NULL;
    }
    bool is_further = reader->fault > earlier->fault;
    return earlier->problem.kind == &problem_invalid_json
               ? is_further && *reader->fault != ':'
               : is_further || *brackets_find(text) != '(';
}

/* Gives one reader a fresh start. If the body is not its own, it leaves no trace. */
static enum read_result try_reader(enum read_result (*read)(struct reader *, struct body *),
                                   struct reader *reader, struct body *body,
                                   struct reason *reason) {
    struct reader own = *reader;
    size_t warnings = reader->warnings->count;
    enum read_result read_result = read(&own, body);
    if (read_result != READ_UNRECOGNISED) {
        *reader = own;
    } else if (own.problem->kind) {
        if (reason && is_better_reason(&own, reason, body->content)) {
            *reason = (struct reason){*own.problem, *own.warnings, own.fault};
        }
        *reader->problem = (struct problem){0};
        reader->warnings->count = warnings;
    }
    return read_result;
}

static bool read_tidied(struct reader *reader, struct body *body) {
    static enum read_result (*const readers[])(struct reader *, struct body *) = {
        read_json, read_text, read_printed_array};
    if (span_is_empty(span_skip(body->content, " \t\r\n"))) {
        return problem_set(
            reader->problem, &problem_empty_body, "The %s is empty. Send a puzzle such as %s.",
            reader->settings->on_command_line ? "input" : "body", body->format->example);
    }
    if (span_starts_with(body->content, "[object ") ||
        span_equals_nocase(body->content, "undefined")) {
        return reader_fail(reader, body->content.start,
                           "\"%s\" is what JavaScript makes of a value that is no string. Check "
                           "that the value is there, await a promise, and call JSON.stringify.",
                           excerpt(body->content).text);
    }
    struct reason reason;
    reason.problem.kind = NULL;
    for (size_t i = 0; i < ARRAY_SIZE(readers); i++) {
        enum read_result read_result = try_reader(readers[i], reader, body, &reason);
        if (read_result != READ_UNRECOGNISED) {
            return read_result == READ_DONE;
        }
    }
    if (reason.problem.kind) {
        *reader->problem = reason.problem;
        *reader->warnings = reason.warnings;
        reader->fault = reason.fault;
    } else {
        problem_set(
            reader->problem, &problem_invalid_json,
            "This route takes JSON, and not a form or other text. Send an object such as %s.",
            body->format->example);
    }
    explain_common_mistake(reader, body->content, body->format->field_example);
    return false;
}

bool body_read(struct reader *reader, struct buffer *bytes, const struct body_format *format,
               void *out) {
    struct body body = {format, bytes, .out = out};
    reader->invalid = format->invalid;
    buffer_reserve(bytes, 0);
    bool ok = decode_body(reader, bytes, &body.content) && unquote(reader, &body);
    if (ok) {
        reader->body_length = span_length(body.content);
        enum read_result read_result = try_reader(read_raw, reader, &body, NULL);
        if (read_result == READ_UNRECOGNISED) {
            tidy_body(reader, &body);
        }
        ok = read_result == READ_UNRECOGNISED ? read_tidied(reader, &body)
                                              : read_result == READ_DONE;
    }
    if (ok) {
        buffer_clear(bytes);
    } else if (reader->fault) {
        /* What is missing at the end belongs just after the last character that shows. */
        const char *last = span_trim_end(body.content, WHITE_SPACE).end;
        problem_locate(reader->problem, body.content, reader->fault < last ? reader->fault : last);
    }
    return ok;
}
