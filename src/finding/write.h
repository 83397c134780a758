/* The forms in which a finding is written. Each appends it to `out`, and keeps users' text as text.
 * With `exact`, fractions are given however long they are. */
#pragma once

#include "finding/finding.h"

typedef void FindingWriter(const Finding *finding, bool exact, GString *out);

/* Aligned for a terminal, with decimals beside fractions. */
FindingWriter finding_write_text;

/* For programs: decimals that read back to the same doubles, and no sentences. An empty line parts
 * one table from the next. */
FindingWriter finding_write_csv, finding_write_tsv;

FindingWriter finding_write_markdown;

/* It needs no package, and compiles both by itself and inside a document. */
FindingWriter finding_write_latex;

/* One FINDING_LINE as text has it: "Relaxation time: 12.5 (25/2)". */
void finding_write_line(const FindingPart *line, bool exact, GString *out);
