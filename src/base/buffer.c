#include "base/buffer.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

#define LINE_WIDTH ((size_t)79)

static size_t next_capacity(const struct buffer *buffer, size_t needed) {
    if (needed <= buffer->expected) {
        /* Geometric growth keeps the copies few, but a sender gets capacity only in proportion to
         * the bytes that it has really sent. */
        size_t step = min_size(3 * needed, 8 * MIB);
        return needed + 2 * step >= buffer->expected ? buffer->expected : needed + step;
    }
    size_t capacity = buffer->capacity;
    size_t spare = capacity < MIB ? capacity : capacity / 4;
    /* Spare capacity must not be what makes a request too large. */
    return max_size(needed, capacity + min_size(spare, memory_available(buffer->memory) / 16));
}

void buffer_grow(struct buffer *buffer, size_t needed) {
    size_t capacity = next_capacity(buffer, needed);
    buffer->data = memory_grow(buffer->memory, buffer->data, capacity + 1);
    buffer->data[buffer->length] = '\0';
    buffer->capacity = capacity;
}

void buffer_append_count(struct buffer *buffer, size_t count, size_t width) {
    char digits[24];
    size_t length = (size_t)(print_fixed(digits, count, 0) - digits);
    buffer_append_spaces(buffer, width - min_size(width, length));
    buffer_append(buffer, digits, length);
}

void buffer_append_spaces(struct buffer *buffer, size_t count) {
    memset(buffer_reserve(buffer, count), ' ', count);
    buffer_commit(buffer, count);
}

static void append_formatted(struct buffer *buffer, const char *format, va_list arguments) {
    assert(format); /* or UBSan's own test for NULL makes gcc warn of a null format */
    va_list again;
    va_copy(again, arguments);
    size_t spare = buffer->capacity - buffer->length;
    char *end = spare > 0 ? buffer->data + buffer->length : NULL;
    size_t count = (size_t)vsnprintf(end, spare, format, arguments);
    char *room = buffer_reserve(buffer, count);
    if (count >= spare) { /* it was cut short */
        vsnprintf(room, count + 1, format, again);
    }
    buffer_commit(buffer, count);
    va_end(again);
}

void buffer_printf(struct buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_formatted(buffer, format, arguments);
    va_end(arguments);
}

void buffer_paragraph(struct buffer *buffer, const char *indent, const char *format, ...) {
    struct buffer text = {.memory = buffer->memory};
    buffer_reserve(&text, 4 * LINE_WIDTH);
    va_list arguments;
    va_start(arguments, format);
    append_formatted(&text, format, arguments);
    va_end(arguments);
    size_t width = LINE_WIDTH - strlen(indent);
    for (struct span rest = buffer_span(&text); !span_is_empty(rest); rest = span_skip(rest, " ")) {
        const char *end =
            span_length(rest) > width ? memrchr(rest.start, ' ', width + 1) : rest.end;
        end = end ? end : strchrnul(rest.start, ' ');
        buffer_append_text(buffer, indent);
        buffer_append(buffer, rest.start, (size_t)(end - rest.start));
        buffer_append_text(buffer, "\n");
        rest.start = end;
    }
    buffer_clear(&text);
}

void buffer_clear(struct buffer *buffer) {
    memory_free(buffer->memory, buffer->borrowed ? NULL : buffer->data);
    *buffer = (struct buffer){.memory = buffer->memory};
}
