/* SubRip (.srt) and WebVTT, which are known by their content. */
#pragma once

#include "text/span.h"

/* The dialogue alone, a cue a line, marked as prose that runs on; NULL if the text is no subtitles.
 * The caller frees it. */
GString *subtitles_dialogue(Span text);
