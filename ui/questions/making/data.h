/* Observed sequences as a question's input, and the tests of them that fit and orders share. */
#pragma once

#include "chain/make/fit/orders.h"
#include "questions/chain/common.h"

extern const Parameter data_parameters[];

/* The sequences in the operands, read as those options say. */
const Sequences *data_read(Inquiry *inquiry, GError **error);

bool report_orders(Inquiry *inquiry, const Sequences *data, unsigned order, GError **error);
bool report_drift(Inquiry *inquiry, const Sequences *data, unsigned order, GError **error);
