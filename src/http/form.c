#include "http/form.h"

#include <stdio.h>

#include "http/upload.h"
#include "input/lines.h"
#include "input/typed.h"

#define PIECE (16 * KIB)
#define LONGEST_OPTION 256
#define MOST_OPTIONS 100

static void add_parameter(struct request *request, struct span name, struct span value) {
    struct parameter parameter = {request_keep(request, name), request_keep(request, value)};
    buffer_append(&request->parameters, &parameter, sizeof parameter);
    request->call.parameters = (const void *)request->parameters.data;
    request->call.parameter_count = request->parameters.length / sizeof parameter;
}

static bool is_field(const struct request *request, struct span name) {
    return request->call.operation->field && span_is(name, request->call.operation->field);
}

static enum MHD_Result take_parameter(void *context, enum MHD_ValueKind kind, const char *key,
                                      size_t key_size, const char *text, size_t text_size) {
    (void)kind;
    struct request *request = context;
    struct call *call = &request->call;
    struct span name = {key, key + key_size};
    struct span value = text ? (struct span){text, text + text_size} : span_of("");
    if (request->to.is_post || !is_field(request, name)) {
        if (key_size > 0 || text_size > 0) { /* unlike the gap in "?a=1&&b=2" */
            add_parameter(request, name, value);
        }
    } else if (call->body.data) {
        problem_set(&call->problem, &problem_bad_request,
                    "The query parameter %s comes twice. Keep one.", call->operation->field);
    } else if (upload_check_length(request, text_size) &&
               buffer_append(&call->body, value.start, text_size)) {
        typed_complete(&call->body);
    }
    return MHD_YES;
}

bool form_read_address(struct request *request) {
    struct call *call = &request->call;
    const struct operation *operation = call->operation;
    request->parameters.memory = &request->kept;
    MHD_get_connection_values_n(request->connection->library, MHD_GET_ARGUMENT_KIND, take_parameter,
                                request);
    if (request->kept.failure != MEMORY_OK || call->memory.failure != MEMORY_OK) {
        return problem_from_memory(&call->problem,
                                   request->kept.failure ? &request->kept : &call->memory);
    }
    if (!request->to.is_post && operation->field && call->body.length == 0 &&
        !request_is_refused(request)) {
        problem_set(&call->problem, &problem_empty_body,
                    "There is no puzzle. Try %s?%s=%s, or send one with POST.", request->path.text,
                    operation->field, operation->field_example);
    }
    return !request_is_refused(request);
}

/* curl -d and many clients call anything a form, so the bytes have to look like one too. */
bool form_is_likely(const struct request *request) {
    struct span start = buffer_span(&request->call.body);
    start.end = start.start + min_size(span_length(start), 64);
    if (request->headers.form == FORM_MULTIPART) {
        return span_starts_with(span_skip(start, "\r\n"), "--");
    }
    return request->headers.form == FORM_URL_ENCODED && span_find(start, '=') &&
           span_is_made_of(span_cut(&start, '='), "_-.%+");
}

/* A form has no raw line break, and a text whose first line has a "=" does. */
static bool is_form(const struct request *request) {
    struct span body = buffer_span(&request->call.body);
    if (request->headers.form == FORM_MULTIPART || has_line_break(body)) {
        return request->headers.form == FORM_MULTIPART;
    }
    for (struct span rest = body; !span_is_empty(rest) && !should_stop();) {
        struct span pair = span_cut(&rest, '&');
        if (is_field(request, span_cut(&pair, '='))) {
            return true;
        }
    }
    return false;
}

struct unpacking {
    struct request *request;
    struct buffer puzzle;
    bool is_file;
    size_t options;
    struct excerpt option_name; /* of the field that `option` gathers */
    char option[LONGEST_OPTION];
    size_t option_length;
};

static void end_option(struct unpacking *form) {
    if (form->option_length > 0 && form->options++ < MOST_OPTIONS) {
        add_parameter(form->request, span_of(form->option_name.text),
                      (struct span){form->option, form->option + form->option_length});
    }
    form->option_length = 0;
}

/* A browser sends a file input or a box that was left empty too, as a field of no bytes. */
static enum MHD_Result take_piece(void *context, enum MHD_ValueKind kind, const char *key,
                                  const char *file_name, const char *type, const char *encoding,
                                  const char *bytes, uint64_t offset, size_t count) {
    (void)kind;
    (void)type;
    (void)encoding;
    struct unpacking *form = context;
    struct span name = span_of(key ? key : "");
    if (count == 0) {
        return MHD_YES;
    }
    if (offset == 0) {
        end_option(form);
    }
    if (!file_name && !is_field(form->request, name)) {
        size_t fitting = min_size(count, LONGEST_OPTION - form->option_length);
        memcpy(form->option + form->option_length, bytes, fitting);
        form->option_length += fitting;
        form->option_name = excerpt(name);
        return MHD_YES;
    }
    if (offset == 0 && form->puzzle.length > 0) {
        problem_set(&form->request->call.problem, &problem_bad_request,
                    "The form holds a second puzzle, in \"%s\". Send one.", excerpt(name).text);
        return MHD_NO;
    }
    form->is_file = file_name != NULL;
    return buffer_append(&form->puzzle, bytes, count) ? MHD_YES : MHD_NO;
}

static bool unpack(struct unpacking *form) {
    struct call *call = &form->request->call;
    struct MHD_PostProcessor *reader =
        MHD_create_post_processor(form->request->connection->library, PIECE, take_piece, form);
    bool ok = reader != NULL;
    for (size_t done = 0; ok && done < call->body.length && !should_stop(); done += PIECE) {
        ok = MHD_post_process(reader, call->body.data + done,
                              min_size(PIECE, call->body.length - done)) == MHD_YES;
    }
    ok = MHD_destroy_post_processor(reader) == MHD_YES && ok;
    end_option(form);
    if (request_is_refused(form->request) || call->memory.failure != MEMORY_OK) {
        return false;
    }
    return ok || problem_set(&call->problem, &problem_bad_request,
                             "The form is cut off, or its Content-Type does not name its boundary. "
                             "Leave that header to the program that makes the form.");
}

bool form_read_body(struct request *request) {
    struct call *call = &request->call;
    if (!is_form(request)) {
        return true;
    }
    int64_t started = work_clock();
    struct unpacking form = {request,
                             .puzzle = {.memory = &call->memory, .expected = call->body.length}};
    if (!unpack(&form)) {
        return false;
    }
    buffer_clear(&call->body);
    call->body = form.puzzle;
    if (request->kept.failure != MEMORY_OK) {
        return problem_from_memory(&call->problem, &request->kept);
    }
    if (call->body.length == 0) {
        char field[64] = "";
        if (call->operation->field) {
            snprintf(field, sizeof field, ", and no field \"%s\"", call->operation->field);
        }
        return problem_set(&call->problem, &problem_empty_body,
                           "The form has no file with anything in it%s.", field);
    }
    call->timing[PHASE_PARSE] += work_clock() - started;
    return form.is_file || typed_complete(&call->body);
}
