#pragma once

#include "http/request.h"

/* Copies the query into the call's parameters. On a GET of an operation that needs a body, the
 * operation's field becomes that. Fails having set the problem. */
bool address_read(struct request *request);
