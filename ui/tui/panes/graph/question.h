/* Asks for a name or a number on the pane's last row, and makes the change with the answer. */
#pragma once

#include "tui/panes/graph/graph.h"

typedef enum {
    ASK_NEW_NAME,
    ASK_OTHER_NAME,
    ASK_TARGET, /* then ASK_TARGET_CHANCE */
    ASK_TARGET_CHANCE,
    ASK_CHANCE,
    ASK_SEARCH,
} EditQuestionKind;

void question_ask(GraphPane *pane, EditQuestionKind kind);
void question_drop(GraphPane *pane);

/* These need pane->question. */
void question_key(GraphPane *pane, Key key);
void question_paste(GraphPane *pane, const char *text);
const char *question_hints(const GraphPane *pane);
const char *question_advice(const GraphPane *pane);

/* A list of states, if the question has one, covers `list`. */
void question_paint(GraphPane *pane, Area line, Area list);
