#include "base/memory.h"

#include <malloc.h>
#include <pthread.h>
#include <stdalign.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "base/poison.h"
#include "base/util.h"

/* Pages
 *
 * Raw storage. Large blocks are mapped, so that freeing one really returns it to the system. Some
 * are kept for reuse, because faulting a fresh megabyte in costs more than solving it.
 *
 * Keeping a freed block never raises the peak of memory. Taking fresh memory beside it could, so
 * the spare mappings are then trimmed to SPARE_BYTES, as they also are once a second.
 * Thread-safe. */

#define MMAP_THRESHOLD (64 * KIB)
#define HUGE_PAGE_THRESHOLD (4 * MIB)
#define SPARE_BYTES (16 * MIB)
#define SPARE_BLOCKS 48
#define HEAP_BETWEEN_TRIMS MIB

/* Freed mappings, oldest first. Reusing them makes ten 1000x1000 grids up to 2.5 times as fast. */
static struct {
    pthread_mutex_t lock;
    size_t count;
    atomic_size_t bytes;
    atomic_size_t heap_taken; /* while they were over SPARE_BYTES */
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

/* The lock is held before and after, but not during the system call. */
static void unmap_spare(size_t index) {
    struct spare spare = remove_spare(index);
    pthread_mutex_unlock(&spares.lock);
    munmap(spare.block, spare.size);
    pthread_mutex_lock(&spares.lock);
}

static void keep_spare(void *block, size_t size) {
    pthread_mutex_lock(&spares.lock);
    while (spares.count == SPARE_BLOCKS) {
        unmap_spare(0);
    }
    POISON(block, size);
    spares.list[spares.count++] = (struct spare){block, size};
    spares.bytes += size;
    pthread_mutex_unlock(&spares.lock);
}

/* Unmaps the oldest spares first, except that a very large one goes before all others. */
static void trim_spares(void) {
    pthread_mutex_lock(&spares.lock);
    spares.heap_taken = 0;
    while (spares.bytes > SPARE_BYTES) {
        size_t index = spares.count - 1;
        while (index > 0 && spares.list[index].size <= SPARE_BYTES / 4 * 3) {
            index--;
        }
        unmap_spare(index);
    }
    pthread_mutex_unlock(&spares.lock);
}

static void *finish_mapping(void *block, size_t size) {
    if (block == MAP_FAILED) {
        return NULL;
    }
    if (size >= HUGE_PAGE_THRESHOLD) {
        madvise(block, size, MADV_HUGEPAGE);
    }
    return block;
}

/* What a block of at least `size` bytes really takes. The functions below accept only such
 * sizes. */
static size_t pages_round(size_t size) {
    if (size < MMAP_THRESHOLD) {
        return size;
    }
    /* Coarse sizes let a spare serve the next request of about the same size. */
    return round_up(size, size < MIB ? 16 * KIB : size < 16 * MIB ? 128 * KIB : 2 * MIB);
}

/* Uninitialised storage, or NULL. */
static void *pages_alloc(size_t size) {
    if (size < MMAP_THRESHOLD) {
        if (spares.bytes > SPARE_BYTES &&
            atomic_fetch_add(&spares.heap_taken, size) + size > HEAP_BETWEEN_TRIMS) {
            trim_spares();
        }
        return malloc(size);
    }
    void *spare = take_spare(size);
    if (spare) {
        return spare;
    }
    trim_spares();
    return finish_mapping(
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), size);
}

static void pages_free(void *block, size_t size) {
    UNPOISON(block, size); /* what is unmapped would stay poisoned for the next mapping */
    if (size < MMAP_THRESHOLD) {
        free(block);
    } else {
        keep_spare(block, size);
    }
}

/* Enlarges a block, which may move. Returns NULL, and leaves it as it was, on failure. */
static void *pages_grow(void *block, size_t size, size_t new_size) {
    UNPOISON(block, size);
    /* Below this size, a copy into a warm spare beats faulting in the added pages. */
    if (size >= HUGE_PAGE_THRESHOLD) {
        trim_spares();
        return finish_mapping(mremap(block, size, new_size, MREMAP_MAYMOVE), new_size);
    }
    void *grown = pages_alloc(new_size);
    if (grown) {
        memcpy(grown, block, size);
        pages_free(block, size);
    }
    return grown;
}

void pages_trim(void) {
    trim_spares();
#ifdef __GLIBC__ /* musl has no such call, and returns free pages by itself */
    malloc_trim(0);
#endif
}

/* A request's blocks */

/* A batch of tiny cases asks for thousands of tiny blocks. After its first few, these are slots in
 * a slab, which are freed to the request's own free list. That makes 10,000 3x3 grids 1.4 times as
 * fast. */
#define SLOT_SIZE 48
#define SLAB_THRESHOLD 64
#define MAX_SLOTS_IN_SLAB 1024

struct block {
    struct block *next, **link; /* `link` is whatever points at this block, or NULL in a slot */
    size_t size;
    alignas(max_align_t) char data[];
};

