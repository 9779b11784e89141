/* Each returns whether it succeeded, having said why on stderr if not. */
#pragma once

#include "cli/options.h"

bool command_serve(const struct options *options);
bool command_walkout(const struct options *options);
bool command_cheerbob(const struct options *options);
bool command_healthcheck(const struct options *options);
