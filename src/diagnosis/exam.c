#include "diagnosis/exam.h"

#include <stdio.h>

void exam_say(struct exam *exam, const char *format, ...) {
    struct buffer *detail = &exam->diagnosis.detail;
    char sentence[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    buffer_printf(detail, "%s%s", detail->length > 0 ? " " : "", sentence);
}

void exam_add_text(const struct exam *exam, cJSON *object, const char *name, struct span text) {
    struct buffer copy = {.memory = exam->memory};
    buffer_append(&copy, text.start, span_length(text));
    json_add_text(object, name, buffer_span(&copy).start);
}
