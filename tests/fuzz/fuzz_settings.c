/* The small readers: flag values, origins, Accept, and excerpts of any of them. */
#include <stdlib.h>
#include <sys/socket.h>

#include "cli/values.h"
#include "harness.h"
#include "http/accept.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct span input = fuzz_span(data, size);
    struct accept accept = {0};
    accept_add(&accept, input);
    enum format chosen = accept_choose(&accept, ~0U);
    REQUIRE(chosen == FORMAT_JSON || accept.ranks[chosen].precision > 0);

    struct excerpt shown = excerpt(input);
    REQUIRE(is_utf8(span_of(shown.text)) && !strpbrk(shown.text, "\r\n\x1b"));

    char *text = strndup(input.start, size);
    for (enum value_kind kind = VALUE_COUNT; kind <= VALUE_ORIGINS; kind++) {
        struct value_type type = {kind, 5, GIB, "auto|off"};
        union {
            size_t number;
            struct sockaddr_storage largest;
        } value;
        if (value_parse(&type, text, &value) && kind <= VALUE_SIZE) {
            REQUIRE(value.number >= type.least && value.number <= type.most);
        }
    }
    free(text);
    return 0;
}
