#include "http/form.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "input/decode.h"
#include "input/lines.h"

#define MULTIPART "multipart/form-data"
#define URL_ENCODED "application/x-www-form-urlencoded"

#define MAX_NAME_LENGTH 64 /* of the puzzle's field, with each letter escaped */
#define MAX_OPTION_LENGTH 256
#define MAX_OPTIONS 100
#define MAX_BOUNDARY_LENGTH 200 /* the standard says 70 */

struct form {
    struct call *call;
    struct span puzzle; /* within the body */
    bool is_file;
    size_t options;
};

/* A browser sends a box that was left empty too. That says nothing, unless it is a switch, for
 * which the name alone means true as it does in a query. */
static bool is_switch(const struct call *call, struct span name) {
    const struct option_spec *option = option_named(call->operation->options, name);
    return option && option->kind == OPTION_SWITCH;
}

static bool take_field(struct form *form, struct span name, struct span value, bool is_file) {
    struct call *call = form->call;
    if (span_is_empty(value) && (is_file || !is_switch(call, name))) {
        return true;
    }
    if (!is_file && !is_body_field(call, name)) {
        name.end = name.start + min_size(span_length(name), MAX_OPTION_LENGTH);
        value.end = value.start + min_size(span_length(value), MAX_OPTION_LENGTH);
        if (form->options++ < MAX_OPTIONS) {
            call_add_parameter(call, name, value);
        }
        return true;
    }
    if (!span_is_empty(form->puzzle)) {
        return problem_set(&call->problem, &problem_bad_request,
                           "The form holds a second puzzle, in \"%s\". Send one.",
                           excerpt(name).text);
    }
    form->puzzle = value;
    form->is_file = is_file;
    return true;
}

struct span url_decode(char *out, struct span text) {
    const char *start = out;
    for (const char *at = text.start; at < text.end; at++) {
        checkpoint();
        if (*at == '%' && text.end - at > 2 && isxdigit((uint8_t)at[1]) &&
            isxdigit((uint8_t)at[2])) {
            *out++ = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            *out++ = (char)(*at == '+' ? ' ' : *at);
        }
    }
    return (struct span){start, out};
}

static struct span decode_in_place(struct buffer *body, struct span text) {
    return url_decode(body->data + (text.start - body->data), text);
}

/* curl gives every body this type, so it counts only if the body has the puzzle's field. */
static bool is_url_encoded(const struct call *call, struct span body) {
    struct span start = {body.start, body.start + min_size(span_length(body), MAX_NAME_LENGTH)};
    if (!span_is_made_of(span_take_word(&start, "=&"), "_-.%+")) {
        return false;
    }
    while (!span_is_empty(body)) {
        checkpoint();
        struct span pair = span_cut(&body, '&');
        char name[MAX_NAME_LENGTH];
        const char *equals = span_find(pair, '=');
        if (equals && equals - pair.start <= MAX_NAME_LENGTH &&
            is_body_field(call, url_decode(name, (struct span){pair.start, equals}))) {
            return true;
        }
    }
    return false;
}

static bool read_url_encoded(struct form *form, struct span rest) {
    bool ok = true;
    while (ok && !span_is_empty(rest)) {
        checkpoint();
        struct span value = span_cut(&rest, '&');
        struct span name = decode_in_place(&form->call->body, span_cut(&value, '='));
        ok = take_field(form, name, decode_in_place(&form->call->body, value), false);
    }
    return ok;
}

/* Finds a parameter of a header such as: form-data; name=file; filename="a;b". Its `start` is NULL
 * if it is not there. */
static struct span header_parameter(struct span rest, const char *wanted) {
    for (span_cut(&rest, ';'); !span_is_empty(rest); span_cut(&rest, ';')) {
        checkpoint();
        struct span name = span_take_word(&rest, "=; \t");
        rest = span_skip(rest, "= \t");
        bool is_quoted = span_starts_with(rest, "\"");
        struct span value = {rest.start + is_quoted, rest.start + is_quoted};
        while (value.end < rest.end && *value.end != (is_quoted ? '"' : ';')) {
            checkpoint();
            value.end += is_quoted && *value.end == '\\' && rest.end - value.end > 1 ? 2 : 1;
        }
        if (span_equals_nocase(name, wanted)) {
            return is_quoted ? value : span_trim_end(value, " \t");
        }
        rest.start = value.end;
    }
    return (struct span){NULL, NULL};
}

static bool has_type(struct span content_type, const char *type) {
    return span_equals_nocase(span_trim(span_cut(&content_type, ';'), " \t"), type);
}

/* What stands between two parts; the first lacks the line break. Empty if the header names none. */
struct delimiter {
    char text[sizeof "\r\n--" + MAX_BOUNDARY_LENGTH];
};

