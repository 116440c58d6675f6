/* What the machine offers this process: time, cores and memory. */
#ifndef GS_BASE_MACHINE_H
#define GS_BASE_MACHINE_H

#include <stdint.h>

/* Seconds since some fixed moment. */
double gs_now(void);

/* `root` is the folder that holds proc/ and sys/: "" except in tests. */

/* The cores that the affinity mask and the cgroups' quotas allow; at least 1. */
unsigned gs_usable_cores(const char *root);

/* The bytes that can still be had: the least that the machine, each enclosing cgroup and the
 * limit on address space have left. */
uint64_t gs_free_memory(const char *root);

#endif
