#include "input/body.h"

#include "input/decode.h"
#include "input/lines.h"

static bool read_json(struct reader *reader, struct buffer *body, struct span content,
                      const struct body_format *format, void *out) {
    struct json_scope scope;
    json_scope_init(&scope, reader->memory);
    char *text = body->data + (content.start - body->data);
    json_fold_function *fold = reader->settings->never_fold ? NULL : format->fold;
    reader->root = json_parse(reader, text, span_length(content), fold);
    buffer_clear(body);
    bool ok = reader->root && format->read_json(reader, reader->root, out);
    reader->root = NULL;
    json_scope_finish(&scope);
    return ok;
}

static bool read_text(struct reader *reader, struct span content, const struct body_format *format,
                      void *out) {
    if (!format->read_text) {
        return problem_set(reader->problem, &problem_invalid_json,
                           "The body is not JSON. Send an object such as %s.", format->example);
    }
    bool ok = format->read_text(reader, content, out);
    if (!ok && reader->fault && reader->problem->kind != NULL) {
        struct span unquoted = span_skip(content, "'\"");
        if (!span_is_empty(unquoted) && is_one_of(*unquoted.start, "{[")) {
            struct problem plain = *reader->problem;
            problem_set(reader->problem, plain.kind,
                        "%s If this is JSON, drop the quotes around it.", plain.detail);
        }
        problem_locate(reader->problem, content, reader->fault);
    }
    return ok;
}

bool body_complete_typed(struct buffer *body) {
    struct span text = span_trim(buffer_span(body), WHITE_SPACE);
    if (span_is_empty(text) || *text.start == '{' || has_line_break(text)) {
        return true;
    }
    for (char *slash = body->data; (slash = memchr(slash, '/', (size_t)(text.end - slash)));) {
        *slash = '\n';
    }
    return buffer_append(body, "\n", 1);
}

/* A quoted cell or row has another quote before the end, or a line break. */
static bool is_one_json_string(struct span text) {
    text = span_trim(text, " \t\r\n");
    if (!span_starts_with(text, "\"")) {
        return false;
    }
    const char *at = text.start + 1;
    while (at < text.end - 1 && *at != '"' && !is_line_break(*at) && !should_stop()) {
        at += *at == '\\' ? 2 : 1;
    }
    return at == text.end - 1 && *at == '"';
}

/* Typed clients send text so. The body becomes the string's text. */
static bool unquote(struct reader *reader, struct buffer *body, struct span *content) {
    struct json_scope scope;
    json_scope_init(&scope, reader->memory);
    const cJSON *string =
        json_parse(reader, body->data + (content->start - body->data), span_length(*content), NULL);
    if (string) {
        buffer_clear(body);
    }
    bool ok = string && buffer_append_text(body, string->valuestring) && body_complete_typed(body);
    json_scope_finish(&scope);
    *content = buffer_span(body);
    return ok;
}

bool body_read(struct reader *reader, struct buffer *body, const struct body_format *format,
               void *out) {
    struct span content;
    if (!decode_body(reader, body, &content) ||
        (is_one_json_string(content) && !unquote(reader, body, &content))) {
        return false;
    }
    struct span visible = span_skip(content, " \t\r\n");
    if (span_is_empty(visible)) {
        return problem_set(reader->problem, &problem_empty_body,
                           "The body is empty. Send a puzzle such as %s.", format->example);
    }
    reader->invalid = format->invalid;
    reader->body_length = span_length(content);
    if (*visible.start == '{' || *visible.start == '[') {
        return read_json(reader, body, content, format, out);
    }
    bool ok = read_text(reader, content, format, out);
    if (ok) {
        buffer_clear(body);
    }
    return ok;
}
