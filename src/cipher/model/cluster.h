/* Sorts words into classes that keep the same company, such as days, or verbs in the past tense. */
#pragma once

#include "cipher/model/counts.h"

/* The class of each word, below `class_count`; rare words get RARE_CLASS. It takes some tens of
 * seconds for ten million words of text. The caller frees the array. */
WordClass *cluster_words(const WordCounts *counts, guint class_count);
