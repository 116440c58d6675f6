/* What the machine offers this process: time, cores and memory. */
#ifndef GS_BASE_MACHINE_H
#define GS_BASE_MACHINE_H

#include <stdint.h>

/* Returns the seconds since some fixed moment. */
double gs_now(void);

/* Below, `root` is the folder that holds proc/ and sys/. It is "" except in tests. */

/* Returns the number of cores that the affinity mask and the cgroups' quotas allow, which is at
 * least 1. */
unsigned gs_usable_cores(const char *root);

/* Returns the bytes that can still be allocated. This is the least that is left on the machine, in
 * any enclosing cgroup, or under the limit on address space. */
uint64_t gs_free_memory(const char *root);

#endif
