/* The files that are built into the binary. embed.py writes the table. */
#pragma once

#include <stddef.h>

struct asset {
    const char *path; /* in the URL */
    const char *type;
    const char *bytes;
    size_t size;
};

/* Ends with one whose path is NULL. */
extern const struct asset assets[];
