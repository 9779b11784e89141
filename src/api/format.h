/* The formats that a reply can have. A new one is a name here, a row in format.c, and a printer in
 * each operation that offers it. */
#pragma once

enum format {
    FORMAT_JSON, /* first, as the default and the winner of ties */
    FORMAT_TEXT,
    FORMAT_EXPLAIN,
    FORMAT_SVG,
    FORMAT_COUNT,
};

/* A set of formats is these, joined by |. */
#define OFFERS(format) (1U << (format))

struct format_names {
    const char *name;         /* the value of the query parameter */
    const char *content_type; /* of the reply */
    const char *accepted_as;  /* what an Accept header calls it; NULL if only `name` chooses it */
};

extern const struct format_names formats[FORMAT_COUNT];
