#include "input/decode.h"

#define ZLIB_CONST
#include <zlib.h>

#define GZIP_WINDOW (16 + MAX_WBITS)
#define INFLATE_STEP (64 * KIB)

bool is_gzip(struct span body) {
    return span_starts_with(body, "\x1f\x8b");
}

static void *zlib_alloc(void *memory, unsigned count, unsigned size) {
    return memory_alloc(memory, (size_t)count * size);
}

static void zlib_free(void *memory, void *data) {
    memory_free(memory, data);
}

static bool broken_gzip(struct reader *reader, const char *cause) {
    return problem_set(reader->problem, PROBLEM_BAD_REQUEST,
                       "The body starts as gzip, but is broken: %s. With curl, send a file as "
                       "--data-binary @file, because -d changes its bytes.",
                       cause);
}

static bool inflate_members(struct reader *reader, z_stream *stream, struct buffer *out) {
    size_t limit = reader->settings->max_body;
    for (;;) {
        /* Room for one byte more than was announced, or allowed, shows whether it is there. */
        size_t end = out->length < out->expected ? out->expected : limit + 1;
        size_t step = min_size(INFLATE_STEP, end - out->length);
        stream->next_out = (Bytef *)buffer_reserve(out, step);
        stream->avail_out = (uInt)step;
        if (!stream->next_out) {
            return false;
        }
        int status = inflate(stream, Z_NO_FLUSH);
        buffer_commit(out, step - stream->avail_out);
        if (out->length > limit) {
            return problem_over_limit(reader->problem, "The body, after gzip,", limit, "bytes",
                                      "--max-body");
        }
        if (status == Z_STREAM_END) {
            const char *next = (const char *)stream->next_in;
            if (stream->avail_in == 0) {
                return true;
            }
            if (!is_gzip((struct span){next, next + stream->avail_in})) {
                return broken_gzip(reader, "other data follows it");
            }
            inflateReset(stream); /* concatenated files are one gzip file */
        } else if (status == Z_MEM_ERROR) {
            return false;
        } else if (status != Z_OK) {
            return broken_gzip(reader, stream->msg ? stream->msg : "it is cut off");
        }
    }
}

static bool from_gzip(struct reader *reader, struct span in, struct buffer *out) {
    z_stream stream = {
        .next_in = (const Bytef *)in.start,
        .avail_in = (uInt)span_length(in),
        .zalloc = zlib_alloc,
        .zfree = zlib_free,
        .opaque = reader->memory,
    };
    if (inflateInit2(&stream, GZIP_WINDOW) != Z_OK) {
        return false;
    }
    size_t announced = span_length(in) >= 8 ? load_le64(in.end - 8) >> 32 : 0;
    out->expected = min_size(announced, reader->settings->max_body) + 1;
    bool ok = inflate_members(reader, &stream, out);
    inflateEnd(&stream);
    return ok;
}

static uint32_t utf16_unit(const char *at, bool big_endian) {
    return (uint32_t)(uint8_t)at[!big_endian] << 8 | (uint8_t)at[big_endian];
}

static bool from_utf16(struct reader *reader, struct span in, struct buffer *out) {
    bool big_endian = *in.start == '\xfe';
    out->expected = span_length(in) / 2 + KIB;
    for (const char *at = in.start; at < in.end; at += 2) {
        bool whole = in.end - at >= 2;
        uint32_t code = whole ? utf16_unit(at, big_endian) : 0;
        if (code >> 10 == 0x36 && in.end - at >= 4 &&
            utf16_unit(at + 2, big_endian) >> 10 == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (utf16_unit(at, big_endian) & 0x3ff));
        }
        if (!whole || (code >= 0xd800 && code <= 0xdfff)) {
            return problem_set(reader->problem, PROBLEM_BAD_REQUEST,
                               "The body starts as UTF-16, but has half a character at byte %zu. "
                               "With curl, send a file as --data-binary @file.",
                               (size_t)(at - in.start) + 1);
        }
        char *room = buffer_reserve(out, 4);
        if (!room) {
            return false;
        }
        buffer_commit(out, utf8_encode(code, room));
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

bool decode_body(struct reader *reader, struct buffer *body, struct span *content) {
    if (is_gzip(buffer_span(body)) && !convert(reader, body, from_gzip)) {
        return false;
    }
    if (is_utf16(buffer_span(body)) && !convert(reader, body, from_utf16)) {
        return false;
    }
    *content = buffer_span(body);
    /* The second is the first, read as Latin-1 and saved again. It would pass for a title. */
    static const char *const marks[] = {"\xef\xbb\xbf", "\xc3\xaf\xc2\xbb\xc2\xbf"};
    for (size_t i = 0; i < LENGTH(marks); i++) {
        content->start += span_starts_with(*content, marks[i]) ? strlen(marks[i]) : 0;
    }
    return true;
}
