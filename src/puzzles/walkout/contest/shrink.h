#pragma once

#include "api/contest.h"

/* Drops cases, rows and columns, and turns zeros into ones,
 * for as long as the program still fails. */
void walkout_shrink(struct call *call, struct trial *trial);
