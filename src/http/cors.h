#pragma once

#include <stdbool.h>

struct MHD_Response;

/* Whether `setting` is "*", "none", or a comma-separated list of origins. */
bool cors_setting_is_valid(const char *setting);

/* Whether what `cors_add_headers` adds depends on the origin. */
bool cors_varies(const char *setting);

/* Adds what lets a page at `origin`, which may be NULL, read the response, if `setting` allows
 * that. `preflight_methods` is NULL except in answer to OPTIONS. Fails only for lack of memory. */
bool cors_add_headers(struct MHD_Response *response, const char *setting, const char *origin,
                      const char *preflight_methods);
