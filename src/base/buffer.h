/* A growing run of bytes, capped by the budget of the memory it lives in. */
#pragma once

#include "base/memory.h"
#include "base/span.h"
#include "base/util.h"

/* Starts zeroed but for `memory`. Once allocated, `data` has a NUL after its `length` bytes. */
struct buffer {
    struct memory *memory;
    char *data;
    size_t length, capacity;
    bool borrowed;   /* `data` is someone else's: it may be changed and cleared, but not grown */
    size_t expected; /* the final length if it is known: a hint that is never allocated unseen */
};

/* Makes room for `extra` more bytes and returns where they go, or NULL. */
char *buffer_reserve(struct buffer *buffer, size_t extra);
/* Counts in bytes that were written to reserved room. */
void buffer_commit(struct buffer *buffer, size_t count);

/* A failure also shows in `memory->failure`, so a series of these needs only one check. */
bool buffer_append(struct buffer *buffer, const void *bytes, size_t count);
bool buffer_append_text(struct buffer *buffer, const char *text);
PRINTF_LIKE(2) bool buffer_printf(struct buffer *buffer, const char *format, ...);

/* Appends a paragraph, with `indent` before each line and the lines broken to fit a terminal. */
PRINTF_LIKE(3)
bool buffer_paragraph(struct buffer *buffer, const char *indent, const char *format, ...);

/* Frees the bytes and leaves the buffer empty. */
void buffer_clear(struct buffer *buffer);

static inline struct span buffer_span(const struct buffer *buffer) {
    return buffer->data ? (struct span){buffer->data, buffer->data + buffer->length} : span_of("");
}
