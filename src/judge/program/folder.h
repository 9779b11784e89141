/* The folders that programs write in. A program may have made any tree there. */
#pragma once

#include <stddef.h>

#include "base/text.h"

/* The disk space that the folder takes, with 4 KiB at least for each entry. A tree that is too deep
 * to measure takes SIZE_MAX. */
size_t folder_size(const char *path);

/* Its first few files with their sizes, as a list for a sentence; or empty. */
struct phrase folder_describe(const char *path);

void folder_remove(const char *path);
