#include "input/field.h"

#include "input/json_parse.h"
#include "input/lines.h"
#include "input/tidy.h"

void field_to_body(struct buffer *body) {
    struct span text = span_trim(buffer_span(body), WHITE_SPACE);
    if (!span_is_empty(text) && *text.start != '{' && break_at_slashes(body->data, body->length)) {
        buffer_append(body, "\n", 1);
    }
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

bool field_unquote(struct reader *reader, struct buffer *body, struct span *content) {
    if (!is_one_json_string(*content)) {
        return true;
    }
    struct json_scope scope;
    json_scope_init(&scope, reader->memory);
    const cJSON *string = json_parse(reader, *content, NULL);
    if (string) {
        buffer_clear(body);
        buffer_append_text(body, string->valuestring);
        field_to_body(body);
        *content = buffer_span(body);
    }
    json_scope_finish(&scope);
    return string != NULL;
}
