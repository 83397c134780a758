/* The textbook families of chains. One table serves `markovlab new` and the screen's :new. */
#pragma once

#include "chain/draft.h"

#define FAMILY_MAX_STATES 2000000u
#define FAMILY_MAX_EDGES 12000000u

/* X(identifier, name, placeholder, help) for every setting that some family takes. */
#define FAMILY_SETTINGS(X)                                                                         \
    X(CHANCE, "p", "P", "The chance of a step up, a win or heads (1/2)")                           \
    X(STAY, "stay", "P", "The chance of not moving at all (0)")                                    \
    X(ENDS, "ends", "RULE", "At an edge: stay, reflect, absorb or wrap")                           \
    X(UP, "up", "P[,P...]", "The chance of a birth, or one for each of 0 to N-1 (1/3)")            \
    X(DOWN, "down", "P[,P...]", "The chance of a death, or one for each of 1 to N (1/2)")          \
    X(MUTATION, "mutation", "P", "The chance that a gene changes its type (0)")                    \
    X(FITNESS, "fitness", "F", "The counted type's relative fitness (1)")                          \
    X(JUMPS, "jumps", "A:B,...", "The snakes and ladders, or none (the classic board)")            \
    X(DIE, "die", "FACES", "The faces of the die (6)")                                             \
    X(FINISH, "finish", "RULE", "A throw past the last square: stay, win or bounce (stay)")        \
    X(DEGREE, "degree", "K", "The edges from each state, or all (3)")                              \
    X(START, "start", "STATE", "The state to start in")

typedef enum {
#define X(identifier, name, placeholder, help) SETTING_##identifier,
    FAMILY_SETTINGS(X)
#undef X
    FAMILY_SETTING_COUNT
} FamilySetting;

typedef struct {
    const char *argument; /* the size, mostly; NULL for the family's example */
    const char *settings[FAMILY_SETTING_COUNT]; /* NULL for the default */
    const Draft *graph; /* for a family that reads_graph: the argument's weights */
    guint64 seed;
    Progress *progress;
} FamilyRequest;

typedef struct {
    const char *name;
    const char *placeholder; /* of the argument */
    const char *example;     /* an argument of classroom size */
    const char *summary;
    guint settings; /* a bit for each FamilySetting that it takes, besides SETTING_START */
    bool reads_graph;
    bool (*fill)(Draft *draft, const FamilyRequest *request, GError **error);
} Family;

/* Ends with a NULL name. */
extern const Family families[];

/* The family of that name or unambiguous beginning; the error lists the names. */
const Family *family_find(const char *name, GError **error);

const char *family_setting_name(FamilySetting setting);

/* "gambler N [--p]". The caller frees it. */
char *family_usage(const Family *family);

/* Reads NULL-terminated words such as "10", "p=0.4" or "--p", "0.4". The request points into them.
 */
bool family_read_words(FamilyRequest *request, const char *const *words, GError **error);

/* The chain, in exact fractions unless they would run to hundreds of digits. */
Draft *family_make(const Family *family, const FamilyRequest *request, GError **error);
