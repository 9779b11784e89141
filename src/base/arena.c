#include "base/arena.h"

#include <assert.h>

#include "base/poison.h"
#include "base/util.h"

#define FIRST_CHUNK (15 * KIB)
#define MAX_CHUNK (960 * KIB)

struct chunk {
    struct chunk *older;
    uint64_t data[];
};

void arena_init(struct arena *arena, struct memory *memory, void *start, size_t size) {
    *arena = (struct arena){memory, start, size, FIRST_CHUNK, NULL, start, size};
    POISON(start, size);
}

void arena_finish(struct arena *arena) {
    UNPOISON(arena->start, arena->start_size);
    while (arena->chunks) {
        struct chunk *chunk = arena->chunks;
        arena->chunks = chunk->older;
        memory_free(arena->memory, chunk);
    }
}

static void *add_chunk(struct arena *arena, size_t size) {
    assert(arena->memory);
    struct chunk *chunk = memory_alloc(arena->memory, sizeof *chunk + size);
    chunk->older = arena->chunks;
    arena->chunks = chunk;
    POISON(chunk->data, size);
    return chunk->data;
}

static void *carve(struct arena *arena, size_t size) {
    if (size > arena->room) {
        /* Something large gets a chunk to itself, so at most an eighth of a chunk goes unused. */
        if (size > MAX_CHUNK / 8) {
            return add_chunk(arena, size);
        }
        size_t chunk_size = max_size(arena->chunk_size, size);
        arena->next = add_chunk(arena, chunk_size);
        arena->room = chunk_size;
        arena->chunk_size = min_size(2 * chunk_size, MAX_CHUNK);
    }
    arena->room -= size;
    if (size % sizeof(uint64_t) != 0) {
        return arena->next + arena->room; /* text fills the chunk from its end, with no padding */
    }
    arena->next += size;
    return arena->next - size;
}

void *arena_alloc(struct arena *arena, size_t size) {
    void *data = carve(arena, RED_ZONE ? round_up(size, sizeof(uint64_t)) + RED_ZONE : size);
    UNPOISON(data, size);
    return data;
}

void *arena_alloc_zeroed(struct arena *arena, size_t size) {
    return fill_bytes(arena_alloc(arena, round_up(size, sizeof(uint64_t))), 0, size);
}
