#pragma once

#include <glib.h>

/* The ASCII character that stands for any other where the locale is not UTF-8. */
char ascii_twin(gunichar character);
