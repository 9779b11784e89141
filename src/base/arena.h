/* A bump allocator, for many small allocations that are all freed together. */
#pragma once

#include "base/memory.h"

struct arena {
    struct memory *memory;
    char *next; /* the unused part of the newest chunk */
    size_t room;
    size_t chunk_size;
    struct chunk *chunks;
    void *start; /* the storage that it was given */
    size_t start_size;
};

/* The arena first fills `start`, which is aligned for any type, then draws on `memory`. Without
 * that, all must fit in `start`. */
void arena_init(struct arena *arena, struct memory *memory, void *start, size_t size);
void arena_finish(struct arena *arena);

/* Storage that is aligned for pointers and doubles if `size` is a multiple of theirs. */
void *arena_alloc(struct arena *arena, size_t size);
/* Zeroed storage that always has that alignment. */
void *arena_alloc_zeroed(struct arena *arena, size_t size);
