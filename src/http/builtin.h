/* The answers that need no worker: health, metrics and the built-in files. */
#pragma once

#include "http/request.h"

/* Gives the request its body or its problem. */
void builtin_answer(struct request *request);
