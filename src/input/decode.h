#pragma once

#include "base/buffer.h"
#include "input/reader.h"

/* How long the body says that it is once decoded. gzip may turn out longer. */
size_t decoded_length(struct span body);

/* Undoes gzip and UTF-16 by replacing `body`. `content` is then all of it but a byte order mark. */
bool decode_body(struct reader *reader, struct buffer *body, struct span *content);
