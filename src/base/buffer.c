#include "base/buffer.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

#define LINE_WIDTH 79

static size_t next_capacity(const struct buffer *buffer, size_t needed) {
    if (needed <= buffer->expected) {
        /* Few steps mean few copies, yet a sender pays in real bytes for what it has reserved. */
        size_t step = min_size(3 * needed, 8 * MIB);
        return needed + 2 * step >= buffer->expected ? buffer->expected : needed + step;
    }
    size_t capacity = buffer->capacity;
    size_t spare = capacity < MIB ? capacity : capacity / 4;
    /* Spare room must not be what makes a request too large. */
    return max_size(needed, capacity + min_size(spare, memory_room(buffer->memory) / 16));
}

char *buffer_reserve(struct buffer *buffer, size_t extra) {
    size_t needed = buffer->length + extra;
    if (!buffer->data || needed > buffer->capacity) {
        size_t capacity = next_capacity(buffer, needed);
        char *data = memory_grow(buffer->memory, buffer->data, capacity + 1);
        if (!data) {
            return NULL;
        }
        data[buffer->length] = '\0';
        buffer->data = data;
        buffer->capacity = capacity;
    }
    return buffer->data + buffer->length;
}

void buffer_commit(struct buffer *buffer, size_t count) {
    buffer->length += count;
    buffer->data[buffer->length] = '\0';
}

bool buffer_append(struct buffer *buffer, const void *bytes, size_t count) {
    char *room = buffer_reserve(buffer, count);
    if (!room) {
        return false;
    }
    memcpy(room, bytes, count);
    buffer_commit(buffer, count);
    return true;
}

bool buffer_append_text(struct buffer *buffer, const char *text) {
    return buffer_append(buffer, text, strlen(text));
}

static bool append_formatted(struct buffer *buffer, const char *format, va_list arguments) {
    assert(format); /* or UBSan's own test for NULL makes gcc warn of a null format */
    va_list again;
    va_copy(again, arguments);
    size_t count = (size_t)vsnprintf(NULL, 0, format, arguments);
    char *room = buffer_reserve(buffer, count);
    if (room) {
        vsnprintf(room, count + 1, format, again);
        buffer_commit(buffer, count);
    }
    va_end(again);
    return room != NULL;
}

bool buffer_printf(struct buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool ok = append_formatted(buffer, format, arguments);
    va_end(arguments);
    return ok;
}

bool buffer_paragraph(struct buffer *buffer, const char *indent, const char *format, ...) {
    struct buffer text = {.memory = buffer->memory};
    va_list arguments;
    va_start(arguments, format);
    append_formatted(&text, format, arguments);
    va_end(arguments);
    size_t width = LINE_WIDTH - strlen(indent);
    for (struct span rest = buffer_span(&text); !span_is_empty(rest); rest = span_skip(rest, " ")) {
        const char *end =
            span_length(rest) > width ? memrchr(rest.start, ' ', width + 1) : rest.end;
        end = end ? end : strchrnul(rest.start, ' ');
        buffer_printf(buffer, "%s%.*s\n", indent, (int)(end - rest.start), rest.start);
        rest.start = end;
    }
    buffer_clear(&text);
    return buffer->memory->failure == MEMORY_OK;
}

void buffer_clear(struct buffer *buffer) {
    memory_free(buffer->memory, buffer->borrowed ? NULL : buffer->data);
    *buffer = (struct buffer){.memory = buffer->memory};
}
