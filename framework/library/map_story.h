/* Puts the survey of a map into words: what is out of reach, which lock is in the way, and where
 * that lock's keys are. */
#ifndef GS_LIBRARY_MAP_STORY_H
#define GS_LIBRARY_MAP_STORY_H

#include "library/remarks.h"

/* Returns the number of remarks that it wrote. A lack of memory is noted in the writer. */
size_t gs_write_map_story(gs_writer *writer, const gs_map *map);

#endif
