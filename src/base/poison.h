/* AddressSanitizer knows only what malloc hands out. These tell it of the parts of a block, or of a
 * mapping, that nobody may touch. In any other build they do nothing. */
#pragma once

#if defined(__has_feature) && !defined(__SANITIZE_ADDRESS__)
#if __has_feature(address_sanitizer)
#define WITH_ASAN
#endif
#endif

#if defined(__SANITIZE_ADDRESS__) || defined(WITH_ASAN)
#include <sanitizer/asan_interface.h>
#define POISON(start, size) __asan_poison_memory_region(start, size)
#define UNPOISON(start, size) __asan_unpoison_memory_region(start, size)
#define RED_ZONE 8 /* to leave between neighbours; the sanitizer's unit too */
#else
#define POISON(start, size) ((void)(start), (void)(size))
#define UNPOISON(start, size) ((void)(start), (void)(size))
#define RED_ZONE 0
#endif
