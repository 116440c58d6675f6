#include "tools/crash.h"

#include "base/buffer.h"

static const struct {
    int number;
    const char *name;
} crashes[] = {
    {SIGSEGV, "a segmentation fault"},  {SIGBUS, "a bus error"}, {SIGFPE, "an arithmetic error"},
    {SIGILL, "an illegal instruction"}, {SIGTRAP, "a trap"},     {SIGABRT, "an abort"}};

void gs_catch_crashes(void (*handler)(int number)) {
    static char stack[64 << 10];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_ONSTACK};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < GS_LENGTH(crashes); i++) sigaction(crashes[i].number, &action, NULL);
}

const char *gs_crash_name(int number) {
    for (size_t i = 0; i < GS_LENGTH(crashes); i++)
        if (crashes[i].number == number) return crashes[i].name;
    return "a signal";
}
