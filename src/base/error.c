#include "base/error.h"

GQuark markov_error_quark(void)
{
    return g_quark_from_static_string("markov-error");
}
