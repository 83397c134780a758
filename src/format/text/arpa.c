#include "format/text/arpa.h"

#include <math.h>

#define LOG_OF_ZERO (-99.0) /* by the format's custom */

typedef struct {
    const Estimator *estimator;
    GString *out;
    unsigned length;
} Writer;

static void write_logarithm(GString *out, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double logarithm = value > 0 ? MIN(log10(value), 0) : LOG_OF_ZERO;
    g_string_append(out, g_ascii_formatd(text, sizeof text, "%.7f", logarithm));
}

/* The context that a reader is in when it looks the gram up. A short gram that opens no sequence is
 * reached only by backing off. */
static Context context_of(const Writer *writer, const Token *tokens, GramId gram, unsigned length)
{
    return (Context){gram, tokens[0] == TOKEN_START ? length : writer->estimator->settings.order};
}

static void write_gram(const Token *tokens, GramId gram, void *data)
{
    const Writer *writer = data;
    const Estimator *estimator = writer->estimator;
    unsigned last = writer->length - 1;
    Context before = context_of(writer, tokens, ngrams_find(estimator->ngrams, tokens, last), last);
    write_logarithm(writer->out, tokens[last] == TOKEN_START
                                     ? 0
                                     : estimator_probability(estimator, before, tokens[last]));
    for (unsigned i = 0; i <= last; i++) {
        const char *word = vocabulary_text(estimator->model->vocabulary, tokens[i]);
        g_string_append_c(writer->out, i == 0 ? '\t' : ' ');
        g_string_append(writer->out, *word == ' ' ? "<space>" : word);
    }
    if (last < estimator->settings.order && tokens[last] != TOKEN_END) {
        bool seen = estimator_uses_counts(estimator, context_of(writer, tokens, gram, last + 1));
        g_string_append_c(writer->out, '\t');
        write_logarithm(writer->out, seen ? estimator->shares[gram].rest : 1);
    }
    g_string_append_c(writer->out, '\n');
}

GString *arpa_write(const Estimator *estimator, Progress *progress, GError **error)
{
    const Ngrams *ngrams = estimator->ngrams;
    unsigned order = estimator->settings.order;
    if (ngrams->level[order + 2] > ARPA_MAX_GRAMS)
        return fail_null(error, ERROR_LIMIT,
                         "An ARPA file takes at most %s grams. Lower the order.",
                         number_grouped(ARPA_MAX_GRAMS).text);
    g_autoptr(GString) out = g_string_new("\\data\\\n");
    for (unsigned n = 1; n <= order + 1; n++)
        g_string_append_printf(out, "ngram %u=%u\n", n,
                               ngrams->level[n + 1] - ngrams->level[n] + (n == 1));
    progress_begin(progress, "Writing");
    for (Writer writer = {estimator, out, 1}; writer.length <= order + 1; writer.length++) {
        double done = (double)ngrams->level[writer.length] / ngrams->level[order + 2];
        if (!progress_update(progress, done, error))
            return NULL;
        g_string_append_printf(out, "\n\\%u-grams:\n", writer.length);
        if (writer.length == 1) {
            Context empty = {GRAM_ROOT, order};
            write_logarithm(out, estimator_probability(estimator, empty, TOKEN_UNKNOWN));
            g_string_append(out, "\t<unk>\n");
        }
        ngrams_visit(ngrams, writer.length, write_gram, &writer);
    }
    g_string_append(out, "\n\\end\\\n");
    return g_steal_pointer(&out);
}
