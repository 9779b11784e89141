#include "input/typed.h"

#include "input/json_parse.h"
#include "input/lines.h"

bool typed_complete(struct buffer *body) {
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
    text = span_skip(text, " \t\r\n");
    if (!span_starts_with(text, "\"")) {
        return false;
    }
    const char *last = span_trim_end(text, " \t\r\n").end - 1;
    const char *at = text.start + 1;
    while (at < last && *at != '"' && !is_line_break(*at) && !should_stop()) {
        at += *at == '\\' ? 2 : 1;
    }
    return at == last && *at == '"';
}

bool typed_unquote(struct reader *reader, struct buffer *body, struct span *content) {
    if (!is_one_json_string(*content)) {
        return true;
    }
    struct json_scope scope;
    json_scope_init(&scope, reader->memory);
    const cJSON *string =
        json_parse(reader, body->data + (content->start - body->data), span_length(*content), NULL);
    bool ok = string != NULL;
    if (ok) {
        buffer_clear(body);
        ok = buffer_append_text(body, string->valuestring) && typed_complete(body);
        *content = buffer_span(body);
    }
    json_scope_finish(&scope);
    return ok;
}
