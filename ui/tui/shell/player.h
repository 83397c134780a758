/* Plays a lesson. A slide is reached by running its part's commands from fresh panes, so it looks
 * the same from either direction, whatever the teacher did in between. */
#pragma once

#include "format/lesson.h"
#include "tui/app.h"

typedef struct Player Player;

/* Takes the lesson and goes to its first slide. */
Player *player_new(App *app, Lesson *lesson);
void player_free(Player *player);

/* One slide on or back. From outside the lesson it returns to the slide that was left. */
void player_turn(Player *player, int direction);

/* To a slide's typed number. */
bool player_go(Player *player, const char *number, GError **error);

/* Leaves the lesson, keeping the screen as it is, or comes back. */
void player_toggle(Player *player);

/* Runs waiting commands, for as long as no job is running. */
void player_advance(Player *player);

bool player_is_replaying(const Player *player);

/* Whether it has begun to run a slide's commands, and has not finished. */
bool player_is_speaking(const Player *player);

bool player_has_caption(const Player *player);
int player_caption_height(const Player *player, Area available);
void player_paint(const Player *player, Area area);
