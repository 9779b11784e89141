/* The answers that need no worker: health, metrics and the built-in files. */
#pragma once

#include "http/exchange.h"

/* Gives the request its body or its problem. */
void instant_answer(struct request *request);
