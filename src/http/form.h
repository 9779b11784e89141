/* A puzzle that comes as a form: multipart (RFC 7578) or URL-encoded. */
#pragma once

#include "api/call.h"

/* curl -d and many clients call anything a form, so the bytes have to look like one too. If they
 * do, the body becomes the form's one file or the operation's field, and the other fields are added
 * to the parameters. `content_type` is the header's value. Fails having set the problem. */
bool form_unpack(struct call *call, struct span content_type);

/* Decodes a name or a value, from a query string or a form, as the URL standard does: a "%" that
 * starts no escape stands for itself. `out` may be the text's own start. */
struct span url_decode(char *out, struct span text);
