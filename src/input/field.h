/* Text that comes as a value: in an address, a form or a JSON string. It is often typed on one
 * line, and no line break can have been lost from it. */
#pragma once

#include "base/buffer.h"
#include "input/reader.h"

/* Makes a body of such a value: if it is all on one line, "/" stands for a line break, and it needs
 * none at its end. */
void field_to_body(struct buffer *body);

/* If `content` is one JSON string, as generated clients send text, the body becomes that text. */
bool field_unquote(struct reader *reader, struct buffer *body, struct span *content);
