/* Keeps the document's results in step with its draft, on the worker. */
#pragma once

#include "tui/document.h"
#include "tui/job.h"

void results_clear(Document *document);

/* Clears them and computes them anew, through the job in *slot. */
void results_start(App *app, Document *document, Job **slot);
