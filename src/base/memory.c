#include "base/memory.h"

#include <stdalign.h>

#include "base/pages.h"
#include "base/util.h"

#define SMALL_UPLOAD (64 * KIB)

struct block {
    struct block *next, **link; /* `link` is whatever points at this block */
    size_t size;
    alignas(max_align_t) char data[];
};

static struct block *block_of(void *data) {
    return (struct block *)((char *)data - offsetof(struct block, data));
}

static void *fail(struct memory *memory, enum memory_failure failure) {
    if (memory->failure == MEMORY_OK) {
        memory->failure = failure;
    }
    return NULL;
}

size_t memory_room(const struct memory *memory) {
    return memory->budget ? memory->budget->limit - memory->held : SIZE_MAX;
}

/* How full this request may make the budget, now that `used` bytes of it are taken. */
static size_t ceiling(const struct memory *memory, size_t used, size_t size) {
    size_t limit = memory->budget->limit;
    bool almost_alone = used - memory->held <= limit / 16;
    bool large_upload = memory->uploading && memory->held + size > SMALL_UPLOAD;
    return large_upload && !almost_alone ? limit / 2 : limit;
}

static enum memory_failure charge(struct memory *memory, size_t size) {
    struct budget *budget = memory->budget;
    if (budget) {
        if (size > memory_room(memory)) {
            return MEMORY_NEVER_FITS;
        }
        size_t used = atomic_load(&budget->used);
        do {
            if (used + size > ceiling(memory, used, size)) {
                return MEMORY_BUSY;
            }
        } while (!atomic_compare_exchange_weak(&budget->used, &used, used + size));
    }
    memory->held += size;
    return MEMORY_OK;
}

static void refund(struct memory *memory, size_t size) {
    memory->held -= size;
    if (memory->budget) {
        atomic_fetch_sub(&memory->budget->used, size);
    }
}

void *memory_grow(struct memory *memory, void *data, size_t size) {
    if (size > SIZE_MAX / 2) {
        return fail(memory, MEMORY_NEVER_FITS);
    }
    struct block *old = data ? block_of(data) : NULL;
    size_t old_size = old ? old->size : 0;
    size_t new_size = pages_round(sizeof(struct block) + size);
    if (new_size <= old_size) {
        return data;
    }
    enum memory_failure failure = charge(memory, new_size - old_size);
    if (failure != MEMORY_OK) {
        return fail(memory, failure);
    }
    struct block *block = old ? pages_grow(old, old_size, new_size) : pages_alloc(new_size);
    if (!block) {
        refund(memory, new_size - old_size);
        return fail(memory, MEMORY_SYSTEM);
    }
    if (!old) {
        block->next = memory->blocks;
        block->link = &memory->blocks;
    }
    block->size = new_size;
    *block->link = block;
    if (block->next) {
        block->next->link = &block->next;
    }
    return block->data;
}

void *memory_alloc(struct memory *memory, size_t size) {
    return memory_grow(memory, NULL, size);
}

void *memory_alloc_zeroed(struct memory *memory, size_t size) {
    void *data = memory_alloc(memory, size);
    return data ? memset(data, 0, size) : NULL;
}

void memory_free(struct memory *memory, void *data) {
    if (!data) {
        return;
    }
    struct block *block = block_of(data);
    size_t size = block->size;
    *block->link = block->next;
    if (block->next) {
        block->next->link = block->link;
    }
    pages_free(block, size);
    refund(memory, size);
}

void memory_release(struct memory *memory, const void *keep) {
    struct block *next;
    for (struct block *block = memory->blocks; block; block = next) {
        next = block->next;
        if (block->data != keep) {
            memory_free(memory, block->data);
        }
    }
}
