#include "http/reply.h"

#include <stdio.h>
#include <zlib.h>

#include "base/text.h"
#include "http/cors.h"

#define PROBLEM_TYPE "application/problem+json"
#define MAX_WARNINGS_LENGTH 2000 /* proxies commonly allow 4 KiB for all headers */

#define CONTENT_SECURITY_POLICY                                                                    \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "              \
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

static bool add(struct MHD_Response *response, const char *name, const char *value) {
    return MHD_add_response_header(response, name, value) == MHD_YES;
}

/* RFC 9110's name for a status. Older versions of libmicrohttpd have older names for these two. */
static const char *title_of(unsigned status) {
    return status == 413   ? "Content Too Large"
           : status == 422 ? "Unprocessable Content"
                           : MHD_get_reason_phrase_for(status);
}

static struct MHD_Response *create_problem(const struct problem *problem) {
    const struct problem_kind *kind = problem->kind;
    struct json_scope scope;
    json_scope_init(&scope, NULL);
    cJSON *document = cJSON_CreateObject();
    json_add_text(document, "type", "about:blank");
    json_add_text(document, "title", title_of(kind->status));
    json_add_count(document, "status", kind->status);
    json_add_text(document, "code", kind->code);
    json_add_text(document, "detail", problem->detail);
    if (problem->has_pointer) {
        json_add_text(document, "pointer", problem->pointer);
    }
    if (problem->line > 0) {
        json_add_count(document, "line", problem->line);
        json_add_count(document, "column", problem->column);
    }
    char text[4 * sizeof *problem];
    bool printed = cJSON_PrintPreallocated(document, text, sizeof text, false);
    json_scope_finish(&scope);
    if (!printed) {
        return NULL;
    }
    size_t length = strlen(text);
    text[length] = '\n';
    return MHD_create_response_from_buffer(length + 1, text, MHD_RESPMEM_MUST_COPY);
}

static bool add_timing(struct MHD_Response *response, const struct call *call) {
    char value[PHASE_COUNT * 40];
    char *end = value;
    for (size_t phase = 0; phase < PHASE_COUNT; phase++) {
        end = stpcpy(stpcpy(stpcpy(end, phase > 0 ? ", " : ""), phase_names[phase].plain), ";dur=");
        end = print_fixed(end, (uint64_t)call->timing[phase], 6);
    }
    return add(response, "Server-Timing", value);
}

/* A header is ASCII, so the rest is percent-encoded. Warnings that do not fit are left out. */
static bool add_warnings(struct MHD_Response *response, const struct warnings *warnings) {
    char value[MAX_WARNINGS_LENGTH];
    char *end = value;
    const char *full = value + sizeof value - 3 * sizeof warnings->list[0];
    for (size_t i = 0; i < warnings->count && end < full; i++) {
        end = stpcpy(end, i > 0 ? " " : "");
        for (const char *at = warnings->list[i]; *at; at++) {
            bool plain = (uint8_t)*at < 0x7f && *at != '%';
            end += snprintf(end, sizeof "%00", plain ? "%c" : "%%%02X", (uint8_t)*at);
        }
    }
    return add(response, "X-Warnings", value);
}

static struct span body_of(const struct request *request) {
    return request->fixed_body.start ? request->fixed_body : buffer_span(&request->call.reply);
}

/* Whether the reply follows from the URL alone, and so gets an entity tag. */
static bool is_cacheable(const struct request *request) {
    const struct operation *operation = request->call.operation;
    return request->match.asset || (operation && !operation_takes_body(operation));
}

static bool take_checksum(struct call *call, void *context) {
    (void)call;
    struct request *request = context;
    for (struct span rest = body_of(request); !span_is_empty(rest);) {
        checkpoint();
        size_t piece = min_size(span_length(rest), BYTES_BETWEEN_CHECKPOINTS);
        request->checksum = crc32_z(request->checksum, (const Bytef *)rest.start, piece);
        rest.start += piece;
    }
    return true;
}

/* The tag is a checksum of the body. A proxy that compresses puts "W/" before it, which is as
 * good. */
static bool add_entity_tag(struct MHD_Response *response, struct request *request) {
    const struct headers *headers = &request->headers;
    char tag[48];
    snprintf(tag, sizeof tag, "\"%zx-%08lx\"", span_length(body_of(request)), request->checksum);
    for (size_t i = 0; i < headers->if_none_match_count; i++) {
        const char *known = headers->if_none_match[i];
        if (strstr(known, tag) || strcmp(known, "*") == 0) {
            request->status = MHD_HTTP_NOT_MODIFIED;
        }
    }
    return add(response, "ETag", tag);
}

static bool add_asset_headers(struct MHD_Response *response) {
    return add(response, "Content-Security-Policy", CONTENT_SECURITY_POLICY) &&
           add(response, "X-Content-Type-Options", "nosniff") &&
           add(response, "Cache-Control", "no-cache");
}

