/* The small readers: flag values, origins, Accept, and excerpts of any of them. */
#include <stdlib.h>
#include <sys/socket.h>

#include "cli/settings.h"
#include "harness.h"
#include "http/headers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct span input = fuzz_span(data, size);
    struct accept accept = {0};
    accept_add(&accept, input);
    enum format chosen = accept_choose(&accept, ~0U);
    REQUIRE(chosen == FORMAT_JSON || accept.ranks[chosen].specificity > 0);

    struct excerpt shown = excerpt(input);
    REQUIRE(is_utf8(span_of(shown.text)) && !strpbrk(shown.text, "\r\n\x1b"));

    char *text = strndup(input.start, size);
    for (const struct option_spec *option = setting_options; option->name; option++) {
        struct settings settings = {0};
        if (option_read(option, span_of(text), &settings) &&
            (option->kind == OPTION_COUNT || option->kind == OPTION_SIZE)) {
            size_t number = *(size_t *)((char *)&settings + option->offset);
            REQUIRE(number >= option->min && number <= option->max);
        }
    }
    free(text);
    return 0;
}
