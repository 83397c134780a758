/* The textbook families of chains. One table serves `markovlab new` and the screen's :new. */
#pragma once

#include "chain/make/families/request.h"

typedef struct {
    const char *name;
    const char *placeholder; /* of the argument */
    const char *example;     /* an argument of classroom size */
    const char *summary;
    guint settings; /* a bit for each FamilySetting that it takes, besides SETTING_START */
    bool reads_graph;
    bool (*fill)(Draft *draft, const FamilyRequest *request, GError **error);
    guint edition; /* rises with each release that adds families; see family_find() */
} Family;

/* By rising edition. Ends with a NULL name. */
extern const Family families[];

/* The family of that name or beginning. Only those of the earliest edition that fit are looked at,
 * so a beginning never changes its meaning. The error lists the names. */
const Family *family_find(const char *name, GError **error);

/* "gambler N [--p]". The caller frees it. */
char *family_usage(const Family *family);

/* The chain, in exact fractions unless they would run to hundreds of digits. */
Draft *family_make(const Family *family, const FamilyRequest *request, GError **error);
