#pragma once

#include "base/buffer.h"
#include "input/reader.h"

static inline bool is_gzip(struct span body) {
    return span_starts_with(body, "\x1f\x8b");
}

/* Replaces a gzipped body with its content. */
bool decode_gzip(struct reader *reader, struct buffer *body);

/* Undoes gzip and UTF-16 by replacing `body`. `content` is then all of it but a byte order mark. */
bool decode_body(struct reader *reader, struct buffer *body, struct span *content);
