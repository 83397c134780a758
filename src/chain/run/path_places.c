#include "chain/run/path_places.h"

#include "chain/draft.h"

#define BLANKS " \t\r\n"

typedef struct {
    const Chain *chain;
    GArray *places;
    bool has_gaps; /* no state is called ? */
} PlaceReader;

static size_t separator_length(const char *at)
{
    static const char *const separators[] = {"->", "→", ">", ",", ";"};
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++)
        if (strncmp(at, separators[i], strlen(separators[i])) == 0)
            return strlen(separators[i]);
    return 0;
}

/* Up to the next separator outside brackets, or to one of `ends`. */
static size_t piece_length(const char *at, const char *ends)
{
    size_t length = 0;
    for (int depth = 0; at[length] && !strchr(ends, at[length]); length++) {
        if (length > DRAFT_MAX_NAME_BYTES || (depth <= 0 && separator_length(at + length)))
            break;
        depth += (at[length] == '(') - (at[length] == ')');
    }
    return length;
}

/* Adds the state whose name is the next `length` bytes, and moves past them. */
static bool take_name(PlaceReader *reader, const char **at, size_t length, GError **error)
{
    g_autofree char *name = g_strchomp(g_strndup(*at, length));
    State state = chain_find(reader->chain, name, error);
    if (state == NO_STATE)
        return false;
    g_array_append_val(reader->places, state);
    *at += length;
    return true;
}

static bool take_quoted(PlaceReader *reader, const char **text, GError **error)
{
    g_autoptr(GString) name = g_string_new(NULL);
    const char *at = *text + 1;
    for (; *at && *at != '"'; at++)
        g_string_append_c(name, *at == '\\' && at[1] ? *++at : *at);
    *text = at + (*at == '"');
    State state = chain_find(reader->chain, name->str, error);
    g_array_append_val(reader->places, state);
    return state != NO_STATE;
}

/* A whole word that names a state is that state, whatever signs it holds. Failing that and its
 * first piece, the name may have blanks, as in "New York > Paris". */
static bool take_next(PlaceReader *reader, const char **at, bool begins_word, GError **error)
{
    if (**at == '"')
        return take_quoted(reader, at, error);
    size_t piece = piece_length(*at, BLANKS), word = begins_word ? strcspn(*at, BLANKS) : piece;
    if (word > piece && take_name(reader, at, word, NULL))
        return true;
    if (piece == 0) {
        *at += separator_length(*at);
        return true;
    }
    bool is_gap = reader->has_gaps && strspn(*at, "?") >= piece;
    if (!(is_gap && piece == 1) && take_name(reader, at, piece, NULL))
        return true;
    for (; is_gap && piece > 0; piece--, ++*at)
        g_array_append_val(reader->places, (State){NO_STATE});
    return is_gap || take_name(reader, at, piece_length(*at, "\r\n"), NULL) ||
           take_name(reader, at, piece, error);
}

GArray *path_read_places(const Chain *chain, const char *text, GError **error)
{
    g_autoptr(GArray) places = g_array_new(false, false, sizeof(State));
    PlaceReader reader = {chain, places, chain_find(chain, "?", NULL) == NO_STATE};
    for (const char *at = text; *(at += strspn(at, BLANKS));)
        if (!take_next(&reader, &at, at == text || strchr(BLANKS, at[-1]), error))
            return NULL;
    if (places->len == 0)
        return fail_null(error, ERROR_INPUT, "A path needs at least one state, as in \"%s\".",
                         chain->names[0]);
    return g_steal_pointer(&places);
}
