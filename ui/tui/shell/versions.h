/* The inside of Document: document.c keeps its history, and saving.c its files. */
#pragma once

#include "tui/shell/history.h"
#include "tui/shell/recovery.h"

#include <glib/gstdio.h>

/* A chain that was opened or made, through all its edits. */
typedef struct {
    guint number;
    char *name, *path;
    char *source;         /* the file that it was read from, in any format, or NULL */
    guint saved_revision; /* the one that its file holds, or that it came as */
    GStatBuf file;        /* as last read or written; zeros if replacing it needs the user's word */
} Opening;

typedef struct {
    Draft *draft;
    Opening *opening;
    guint revision;
    bool by_lesson;
} Version;

struct DocumentInternals {
    App *app;
    GArray *versions;
    guint present;
    GPtrArray *openings;
    guint revisions;    /* how many have been made */
    Recovery *recovery; /* reference-counted: a worker may outlive the document */
    bool abandoned, ever_unsaved;
    Job *results_job, *copy_job, *arrival_job;
};

static inline Version *version_at(const Document *document, guint index)
{
    return &g_array_index(document->internals->versions, Version, index);
}

static inline Version *present_version(const Document *document)
{
    return version_at(document, document->internals->present);
}

/* Whether this is the user's last edit of its chain, and is in no file. The chains that redo leads
 * to count as well, since undoing them is the only way back to an earlier one. */
bool version_is_unsaved(const Document *document, guint index);

/* Takes another chain, whose own file is `path` or NULL. Unless `saved`, it is unsaved work. */
void document_begin_opening(Document *document, Draft *draft, const char *name, const char *path,
                            bool saved);

/* document_protect() on a worker. */
void document_protect_soon(Document *document);
