#pragma once

#include "http/exchange.h"

/* The one place where a request that has ended is counted and logged. */
void record_request(const struct request *request, bool delivered);