static struct delimiter delimiter_of(struct span content_type) {
    struct delimiter delimiter = {""};
    struct span boundary = header_parameter(content_type, "boundary");
    if (boundary.start && !span_is_empty(boundary) &&
        span_length(boundary) <= MAX_BOUNDARY_LENGTH) {
        snprintf(delimiter.text, sizeof delimiter.text, "\r\n--%.*s", (int)span_length(boundary),
                 boundary.start);
    }
    return delimiter;
}

/* Takes what stands before the next delimiter, and moves `rest` past both. A longer word that
 * starts like the boundary is content. */
static bool take_part(struct span *rest, const char *delimiter, struct span *part) {
    struct span after = *rest;
    for (const char *at; (at = span_search(after, delimiter));) {
        checkpoint();
        after.start = at + strlen(delimiter);
        if (span_starts_with(after, "--") || span_starts_with(span_skip(after, " \t"), "\r\n")) {
            *part = (struct span){rest->start, at};
            *rest = after;
            return true;
        }
    }
    return false;
}

static bool broken_form(struct form *form) {
    return problem_set(
        &form->call->problem, &problem_bad_request,
        "The form is cut off, or its lines do not end with CRLF, or its Content-Type "
        "does not name its boundary. Leave that header to the program that makes the form.");
}

static bool read_parts(struct form *form, struct span rest, struct span content_type,
                       bool may_nest);

/* Older clients put a field's files into a multipart of their own.
 * NOLINTNEXTLINE(misc-no-recursion) */
static bool read_part(struct form *form, struct span rest, bool may_nest) {
    struct span disposition = span_of("");
    struct span type = span_of("");
    span_cut(&rest, '\n'); /* the end of the delimiter's line */
    for (struct span line; !span_is_empty(line = span_trim_end(span_cut(&rest, '\n'), "\r"));) {
        checkpoint();
        struct span header = span_cut(&line, ':');
        disposition = span_equals_nocase(header, "Content-Disposition") ? line : disposition;
        type = span_equals_nocase(header, "Content-Type") ? line : type;
    }
    if (may_nest && has_type(type, "multipart/mixed")) {
        return read_parts(form, rest, type, false);
    }
    struct span name = header_parameter(disposition, "name");
    bool is_file = header_parameter(disposition, "filename").start ||
                   header_parameter(disposition, "filename*").start;
    return take_field(form, name.start ? name : span_of(""), rest, is_file);
}

/* Text before the first delimiter and after the last means nothing.
 * NOLINTNEXTLINE(misc-no-recursion) */
static bool read_parts(struct form *form, struct span rest, struct span content_type,
                       bool may_nest) {
    struct delimiter delimiter = delimiter_of(content_type);
    struct span part;
    if (*delimiter.text && span_starts_with(rest, delimiter.text + 2)) {
        rest.start += strlen(delimiter.text + 2);
    } else if (!*delimiter.text || !take_part(&rest, delimiter.text, &part)) {
        return broken_form(form);
    }
    bool ok = true;
    while (ok && !span_starts_with(rest, "--")) {
        ok = take_part(&rest, delimiter.text, &part) ? read_part(form, part, may_nest)
                                                     : broken_form(form);
    }
    return ok;
}

static bool is_multipart(struct span body, struct span content_type) {
    struct delimiter delimiter = delimiter_of(content_type);
    return span_starts_with(span_skip(body, "\r\n"), "--") ||
           (*delimiter.text && span_search(body, delimiter.text));
}

/* Leaves the body as it is if that is no form. */
static bool read_form(struct form *form, struct span content_type) {
    struct call *call = form->call;
    struct span body = buffer_span(&call->body);
    bool in_parts = has_type(content_type, MULTIPART);
    if (in_parts ? !is_multipart(body, content_type) : !is_url_encoded(call, body)) {
        return true;
    }
    bool ok = in_parts ? read_parts(form, body, content_type, true)
                       : read_url_encoded(form, span_trim_end(body, "\r\n"));
    if (ok && !span_is_empty(form->puzzle)) {
        memmove(call->body.data, form->puzzle.start, span_length(form->puzzle));
        call->body.length = 0;
        buffer_commit(&call->body, span_length(form->puzzle));
        call->body_is_value = !form->is_file;
        return true;
    }
    if (!call->operation->field) {
        call->problem = (struct problem){0}; /* the reader will say that the route takes JSON */
        return true;
    }
    return ok && problem_set(&call->problem, &problem_empty_body,
                             "The form has no file with anything in it, and no field \"%s\". With "
                             "curl, a file is -F file=@NAME.",
                             call->operation->field);
}

bool form_unpack(struct call *call, struct span content_type) {
    if (!has_type(content_type, MULTIPART) && !has_type(content_type, URL_ENCODED)) {
        return true;
    }
    int64_t started = work_clock();
    struct reader reader = call_reader(call);
    struct form form = {call, .puzzle = span_of("")};
    bool ok = decode_gzip(&reader, &call->body) && read_form(&form, content_type);
    call->timing[PHASE_PARSE] += work_clock() - started;
    return ok;
}
