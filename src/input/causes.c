#include "input/causes.h"

#include "input/lines.h"

/* Such as {grid: [001, 111]}, perhaps in the single quotes that cmd.exe leaves. */
static bool has_lost_quotes(struct span text) {
    struct span rest = span_skip(text, "'" WHITE_SPACE);
    return span_starts_with(rest, "{") && span_find(rest, ':') && !span_find(rest, '"') &&
           is_letter(*span_skip(rest, "{" WHITE_SPACE).start);
}

static bool is_file_name(struct span text) {
    const char *dot = span_length(text) < 256 ? memrchr(text.start, '.', span_length(text)) : NULL;
    return dot && is_letter(dot[1]) && span_is_made_of(text, "_-.:/\\~@");
}

void name_the_cause(struct reader *reader, struct span text, const char *form) {
    struct problem plain = *reader->problem;
    const char *escape = span_search(text, "\\n");
    struct span unquoted = span_skip(text, "'\"" WHITE_SPACE);
    bool is_http = !reader->settings->on_command_line;
    if (is_http && has_lost_quotes(text)) {
        problem_set(reader->problem, plain.kind,
                    "The JSON has no double quotes. If you typed them, the shell removed them, as "
                    "those of Windows do. This works there: curl.exe %s \"%s\" URL",
                    form ? "-d" : "--data-binary", form ? form : "@file.json");
    } else if (is_http && is_file_name(text)) {
        problem_set(reader->problem, plain.kind,
                    "The body is the name of a file, and not what is in it. Send that with curl "
                    "--data-binary @%s",
                    excerpt(span_skip(text, "@")).text);
    } else if (plain.kind == &problem_invalid_json) {
        return;
    } else if (escape && !has_line_break(span_trim(text, WHITE_SPACE))) {
        reader_fail(
            reader, escape,
            "Found a typed \\n. Put a real line break there, as printf does and echo may not.");
    } else if (is_one_of(*span_skip(text, WHITE_SPACE).start, "'\"") &&
               is_one_of(*unquoted.start, "{[")) {
        problem_set(reader->problem, plain.kind, "%s If this is JSON, drop the quotes around it.",
                    plain.detail);
    }
}
