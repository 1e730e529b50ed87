// Swift does not import <malloc.h>.

#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

// Left to itself, glibc keeps freed blocks of up to 32 MiB for the thread that had them, which adds a quarter to the
// peak memory of a first build.
static inline void allocator_return_large_blocks(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 8 << 20);
    mallopt(M_TOP_PAD, 2 << 20);
#endif
}
