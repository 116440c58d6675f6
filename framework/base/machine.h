/* What the machine offers this process: time, cores and memory. */
#ifndef GS_BASE_MACHINE_H
#define GS_BASE_MACHINE_H

#include <stddef.h>
#include <stdint.h>

/* Returns the seconds since some fixed moment. */
double gs_now(void);

/* Below, `root` is the folder that holds proc/ and sys/. It is "" except in tests. */

/* Returns the number of cores that the affinity mask and the cgroups' quotas allow, which is at
 * least 1. */
unsigned gs_usable_cores(const char *root);

typedef enum { GS_MACHINE_MEMORY, GS_CGROUP_MEMORY, GS_ULIMIT_V, GS_ULIMIT_D } gs_memory_bound;

/* Returns the bytes that this process can still have, and says which bound is the tightest. The
 * machine's and the cgroups' memory is shared equally with so many other processes. A ulimit is
 * not. */
uint64_t gs_free_memory(const char *root, unsigned neighbours, gs_memory_bound *bound);

/* Returns how many more threads can start and take only a small part of what the ulimits leave. */
uint64_t gs_affordable_threads(const char *root);

size_t gs_page_size(void);

#endif
