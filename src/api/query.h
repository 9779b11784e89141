/* A call's query parameters. */
#pragma once

#include "api/call.h"

/* Reads the operation's options into `values`, which holds their defaults, and `format` into the
 * call. Warns of other parameters; fails on a bad value or a repeat. */
bool query_read(struct call *call, void *values);
