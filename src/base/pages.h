/* Raw storage. Large blocks are mapped, so that freeing one really returns it to the system. A few
 * are kept for reuse, because faulting a fresh megabyte in costs more than solving it.
 * Thread-safe. */
#pragma once

#include <stddef.h>

/* What a block of at least `size` bytes really takes.
 * The functions below accept only such sizes. */
size_t pages_round(size_t size);

/* Uninitialised storage, or NULL. */
void *pages_alloc(size_t size);

/* Enlarges a block, which may move. Returns NULL, and leaves it as it was, on failure. */
void *pages_grow(void *block, size_t size, size_t new_size);

void pages_free(void *block, size_t size);

/* Returns to the system what a burst of small blocks left in the heap. */
void pages_trim(void);