static bool add_success_headers(struct MHD_Response *response, struct request *request) {
    const struct call *call = &request->call;
    if (request->match.is_options) {
        return add(response, "Allow", route_methods(request->match.route));
    }
    if (request->match.location) {
        request->status = MHD_HTTP_MOVED_PERMANENTLY;
        return add(response, "Location", request->match.location);
    }
    const char *type = request->content_type;
    /* A parameter that was ignored, with a warning, may get a meaning later. */
    bool is_final = call->never_changes && call->warnings.count == 0;
    bool has_type = add(response, "Content-Type", type ? type : formats[call->format].content_type);
    bool has_tag = !is_cacheable(request) || add_entity_tag(response, request);
    bool has_caching =
        !is_final || add(response, "Cache-Control", "public, max-age=31536000, immutable");
    bool has_timing = !call->timed || add_timing(response, call);
    return has_type && has_tag && has_caching && has_timing &&
           (!request->match.asset || add_asset_headers(response));
}

static bool add_problem_headers(struct MHD_Response *response, const struct request *request) {
    unsigned status = request->call.problem.kind->status;
    return add(response, "Content-Type", PROBLEM_TYPE) &&
           (status != MHD_HTTP_METHOD_NOT_ALLOWED ||
            add(response, "Allow", route_methods(request->match.route))) &&
           (status != MHD_HTTP_UNSUPPORTED_MEDIA_TYPE ||
            add(response, "Accept-Encoding", "gzip")) &&
           (status != MHD_HTTP_SERVICE_UNAVAILABLE || add(response, "Retry-After", "1"));
}

static bool add_shared_headers(struct MHD_Response *response, const struct request *request) {
    const struct service *service = request->service;
    const struct warnings *warnings = &request->call.warnings;
    static const char *const varies[2][2] = {{NULL, "Origin"}, {"Accept", "Origin, Accept"}};
    const struct operation *operation = request->call.operation;
    bool negotiated = operation && operation->negotiates && !request->match.is_options &&
                      !request_is_refused(request);
    /* The metrics are the operator's, and no page has any business with them. */
    const char *origins =
        request->match.route->answer == ANSWER_METRICS ? "none" : service->settings->cors_origin;
    const char *vary = varies[negotiated][cors_varies(origins)];
    return add(response, "X-Request-Id", request->id) && (!vary || add(response, "Vary", vary)) &&
           (warnings->count == 0 || add_warnings(response, warnings)) &&
           cors_add_headers(response, origins, request->headers.origin,
                            request->match.is_options ? route_methods(request->match.route) : NULL);
}

static void fail_for_memory(struct request *request) {
    if (request->response) {
        MHD_destroy_response(request->response);
    }
    request->response = NULL;
    request->status = problem_internal.status;
    request->call.problem.kind = &problem_internal;
}

void reply_build(struct request *request) {
    struct call *call = &request->call;
    struct MHD_Response *response;
    bool ok;
    if (!request_is_refused(request) && is_cacheable(request)) {
        call_try(call, take_checksum, request);
    }
    request->status = request_is_refused(request) ? call->problem.kind->status
                      : request->match.is_options ? MHD_HTTP_NO_CONTENT
                                                  : MHD_HTTP_OK;
    if (request_is_refused(request)) {
        call_finish(call);
        response = create_problem(&call->problem);
        ok = response && add_problem_headers(response, request);
    } else {
        /* The body stays in the call's memory, and on the budget, until the request ends. */
        struct span body = body_of(request);
        response = MHD_create_response_from_buffer(span_length(body), (void *)body.start,
                                                   MHD_RESPMEM_PERSISTENT);
        ok = response && add_success_headers(response, request);
    }
    request->response = response;
    if (!ok || !add_shared_headers(response, request)) {
        fail_for_memory(request);
    }
}

struct MHD_Response *reply_complete(struct request *request) {
    struct service *service = request->service;
    if (request->status == 0) {
        reply_build(request);
    }
    /* Closing sends the client to another replica, or to the back of the line. */
    if (request->response && (service->unready || service->at_connection_limit) &&
        !add(request->response, "Connection", "close")) {
        fail_for_memory(request);
    }
    return request->response ? request->response : service->fallback_response;
}

struct MHD_Response *reply_create_fallback(void) {
    struct problem problem;
    problem_from_unwind(&problem, UNWIND_NO_MEMORY, NULL);
    struct MHD_Response *response = create_problem(&problem);
    if (response && !(add(response, "Content-Type", PROBLEM_TYPE) &&
                      add(response, "X-Request-Id", "unavailable"))) {
        MHD_destroy_response(response);
        return NULL;
    }
    return response;
}
