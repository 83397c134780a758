/* The search that solves real messages: it finds the language, the layout and the key. */
#pragma once

#include "cipher/kinds/kind.h"

/* Why a reading is not to be trusted. */
typedef enum {
    DOUBT_NONE,
    DOUBT_TOO_SHORT, /* other readings are about as good */
    DOUBT_RANDOM,
    DOUBT_VIGENERE,
    DOUBT_TRANSPOSITION,
    DOUBT_FOREIGN, /* a substitution, perhaps, but not of this language */
} Doubt;

/* Another reading of the same message that is nearly as likely. */
typedef struct {
    CipherKey key;
    char *plaintext;
    double probability;
} Rival;

#define RIVALS_MAX 5

typedef struct {
    Language *language;
    Message *message; /* the layout that was chosen */
    GeneralKey general;
    CipherKey key;     /* the same for a simple substitution; of no use for other kinds */
    bool *word_starts; /* as cipher_key_read() takes them; NULL unless the message has no spaces */
    char *plaintext;
    double log_score;    /* ln of the plaintext's probability in the language */
    guint64 evaluations; /* keys scored, whole or in part */

    /* The rest is set only once the search has ended. */
    char *key_name;     /* "a shift of 3", "Atbash"; NULL for a general key */
    char *keyword;      /* of a simple substitution that has one, or NULL */
    guint64 unsettled;  /* a bit for each symbol whose letter the message cannot settle */
    double probability; /* that nine letters in ten are right, if it is in this language at all */
    Doubt doubt;        /* DOUBT_NONE means confident */
    char *reason;       /* the doubt as a phrase for people, or NULL */
    Rival rivals[RIVALS_MAX];
    guint rival_count;
} Decipherment;

void decipherment_free(Decipherment *solution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Decipherment, decipherment_free)

/* All zero gives the defaults. */
typedef struct {
    const Language *language; /* NULL tries the shipped ones */
    const KeyKind *kind;      /* NULL tries them all */
    const char *locks;        /* as cipher_key_lock() reads them, or NULL */
    const char *const *known; /* words or phrases that the plaintext holds; NULL-terminated */
    guint threads;            /* 0 uses every core; the answer never depends on it */

    /* Called on the searching thread with each better reading, which the callee then owns. */
    void (*improved)(Decipherment *best_so_far, void *data);
    void *data;
} SearchOptions;

/* Solves a UTF-8 ciphertext. Fails if it has no symbols or too many, if the locks and the known
 * words cannot all hold, or once `progress` is cancelled. */
Decipherment *search_text(const char *text, const SearchOptions *options, Progress *progress,
                          GError **error);

/* The same for one layout. */
Decipherment *search_message(const Message *message, const SearchOptions *options,
                             Progress *progress, GError **error);
