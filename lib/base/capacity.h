/* How much memory the machine gives. */
#ifndef BASE_CAPACITY_H
#define BASE_CAPACITY_H

#include <stdint.h>

enum { MIB_BITS = 20 };

/* In bytes: the least of the physical memory and of the limits of the process and its container. */
uint64_t pbnni_memory_capacity(void);

#endif
