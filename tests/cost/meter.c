#include "meter.h"

#include <cJSON.h>
#include <string.h>
#include <zlib.h>

#include "../support/wrap.h"

#ifdef __clang__
#define UNMETERED __attribute__((no_sanitize("coverage")))
#else
#define UNMETERED __attribute__((no_sanitize_coverage))
#endif

struct meter meter;

void on_block(void) __asm__("__sanitizer_cov_trace_pc");

UNMETERED void on_block(void) {
    meter.work++;
    if (++meter.stretch == MAX_STRETCH) {
        meter.long_stretch_at = __builtin_return_address(0);
    }
}

/* Wraps a function whose work is `count`, an expression of its parameters and its `result`. */
#define METER(type, name, parameters, arguments, count)                                            \
    WRAP(type, name, parameters) {                                                                 \
        type result = real_##name arguments;                                                       \
        meter.work += (uint64_t)(count);                                                           \
        return result;                                                                             \
    }

/* How far a search went from `start`, if it would have gone `length` without a find. */
#define SEARCHED(start, length) (result ? (size_t)((const char *)result - (start)) : (length))

METER(size_t, strlen, (const char *s), (s), result)
METER(size_t, strspn, (const char *s, const char *set), (s, set), result)
METER(size_t, strcspn, (const char *s, const char *set), (s, set), result)
METER(char *, strchrnul, (const char *s, int c), (s, c), result - s)
METER(char *, strchr, (const char *s, int c), (s, c), SEARCHED(s, real_strlen(s)))
METER(char *, strpbrk, (const char *s, const char *set), (s, set), SEARCHED(s, real_strlen(s)))
METER(char *, strstr, (const char *s, const char *t), (s, t), SEARCHED(s, real_strlen(s)))
METER(int, strcmp, (const char *a, const char *b), (a, b), result ? 0 : real_strlen(a))
METER(int, memcmp, (const char *a, const char *b, size_t n), (a, b, n), result ? 0 : n)
METER(void *, memchr, (const char *s, int c, size_t n), (s, c, n), SEARCHED(s, n))
METER(char *, memrchr, (const char *s, int c, size_t n), (s, c, n),
      result ? (size_t)(s + n - result) : n)
METER(void *, memmem, (const char *s, size_t n, const char *t, size_t m), (s, n, t, m),
      SEARCHED(s, n))
METER(void *, memcpy, (char *to, const char *from, size_t n), (to, from, n), n)
METER(void *, mempcpy, (char *to, const char *from, size_t n), (to, from, n), n)
METER(void *, memmove, (char *to, const char *from, size_t n), (to, from, n), n)
METER(const void *, u8_check, (const char *s, size_t n), (s, n), SEARCHED(s, n))
METER(int, cJSON_GetArraySize, (const cJSON *array), (array), result)
METER(cJSON *, cJSON_GetObjectItem, (const cJSON *object, const char *name), (object, name),
      real_cJSON_GetArraySize(object))
METER(cJSON *, cJSON_ParseWithLengthOpts, (const char *s, size_t n, const char **end, int whole),
      (s, n, end, whole), n)

/* It is often the first to touch fresh pages, and page faults are far slower than a search. */
WRAP(void *, memset, (char *to, int c, size_t n)) {
    meter.work += n;
    meter.stretch += n;
    return real_memset(to, c, n);
}

WRAP(int, inflate, (z_stream * stream, int flush)) {
    uInt before = stream->avail_in + stream->avail_out;
    int status = real_inflate(stream, flush);
    meter.work += before - stream->avail_in - stream->avail_out;
    meter.stretch += before - stream->avail_in - stream->avail_out;
    return status;
}

WRAP(uLong, crc32_z, (uLong sum, const Bytef *bytes, size_t count)) {
    meter.work += count;
    meter.stretch += count;
    return real_crc32_z(sum, bytes, count);
}
