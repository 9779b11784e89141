#include "http/headers.h"

#include <strings.h>

/* Accept
 *
 * Which reply format Accept headers rank highest. */

static unsigned read_quality(struct span parameters) {
    while (!span_is_empty(parameters)) {
        struct span value = span_trim(span_cut(&parameters, ';'), " \t");
        if (!span_equals_nocase(span_cut(&value, '='), "q")) {
            continue;
        }
        unsigned quality = span_equals_nocase(span_cut(&value, '.'), "1") ? 1000 : 0;
        for (unsigned unit = 100; !span_is_empty(value) && is_digit(*value.start); unit /= 10) {
            quality += unit * (unsigned)(*value.start++ - '0');
        }
        return quality;
    }
    return 1000;
}

/* 3 for the type itself, 2 for its family's wildcard, 1 for any type, and 0 for another. */
static unsigned specificity_for(struct span range, const char *type) {
    if (span_equals_nocase(range, type)) {
        return 3;
    }
    size_t family = strcspn(type, "/") + 1;
    bool is_family = span_length(range) == family + 1 && range.end[-1] == '*' &&
                     strncasecmp(range.start, type, family) == 0;
    return is_family ? 2 : span_equals_nocase(range, "*/*");
}

static void apply(struct rank *rank, struct span range, unsigned quality, const char *type) {
    unsigned specificity = type ? specificity_for(range, type) : 0;
    if (specificity > rank->specificity) {
        *rank = (struct rank){specificity, quality};
    }
}

void accept_add(struct accept *accept, struct span header) {
    while (!span_is_empty(header)) {
        struct span item = span_cut(&header, ',');
        struct span range = span_trim(span_cut(&item, ';'), " \t");
        unsigned quality = read_quality(item);
        for (enum format format = 0; format < FORMAT_COUNT; format++) {
            apply(&accept->ranks[format], range, quality, formats[format].accepted_as);
        }
    }
}

enum format accept_choose(const struct accept *accept, unsigned offered) {
    enum format best = FORMAT_JSON;
    for (enum format format = 0; format < FORMAT_COUNT; format++) {
        if (offered & OFFERS(format) &&
            accept->ranks[format].quality > accept->ranks[best].quality) {
            best = format;
        }
    }
    return best;
}

/* All headers */

struct scan {
    struct headers *headers;
    size_t lengths, codings;
    const char *fault;
};

static void read_framing(struct scan *scan, struct span name, struct span value) {
    if (!span_is_made_of(name, "-_!#$%&'*+.^`|~")) {
        scan->fault = "A header's name holds a space or another character that it may not";
    } else if (span_equals_nocase(name, "Content-Length")) {
        uint64_t length = 0;
        scan->lengths++;
        if (!span_to_number(value, &length) || length == UINT64_MAX) {
            scan->fault = "Content-Length is not a number of bytes";
        }
        scan->headers->content_length = length;
    } else if (span_equals_nocase(name, "Transfer-Encoding")) {
        scan->codings++;
        if (!span_equals_nocase(value, "chunked")) {
            scan->fault = "Transfer-Encoding can only be \"chunked\"";
        }
    }
}

static enum MHD_Result read_header(void *context, enum MHD_ValueKind kind, const char *key,
                                   size_t key_size, const char *text, size_t text_size) {
    (void)kind;
    struct scan *scan = context;
    struct headers *headers = scan->headers;
    struct span name = {key, key + key_size};
    struct span untrimmed = text ? (struct span){text, text + text_size} : span_of("");
    struct span value = span_trim(untrimmed, " \t");
    /* libmicrohttpd keeps the trailing spaces of framing headers, so they count here too. */
    read_framing(scan, name, untrimmed);
    if (span_equals_nocase(name, "Accept")) {
        accept_add(&headers->accept, value);
    } else if (span_equals_nocase(name, "Content-Type")) {
        headers->content_type = text;
    } else if (span_equals_nocase(name, "If-None-Match")) {
        if (text && headers->if_none_match_count < ARRAY_SIZE(headers->if_none_match)) {
            headers->if_none_match[headers->if_none_match_count++] = text;
        }
    } else if (span_equals_nocase(name, "Content-Encoding")) {
        bool is_gzip = span_is_among(value, "gzip|x-gzip", NULL);
        bool known = is_gzip || span_is_empty(value) || span_equals_nocase(value, "identity");
        headers->declares_gzip |= is_gzip;
        headers->unsupported_encoding = known ? headers->unsupported_encoding : text;
    } else if (span_equals_nocase(name, "Expect")) {
        headers->expects_continue = span_equals_nocase(value, "100-continue");
    } else if (span_equals_nocase(name, "Origin")) {
        headers->origin = text;
    } else if (span_equals_nocase(name, "Access-Control-Request-Method")) {
        headers->asks_preflight = true;
    } else if (span_equals_nocase(name, "X-Request-Id")) {
        bool plain = text_size <= MAX_REQUEST_ID_LENGTH && span_is_made_of(untrimmed, "-_.:=+/@");
        headers->request_id = plain ? text : NULL;
    }
    return MHD_YES;
}

bool headers_read(struct headers *headers, struct MHD_Connection *connection, const char *version,
                  struct problem *problem) {
    *headers = (struct headers){0};
    struct scan scan = {.headers = headers};
    MHD_get_connection_values_n(connection, MHD_HEADER_KIND, read_header, &scan);
    if (scan.lengths + scan.codings > 1) {
        scan.fault = "There is more than one Content-Length or Transfer-Encoding header";
    } else if (scan.codings > 0 && strcmp(version, MHD_HTTP_VERSION_1_0) == 0) {
        scan.fault = "HTTP/1.0 has no Transfer-Encoding";
    }
    return !scan.fault || problem_set(problem, &problem_bad_request,
                                      "%s, so it is unclear where the body ends.", scan.fault);
}
