#include "base/pages.h"

#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "base/poison.h"
#include "base/util.h"

#define MAP_FROM (64 * KIB)
#define HUGE_FROM (4 * MIB)
#define SPARE_BYTES (16 * MIB)
#define SPARE_BLOCKS 48

/* Freed mappings, oldest first. Reusing them makes ten 1000x1000 grids up to 2.5 times as fast. */
static struct {
    pthread_mutex_t lock;
    size_t count, bytes;
    struct spare {
        void *block;
        size_t size;
    } list[SPARE_BLOCKS];
} spares = {.lock = PTHREAD_MUTEX_INITIALIZER};

static struct spare remove_spare(size_t index) {
    struct spare spare = spares.list[index];
    UNPOISON(spare.block, spare.size);
    spares.count--;
    spares.bytes -= spare.size;
    memmove(&spares.list[index], &spares.list[index + 1], (spares.count - index) * sizeof spare);
    return spare;
}

static void *take_spare(size_t size) {
    void *block = NULL;
    pthread_mutex_lock(&spares.lock);
    for (size_t i = spares.count; i-- > 0 && !block;) {
        if (spares.list[i].size == size) {
            block = remove_spare(i).block;
        }
    }
    pthread_mutex_unlock(&spares.lock);
    return block;
}

static void keep_spare(void *block, size_t size) {
    pthread_mutex_lock(&spares.lock);
    while (spares.count == SPARE_BLOCKS || spares.bytes + size > SPARE_BYTES) {
        struct spare oldest = remove_spare(0);
        pthread_mutex_unlock(&spares.lock);
        munmap(oldest.block, oldest.size);
        pthread_mutex_lock(&spares.lock);
    }
    POISON(block, size);
    spares.list[spares.count++] = (struct spare){block, size};
    spares.bytes += size;
    pthread_mutex_unlock(&spares.lock);
}

static void *finish_mapping(void *block, size_t size) {
    if (block == MAP_FAILED) {
        return NULL;
    }
    if (size >= HUGE_FROM) {
        madvise(block, size, MADV_HUGEPAGE);
    }
    return block;
}

size_t pages_round(size_t size) {
    if (size < MAP_FROM) {
        return size;
    }
    /* Coarse sizes let a spare serve the next request of about the same size. */
    return round_up(size, size < MIB ? 16 * KIB : size < 16 * MIB ? 128 * KIB : 2 * MIB);
}

void *pages_alloc(size_t size) {
    if (size < MAP_FROM) {
        return malloc(size);
    }
    void *spare = take_spare(size);
    if (spare) {
        return spare;
    }
    return finish_mapping(
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), size);
}

void *pages_grow(void *block, size_t size, size_t new_size) {
    UNPOISON(block, size);
    /* Below this size, a copy into a warm spare beats faulting in the added pages. */
    if (size >= HUGE_FROM) {
        return finish_mapping(mremap(block, size, new_size, MREMAP_MAYMOVE), new_size);
    }
    void *grown = pages_alloc(new_size);
    if (grown) {
        memcpy(grown, block, size);
        pages_free(block, size);
    }
    return grown;
}

void pages_free(void *block, size_t size) {
    UNPOISON(block, size); /* what is unmapped would stay poisoned for the next mapping */
    if (size < MAP_FROM) {
        free(block);
    } else if (size <= SPARE_BYTES / 4 * 3) {
        keep_spare(block, size);
    } else {
        munmap(block, size);
    }
}

void pages_trim(void) {
#ifdef __GLIBC__ /* musl has no such call, and returns free pages by itself */
    malloc_trim(0);
#endif
}
