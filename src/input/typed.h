/* Text that comes as a value, in a field or a JSON string,
 * where no line break can have been lost. */
#pragma once

#include "base/buffer.h"
#include "input/reader.h"

/* Makes a body of it: if it is all on one line, "/" stands for a line break, and it needs none at
 * its end. Fails only for lack of memory. */
bool typed_complete(struct buffer *body);

/* If `content` is one JSON string, as typed clients send text, the body becomes that text. */
bool typed_unquote(struct reader *reader, struct buffer *body, struct span *content);