static struct block *block_of(void *data) {
    return (struct block *)((char *)data - offsetof(struct block, data));
}

size_t memory_available(const struct memory *memory) {
    return memory->budget ? memory->budget->limit - memory->held : SIZE_MAX;
}

void memory_size_hint(struct memory *memory, size_t size) {
    if (size > memory_available(memory)) {
        unwind(UNWIND_TOO_LARGE);
    }
    memory->pending = size;
}

/* Nothing may unwind while the budget knows of the waiter, which is on this stack. */
static void wait_for_memory(struct memory *memory, size_t size, struct job_context *job) {
    struct budget *budget = memory->budget;
    struct claim claim = memory_claim(memory);
    struct waiter waiter = {0};
    bool taken = false;
    job->block(job);
    while (!taken && !job->cancelled && budget_keep_waiting(budget, &waiter, claim, clock_now())) {
        /* The first few waiters poll often, and the others less often the longer the queue is. */
        size_t milliseconds = 2 + min_size(waiter.ahead, budget->waiting / 8);
        struct timespec pause = clock_timespec((int64_t)milliseconds * NS_PER_MS);
        nanosleep(&pause, NULL);
        taken = budget_take(budget, claim, size);
    }
    budget_stop_waiting(budget, &waiter, clock_now());
    if (!taken) {
        unwind(job->cancelled ? UNWIND_CANCELLED : UNWIND_MEMORY_FULL);
    }
    job->resume(job);
}

static void charge(struct memory *memory, size_t size) {
    checkpoint();
    memory_size_hint(memory, max_size(size, memory->pending));
    if (memory->budget && !budget_take(memory->budget, memory_claim(memory), size)) {
        if (!current_job) {
            unwind(UNWIND_MEMORY_FULL); /* only a job can wait here */
        }
        wait_for_memory(memory, size, current_job);
    }
    memory->held += size;
    memory->pending -= size;
}

static void refund(struct memory *memory, size_t size) {
    memory->held -= size;
    if (memory->budget) {
        budget_release(memory->budget, size);
    }
}

void *memory_grow(struct memory *memory, void *data, size_t size) {
    if (size > SIZE_MAX / 2) {
        unwind(UNWIND_TOO_LARGE);
    }
    struct block *old = data ? block_of(data) : NULL;
    size_t old_size = old ? old->size : 0;
    size_t new_size = pages_round(sizeof(struct block) + size);
    if (new_size <= old_size) {
        UNPOISON(data, size);
        return data;
    }
    charge(memory, new_size - old_size);
    struct block *block = old ? pages_grow(old, old_size, new_size) : pages_alloc(new_size);
    if (!block) {
        refund(memory, new_size - old_size);
        unwind(UNWIND_NO_MEMORY);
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
    POISON(block->data + size, new_size - sizeof *block - size);
    return block->data;
}

static void add_to_free_list(struct memory *memory, struct block *slot) {
    *slot = (struct block){.next = memory->free_list};
    memory->free_list = slot;
    POISON(slot->data, SLOT_SIZE + 2 * RED_ZONE);
}

static void *take_slot(struct memory *memory, size_t size) {
    if (!memory->free_list) {
        size_t stride = sizeof(struct block) + SLOT_SIZE + 2 * RED_ZONE;
        size_t count = min_size(memory->tiny_count, MAX_SLOTS_IN_SLAB);
        char *slab = memory_grow(memory, NULL, count * stride);
        for (size_t i = count; i-- > 0;) {
            add_to_free_list(memory, (struct block *)(slab + i * stride));
        }
    }
    struct block *slot = memory->free_list;
    memory->free_list = slot->next;
    UNPOISON(slot->data, size);
    return slot->data;
}

void *memory_alloc(struct memory *memory, size_t size) {
    bool is_slot = size <= SLOT_SIZE && ++memory->tiny_count >= SLAB_THRESHOLD;
    return is_slot ? take_slot(memory, size) : memory_grow(memory, NULL, size);
}

void *memory_alloc_zeroed(struct memory *memory, size_t size) {
    return fill_bytes(memory_alloc(memory, size), 0, size);
}

void memory_free(struct memory *memory, void *data) {
    if (!data) {
        return;
    }
    struct block *block = block_of(data);
    if (!block->link) {
        add_to_free_list(memory, block);
        return;
    }
    size_t size = block->size;
    *block->link = block->next;
    if (block->next) {
        block->next->link = block->link;
    }
    pages_free(block, size);
    refund(memory, size);
}

void memory_release(struct memory *memory, const void *keep) {
    memory->free_list = NULL;
    memory->tiny_count = memory->pending = 0;
    struct block *next;
    for (struct block *block = memory->blocks; block; block = next) {
        next = block->next;
        if (block->data != keep) {
            memory_free(memory, block->data);
        }
    }
    if (memory->budget) {
        budget_close_account(memory->budget, &memory->account);
    }
}
