#include "judge/program/java.h"

#include <stdio.h>

#include "base/util.h"

static bool is_in_name(char byte) {
    return is_letter(byte) || is_digit(byte) || is_one_of(byte, "_$.") || (uint8_t)byte >= 0x80;
}

/* Takes a comment or a literal off the start of `rest`, if one is there. */
static bool skip_quoted(struct span *rest) {
    static const struct {
        const char *opening, *closing;
        bool has_escapes;
    } kinds[] = {
        {"//", "\n", false}, {"/*", "*/", false}, {"\"\"\"", "\"\"\"", true},
        {"\"", "\"", true},  {"'", "'", true},
    };
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        if (!span_starts_with(*rest, kinds[i].opening)) {
            continue;
        }
        rest->start += strlen(kinds[i].opening);
        while (!span_is_empty(*rest) && !span_starts_with(*rest, kinds[i].closing)) {
            bool escapes = kinds[i].has_escapes && *rest->start == '\\' && span_length(*rest) > 1;
            rest->start += escapes ? 2 : 1;
        }
        rest->start += span_is_empty(*rest) ? 0 : strlen(kinds[i].closing);
        return true;
    }
    return false;
}

/* Takes a name with its dots, or one other byte. It is empty at the end. */
static struct span take_token(struct span *rest) {
    do {
        *rest = span_skip(*rest, WHITE_SPACE);
    } while (skip_quoted(rest));
    const char *start = rest->start;
    while (!span_is_empty(*rest) && is_in_name(*rest->start)) {
        rest->start++;
    }
    rest->start += rest->start == start && !span_is_empty(*rest);
    return (struct span){start, rest->start};
}

static bool is(struct span token, const char *word) {
    return span_equals(token, span_of(word));
}

void java_find_names(struct span source, struct source_names *names) {
    struct span package = span_of("");
    struct span type = span_of(""); /* the latest at the top level */
    struct span before = span_of("");
    bool is_public = false;
    bool has_main = false;
    size_t depth = 0;
    for (struct span token; !span_is_empty(token = take_token(&source)); before = token) {
        if (is(token, "{")) {
            depth++;
        } else if (is(token, "}") && depth > 0) {
            is_public &= --depth > 0;
        } else if (depth == 0 && is(before, "package")) {
            package = token;
        } else if (depth == 0 && is(token, "public")) {
            is_public = true;
        } else if (depth == 0 && span_is_among(before, "class|interface|enum|record", NULL)) {
            type = token;
            if (is_public) {
                snprintf(names->file, sizeof names->file, "%.*s.java", (int)span_length(type),
                         type.start);
            }
        } else if (depth == 0 && is(before, "void") && is(token, "main")) {
            /* From Java 25 the file itself is then the class, and has its name. */
            *names = (struct source_names){"Main.java", "Main"};
            return;
        } else if (depth == 1 && is(before, "void") && is(token, "main") &&
                   (is_public || !has_main)) {
            has_main = true;
            snprintf(names->main_class, sizeof names->main_class, "%.*s%s%.*s",
                     (int)span_length(package), package.start, span_is_empty(package) ? "" : ".",
                     (int)span_length(type), type.start);
        }
    }
}
