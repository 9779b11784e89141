/* Everything one request allocates, charged to a budget that all requests share. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

struct budget {
    size_t limit;
    atomic_size_t used;
};

enum memory_failure {
    MEMORY_OK,
    MEMORY_NEVER_FITS, /* this request alone would pass the limit */
    MEMORY_BUSY,       /* other requests hold too much for now */
    MEMORY_SYSTEM,     /* the system refused */
};

/* Starts zeroed but for `budget`. One thread uses it at a time. */
struct memory {
    struct budget *budget; /* NULL for no limit */
    /* Set while a body arrives. Uploads stop at half the budget, so that the requests which have
     * arrived always find room to be solved in. */
    bool uploading;
    enum memory_failure
        failure; /* the first one; it stays, so a caller may check once at the end */
    size_t held;
    struct block *blocks;
};

/* Each returns NULL and sets `failure` when it cannot allocate. */
void *memory_alloc(struct memory *memory, size_t size);
void *memory_alloc_zeroed(struct memory *memory, size_t size);
/* Like realloc, but it never shrinks. */
void *memory_grow(struct memory *memory, void *data, size_t size);

/* How much more this request could hold if it were alone. */
size_t memory_room(const struct memory *memory);

/* Returns one allocation early. Accepts NULL. */
void memory_free(struct memory *memory, void *data);

/* Frees every allocation except `keep`, which may be NULL. */
void memory_release(struct memory *memory, const void *keep);
