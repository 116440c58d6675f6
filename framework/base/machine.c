#include "base/machine.h"

#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#define UNLIMITED UINT64_MAX

double gs_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }
static uint64_t left_of(uint64_t limit, uint64_t used) { return limit - least(limit, used); }

static FILE *open_in(const char *folder, const char *name) {
    char path[PATH_MAX];
    int length = snprintf(path, sizeof path, "%s/%s", folder, name);
    return length > 0 && (size_t)length < sizeof path ? fopen(path, "re") : NULL;
}

/* The number that follows `label` and `skip` other numbers at the start of a line. */
static uint64_t read_number(const char *folder, const char *name, const char *label, int skip,
                            uint64_t otherwise) {
    FILE *file = open_in(folder, name);
    if (!file) return otherwise;
    char line[256];
    uint64_t number = otherwise;
    while (fgets(line, sizeof line, file)) {
        if (strncmp(line, label, strlen(label)) != 0) continue;
        char *from, *to = line + strlen(label);
        do {
            from = to;
            number = strtoull(from, &to, 10);
        } while (skip-- > 0);
        if (to == from) number = otherwise;
        break;
    }
    fclose(file);
    return number;
}

static bool lists(const char *controllers, const char *wanted) {
    for (const char *at = controllers; *at; at += *at == ',') {
        size_t length = strcspn(at, ",");
        if (length == strlen(wanted) && strncmp(at, wanted, length) == 0) return true;
        at += length;
    }
    return false;
}

/* The least that `measure` finds in our cgroup and those above it, in version 1 or 2. */
static uint64_t least_in_cgroups(const char *root, const char *controller,
                                 uint64_t (*measure)(const char *folder)) {
    FILE *groups = open_in(root, "proc/self/cgroup");
    if (!groups) return UNLIMITED;
    uint64_t found = UNLIMITED;
    char line[PATH_MAX], folder[2 * PATH_MAX];
    while (fgets(line, sizeof line, groups)) {
        char *controllers = strchr(line, ':');
        char *path = controllers ? strchr(++controllers, ':') : NULL;
        if (!path) continue;
        *path++ = '\0';
        path[strcspn(path, "\n")] = '\0';
        if (*controllers && !lists(controllers, controller)) continue;
        for (char *end = path + strlen(path); end; end = strrchr(path, '/')) {
            *end = '\0';
            snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root,
                     *controllers ? controller : "", path);
            found = least(found, measure(folder));
        }
    }
    fclose(groups);
    return found;
}

static uint64_t cgroup_cores(const char *folder) {
    uint64_t quota = read_number(folder, "cpu.max", "", 0,
                                 read_number(folder, "cpu.cfs_quota_us", "", 0, UNLIMITED));
    if (quota == UNLIMITED) return UNLIMITED;
    uint64_t period =
        read_number(folder, "cpu.max", "", 1, read_number(folder, "cpu.cfs_period_us", "", 0, 0));
    return period ? (quota + period - 1) / period : UNLIMITED;
}

/* Version 2 has the label without "total_". */
static uint64_t read_stat(const char *folder, const char *label) {
    return read_number(folder, "memory.stat", label, 0,
                       read_number(folder, "memory.stat", label + strlen("total_"), 0, 0));
}

static uint64_t cgroup_memory(const char *folder) {
    uint64_t limit = read_number(folder, "memory.max", "", 0,
                                 read_number(folder, "memory.limit_in_bytes", "", 0, UNLIMITED));
    /* Above memory.high the kernel throttles a process until it barely moves. */
    limit = least(limit, read_number(folder, "memory.high", "", 0, UNLIMITED));
    if (limit >= UINT64_C(1) << 62) return UNLIMITED;
    uint64_t used = read_number(folder, "memory.current", "", 0,
                                read_number(folder, "memory.usage_in_bytes", "", 0, 0));
    /* The kernel drops cached files before it kills anyone. */
    uint64_t cached =
        read_stat(folder, "total_inactive_file ") + read_stat(folder, "total_active_file ");
    return left_of(limit, left_of(used, cached));
}

unsigned gs_usable_cores(const char *root) {
    long cores = 0;
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
    if (cores < 1) cores = sysconf(_SC_NPROCESSORS_ONLN);
    if (cores <= 1) return 1;
    uint64_t usable = least((uint64_t)cores, least_in_cgroups(root, "cpu", cgroup_cores));
    return usable ? (unsigned)usable : 1;
}

size_t gs_page_size(void) { return (size_t)sysconf(_SC_PAGESIZE); }

static uint64_t left_by_ulimit(const char *root, gs_memory_bound which) {
    enum { ALL_PAGES = 0, DATA_PAGES = 5 }; /* the fields of statm */
    struct rlimit limit;
    if (getrlimit(which == GS_ULIMIT_V ? RLIMIT_AS : RLIMIT_DATA, &limit) != 0 ||
        limit.rlim_cur == RLIM_INFINITY)
        return UNLIMITED;
    uint64_t pages =
        read_number(root, "proc/self/statm", "", which == GS_ULIMIT_V ? ALL_PAGES : DATA_PAGES, 0);
    return left_of(limit.rlim_cur, pages * gs_page_size());
}

uint64_t gs_free_memory(const char *root, unsigned neighbours, gs_memory_bound *bound) {
    uint64_t half_of_all = (uint64_t)sysconf(_SC_PHYS_PAGES) / 2 * (gs_page_size() / 1024);
    uint64_t machine = 1024 * read_number(root, "proc/meminfo", "MemAvailable:", 0, half_of_all);
    const uint64_t left[] = {[GS_MACHINE_MEMORY] = machine / (neighbours + 1),
                             [GS_CGROUP_MEMORY] =
                                 least_in_cgroups(root, "memory", cgroup_memory) / (neighbours + 1),
                             [GS_ULIMIT_V] = left_by_ulimit(root, GS_ULIMIT_V),
                             [GS_ULIMIT_D] = left_by_ulimit(root, GS_ULIMIT_D)};
    *bound = GS_MACHINE_MEMORY;
    for (gs_memory_bound other = GS_CGROUP_MEMORY; other <= GS_ULIMIT_D; other++)
        if (left[other] < left[*bound]) *bound = other;
    return left[*bound];
}

uint64_t gs_affordable_threads(const char *root) {
    /* A thread has a stack, and the C library reserves a heap for it, which only ulimit -v counts.
     */
    enum { STACK = 8 << 20, HEAP = 64 << 20, SHARE = 16 };
    return least(left_by_ulimit(root, GS_ULIMIT_V) / SHARE / (STACK + HEAP),
                 left_by_ulimit(root, GS_ULIMIT_D) / SHARE / STACK);
}
