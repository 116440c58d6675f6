#include "base/monitor.h"

#include "base/machine.h"

void gs_monitor_stop(gs_monitor *monitor, gs_stop why) {
    int now = monitor->stop;
    while (now < (int)why && !atomic_compare_exchange_weak(&monitor->stop, &now, (int)why))
        continue;
}

void gs_monitor_fault(gs_monitor *monitor, const char *how) {
    const char *none = NULL; /* Later faults follow from the first. */
    atomic_compare_exchange_strong(&monitor->fault, &none, how);
    gs_monitor_stop(monitor, GS_STOPPED_BY_ERROR);
}

bool gs_monitor_poll(gs_monitor *monitor) {
    if (monitor->cancelled && *monitor->cancelled) gs_monitor_stop(monitor, GS_STOPPED_BY_CANCEL);
    if (monitor->deadline > 0 && gs_now() > monitor->deadline)
        gs_monitor_stop(monitor, GS_STOPPED_BY_TIME);
    return gs_monitor_ok(monitor);
}
