#include "text/units.h"

#include <string.h>
#include <strings.h>

static const char size_prefixes[] = "KMGTP";

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

const char *gs_scan_number(const char *text, uint64_t *number) {
    for (*number = 0; is_digit(*text); text++)
        if (__builtin_mul_overflow(*number, 10U, number) ||
            __builtin_add_overflow(*number, (unsigned)(*text - '0'), number))
            return NULL;
    return text;
}

bool gs_parse_number(const char *text, uint64_t *number) {
    const char *end = gs_scan_number(text, number);
    return end && end != text && !*end;
}

/* Returns the unit that follows a decimal number, or NULL. */
static const char *scan_decimal(const char *text, double *value) {
    uint64_t whole;
    const char *end = gs_scan_number(text, &whole);
    if (!end || (end == text && *end != '.')) return NULL;
    *value = (double)whole;
    if (*end == '.') {
        if (!is_digit(*++end)) return NULL;
        for (double place = 10; is_digit(*end); end++) {
            *value += (*end - '0') / place;
            place *= 10;
        }
    }
    return end + strspn(end, GS_BLANKS);
}

bool gs_parse_size(const char *text, uint64_t *bytes) {
    double value;
    const char *unit = scan_decimal(text, &value);
    if (!unit) return false;
    for (unsigned power = 0; size_prefixes[power]; power++) {
        if (strncasecmp(unit, &size_prefixes[power], 1) != 0) continue;
        value *= (double)(UINT64_C(1024) << 10 * power);
        unit += strcasecmp(unit + 1, "iB") == 0 ? 2 : 1;
        break;
    }
    if ((*unit && strcasecmp(unit, "B") != 0) || value < 1 || value >= 0x1p63) return false;
    *bytes = (uint64_t)value;
    return true;
}

bool gs_parse_duration(const char *text, double *seconds) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"", 1},     {"ms", 0.001}, {"s", 1},    {"m", 60},
                 {"min", 60}, {"h", 3600},   {"d", 86400}};
    const char *unit = scan_decimal(text, seconds);
    for (size_t i = 0; unit && i < sizeof units / sizeof *units; i++)
        if (strcasecmp(unit, units[i].name) == 0) return (*seconds *= units[i].seconds) > 0;
    return false;
}

gs_phrase gs_show_size(uint64_t bytes) {
    double value = (double)bytes / 1024;
    const char *prefix = size_prefixes;
    for (; value >= 1024 && prefix[1]; prefix++) value /= 1024;
    gs_phrase shown;
    if (bytes < 1024) snprintf(shown.text, sizeof shown.text, "%u B", (unsigned)bytes);
    else snprintf(shown.text, sizeof shown.text, "%.1f %ciB", value, *prefix);
    return shown;
}
