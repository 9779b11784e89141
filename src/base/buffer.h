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
    size_t expected; /* the final length if it is known: only a hint for its growth */
};

/* The slow path of `buffer_reserve`. */
void buffer_grow(struct buffer *buffer, size_t needed);

/* Makes room for `extra` more bytes and returns where they go. */
static inline char *buffer_reserve(struct buffer *buffer, size_t extra) {
    size_t needed = buffer->length + extra;
    if (!buffer->data || needed > buffer->capacity) {
        buffer_grow(buffer, needed);
    }
    return buffer->data + buffer->length;
}

/* Adds to the length the bytes that were written after `buffer_reserve`. */
static inline void buffer_commit(struct buffer *buffer, size_t count) {
    buffer->length += count;
    buffer->data[buffer->length] = '\0';
}

static inline void buffer_append(struct buffer *buffer, const void *bytes, size_t count) {
    memcpy(buffer_reserve(buffer, count), bytes, count);
    buffer_commit(buffer, count);
}

static inline void buffer_append_text(struct buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_append_spaces(struct buffer *buffer, size_t count);
/* As "%*zu" would write it, at a fraction of the cost. */
void buffer_append_count(struct buffer *buffer, size_t count, size_t width);
PRINTF_LIKE(2) void buffer_printf(struct buffer *buffer, const char *format, ...);

/* Appends a paragraph, with `indent` before each line and the lines broken to fit a terminal. */
PRINTF_LIKE(3)
void buffer_paragraph(struct buffer *buffer, const char *indent, const char *format, ...);

/* Frees the bytes and leaves the buffer empty. */
void buffer_clear(struct buffer *buffer);

static inline struct span buffer_span(const struct buffer *buffer) {
    return buffer->data ? (struct span){buffer->data, buffer->data + buffer->length} : span_of("");
}
