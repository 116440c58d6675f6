/* --generate prints one random input. */
#ifndef GS_TOOLS_GENERATE_H
#define GS_TOOLS_GENERATE_H

#include "tools/generator.h"

typedef enum { GS_GENERATE_SMALL, GS_GENERATE_LARGE, GS_GENERATE_HARD } gs_generate_mode;

/* A hard input climbs for so many seconds. Returns false after an error. */
bool gs_generate(gs_generator *generator, gs_generate_mode mode, double seconds);

#endif
