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

/* For `buffer_reserve`. */
bool buffer_grow(struct buffer *buffer, size_t needed);

/* Makes room for `extra` more bytes and returns where they go, or NULL. */
static inline char *buffer_reserve(struct buffer *buffer, size_t extra) {
    size_t needed = buffer->length + extra;
    bool fits = (buffer->data && needed <= buffer->capacity) || buffer_grow(buffer, needed);
    return fits ? buffer->data + buffer->length : NULL;
}

/* Counts in bytes that were written to reserved room. */
static inline void buffer_commit(struct buffer *buffer, size_t count) {
    buffer->length += count;
    buffer->data[buffer->length] = '\0';
}

/* A failure also shows in `memory->failure`, so a series of these needs only one check. */
static inline bool buffer_append(struct buffer *buffer, const void *bytes, size_t count) {
    char *room = buffer_reserve(buffer, count);
    if (room) {
        memcpy(room, bytes, count);
        buffer_commit(buffer, count);
    }
    return room != NULL;
}

static inline bool buffer_append_text(struct buffer *buffer, const char *text) {
    return buffer_append(buffer, text, strlen(text));
}

bool buffer_append_spaces(struct buffer *buffer, size_t count);
/* As "%*zu" would write it, at a fraction of the cost. */
bool buffer_append_count(struct buffer *buffer, size_t count, size_t width);
PRINTF_LIKE(2) bool buffer_printf(struct buffer *buffer, const char *format, ...);

/* Appends a paragraph, with `indent` before each line and the lines broken to fit a terminal. */
PRINTF_LIKE(3)
bool buffer_paragraph(struct buffer *buffer, const char *indent, const char *format, ...);

/* Frees the bytes and leaves the buffer empty. */
void buffer_clear(struct buffer *buffer);

static inline struct span buffer_span(const struct buffer *buffer) {
    return buffer->data ? (struct span){buffer->data, buffer->data + buffer->length} : span_of("");
}
