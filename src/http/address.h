#pragma once

#include "http/request.h"

/* Copies the query into the call's parameters. On a GET of an operation that needs a body, the
 * operation's field becomes that. This cannot wait for memory, so it comes before the body takes
 * any. */
void address_read(struct request *request);

/* Once the request has arrived: refuses a GET that lacks its puzzle. */
bool address_check(struct request *request);
