#include "http/cors.h"

#include <microhttpd.h>

#include "base/span.h"
#include "base/util.h"

/* Browsers never send the slash or the scheme's own port, but people type them. */
static struct span next_origin(struct span *list) {
    struct span origin = span_trim_end(span_skip(span_cut(list, ','), " "), " /");
    const char *colon = memrchr(origin.start, ':', span_length(origin));
    const char *own_port = span_starts_with(origin, "https:") ? ":443" : ":80";
    if (colon && span_equals_nocase((struct span){colon, origin.end}, own_port)) {
        origin.end = colon;
    }
    return origin;
}

static bool is_origin(struct span origin) {
    struct span scheme = span_cut(&origin, ':');
    return !span_is_empty(scheme) && span_starts_with(origin, "//") &&
           span_is_made_of((struct span){origin.start + 2, origin.end}, "-_.:[]");
}

bool cors_setting_is_valid(const char *setting) {
    if (strcmp(setting, "*") == 0 || strcmp(setting, "none") == 0) {
        return true;
    }
    struct span list = span_of(setting);
    do {
        if (!is_origin(next_origin(&list))) {
            return false;
        }
    } while (!span_is_empty(list));
    return true;
}

static bool is_listed(const char *setting, const char *origin) {
    for (struct span list = span_of(setting); origin && !span_is_empty(list);) {
        if (span_equals_nocase(next_origin(&list), origin)) {
            return true;
        }
    }
    return false;
}

bool cors_varies(const char *setting) {
    return strcmp(setting, "*") != 0 && strcmp(setting, "none") != 0;
}

bool cors_add_headers(struct MHD_Response *response, const char *setting, const char *origin,
                      const char *preflight_methods) {
    bool anyone = strcmp(setting, "*") == 0;
    const char *allowed = anyone                                               ? "*"
                          : cors_varies(setting) && is_listed(setting, origin) ? origin
                                                                               : NULL;
    bool preflight = allowed && preflight_methods;
    const char *const headers[][2] = {
        {"Access-Control-Allow-Origin", allowed},
        {"Timing-Allow-Origin", allowed},
        {"Access-Control-Expose-Headers",
         allowed ? "Server-Timing, X-Request-Id, X-Warnings, Retry-After, ETag" : NULL},
        {"Access-Control-Allow-Methods", preflight ? preflight_methods : NULL},
        {"Access-Control-Allow-Headers",
         preflight ? "Accept, Authorization, Content-Encoding, Content-Type, X-Request-Id, *"
                   : NULL},
        {"Access-Control-Max-Age", preflight ? "7200" : NULL},
    };
    for (size_t i = 0; i < ARRAY_SIZE(headers); i++) {
        if (headers[i][1] &&
            MHD_add_response_header(response, headers[i][0], headers[i][1]) != MHD_YES) {
            return false;
        }
    }
    return true;
}
