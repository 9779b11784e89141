/* A puzzle that comes in a field, of the address or of a form, in place of a plain body. */
#pragma once

#include "http/exchange.h"

/* Copies the query into the call's parameters. On a GET of an operation that needs a body, the
 * operation's field becomes that. Fails having set the problem. */
bool form_read_address(struct request *request);

/* Whether the headers and the body's first bytes are those of a form. */
bool form_is_likely(const struct request *request);

/* If the body is a form, replaces it by the one file or the operation's field, and adds the other
 * fields to the parameters. It is for a worker, while the connection is suspended. Fails having set
 * the problem or run out of memory. */
bool form_read_body(struct request *request);
