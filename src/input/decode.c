#include "input/decode.h"

#define ZLIB_CONST
#include <unistr.h>
#include <zlib.h>

#define GZIP_WINDOW (16 + MAX_WBITS)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define INFLATE_STEP (32 * KIB)
#define UTF16_STEP ((size_t)2048) /* units; each makes three bytes of UTF-8 at most */

#define BEST_COMPRESSION 1032 /* that deflate can reach */

/* Of the last member only, so the whole may be longer. In a broken file it means nothing. */
static size_t announced_length(struct span gzip) {
    size_t length = span_length(gzip);
    return length < 8 ? 0 : min_size(load_le64(gzip.end - 8) >> 32, BEST_COMPRESSION * length);
}

static void *zlib_alloc(void *memory, unsigned count, unsigned size) {
    return memory_alloc(memory, (size_t)count * size);
}

static void zlib_free(void *memory, void *data) {
    memory_free(memory, data);
}

static bool broken_gzip(struct reader *reader, const char *cause) {
    return problem_set(reader->problem, &problem_bad_request,
                       "The input starts as gzip, but is broken: %s.", cause);
}

/* `status` is what `inflate` said of a step that was not the last. */
static bool prepare_next_step(struct reader *reader, z_stream *stream, int status,
                              struct span unread) {
    switch (status) {
    case Z_OK:
        return true;
    case Z_STREAM_END:
        if (!is_gzip(unread)) {
            return broken_gzip(reader, "other data follows it");
        }
        inflateReset(stream); /* concatenated files are one gzip file */
        return true;
    default:
        return broken_gzip(reader, stream->msg ? stream->msg : "it is cut off");
    }
}

/* A body that says that it can never fit is not kept, so it waits for nobody. It is only counted,
 * to tell whether it is too large or just broken. */
static bool inflate_members(struct reader *reader, z_stream *stream, struct span in,
                            struct buffer *out) {
    struct memory *memory = reader->memory;
    size_t limit = reader->settings->max_body;
    size_t room = memory_available(memory);
    bool is_kept = out->expected <= min_size(room, limit + 1);
    if (is_kept) {
        /* The quarter is for what is read from it, while it is still held. */
        memory_size_hint(memory, out->expected + min_size(out->expected, room - out->expected) / 4);
    }
    for (size_t length = 0;;) {
        checkpoint();
        /* Room for one byte more than was announced, or allowed, shows whether it is there. */
        size_t end = is_kept && length < out->expected ? out->expected : limit + 1;
        size_t step = min_size(INFLATE_STEP, end - length);
        stream->next_out = (Bytef *)buffer_reserve(out, step);
        stream->avail_out = (uInt)step;
        /* Empty blocks make no output, so the input of a step is bounded too. */
        stream->next_in = (const Bytef *)in.start;
        stream->avail_in = (uInt)min_size(INFLATE_STEP, span_length(in));
        int status = inflate(stream, Z_NO_FLUSH);
        in.start = (const char *)stream->next_in;
        length += step - stream->avail_out;
        buffer_commit(out, is_kept ? step - stream->avail_out : 0);
        if (length > limit) {
            return problem_over_limit(reader->problem, "The decompressed body", limit, "bytes",
                                      "--max-body");
        }
        if (status == Z_STREAM_END && span_is_empty(in)) {
            return is_kept ||
                   problem_from_unwind(reader->problem, UNWIND_TOO_LARGE, memory->budget);
        }
        if (!prepare_next_step(reader, stream, status, in)) {
            return false;
        }
    }
}

static bool from_gzip(struct reader *reader, struct span in, struct buffer *out) {
    z_stream stream = {
        .zalloc = zlib_alloc,
        .zfree = zlib_free,
        .opaque = reader->memory,
    };
    inflateInit2(&stream, GZIP_WINDOW);
    out->expected = announced_length(in) + 1;
    bool ok = inflate_members(reader, &stream, in, out);
    inflateEnd(&stream);
    return ok;
}

static bool from_utf16(struct reader *reader, struct span in, struct buffer *out) {
    bool big_endian = *in.start == '\xfe';
    out->expected = span_length(in) / 2 + 3 * min_size(span_length(in), UTF16_STEP);
    for (const char *at = in.start; at < in.end;) {
        uint16_t units[UTF16_STEP];
        size_t count = min_size((size_t)(in.end - at) / 2, UTF16_STEP);
        memcpy(units, at, 2 * count);
        for (size_t i = 0; i < count; i++) {
            units[i] = big_endian ? be16toh(units[i]) : le16toh(units[i]);
        }
        /* A pair that this step cuts in two is whole in the next. */
        const uint16_t *broken = u16_check(units, count);
        count = broken ? (size_t)(broken - units) : count;
        if (count == 0) {
            return problem_set(
                reader->problem, &problem_bad_request,
                "The input starts as UTF-16, but has an incomplete character at byte %zu.",
                (size_t)(at - in.start) + 1);
        }
        size_t length = 3 * count;
        char *room = buffer_reserve(out, length);
        checkpoint();
        u16_to_u8(units, count, (uint8_t *)room, &length);
        buffer_commit(out, length);
        at += 2 * count;
    }
    return true;
}

static bool convert(struct reader *reader, struct buffer *body,
                    bool (*conversion)(struct reader *, struct span, struct buffer *)) {
    struct buffer converted = {.memory = reader->memory};
    bool ok = conversion(reader, buffer_span(body), &converted);
    buffer_clear(body);
    *body = converted;
    return ok;
}

static bool is_utf16(struct span body) {
    return span_starts_with(body, "\xff\xfe") || span_starts_with(body, "\xfe\xff");
}

/* Each layer can make a body a thousand times as long, so their number is bounded. */
bool decode_gzip(struct reader *reader, struct buffer *body) {
    for (; is_gzip(buffer_span(body)); --*reader->gzip_layers) {
        if (*reader->gzip_layers == 0) {
            return problem_set(reader->problem, &problem_bad_request,
                               "The input is gzip within gzip. Unzip it once.%s",
                               reader->settings->on_command_line
                                   ? ""
                                   : " A body may have one layer, and one more if it is sent with "
                                     "Content-Encoding: gzip.");
        }
        if (!convert(reader, body, from_gzip)) {
            return false;
        }
    }
    return true;
}

bool decode_body(struct reader *reader, struct buffer *body, struct span *content) {
    if (!decode_gzip(reader, body) ||
        (is_utf16(buffer_span(body)) && !convert(reader, body, from_utf16))) {
        return false;
    }
    *content = buffer_span(body);
    content->start += span_starts_with(*content, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    return true;
}
