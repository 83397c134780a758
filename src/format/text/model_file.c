#include "format/text/model_file.h"

#include "base/file.h"
#include "text/soundness.h"

#define BYTE_ORDER_MARK 0x01020304
#define FIRST_LINE MODEL_FILE_MAGIC G_STRINGIFY(MODEL_FILE_VERSION) "\n"

typedef struct {
    char first_line[24];
    uint64_t checksum; /* of everything after it */
    uint32_t byte_order;
    uint32_t order, unit, split, smoothing, smoothing_chosen;
    char epsilon[32];
    uint32_t parts, length, names_size, words_size, text_size;
    GramId level[11];
} Header;

typedef struct {
    double weight;
    uint32_t offset, position;
} PartRecord;

G_STATIC_ASSERT(sizeof(Header) == 152 && sizeof(PartRecord) == 16 && sizeof(Gram) == 20);
G_STATIC_ASSERT(sizeof((Header){0}.level) == sizeof((Ngrams){0}.level));

/* In the file's order, which keeps each aligned without padding. */
enum {
    HEADER,
    PARTS,
    GRAMS,
    POSITIONS,
    TOKENS,
    ENDS,
    NAMES,
    WORDS,
    TEXT,
    SECTIONS
};

/* Sets the sizes that the header states, and returns their sum. */
static uint64_t measure_sections(const Header *header, FilePiece sections[SECTIONS])
{
    size_t grams = (size_t)header->level[MIN(header->order, NGRAMS_MAX_ORDER) + 2] + 1;
    sections[HEADER].size = sizeof *header;
    sections[PARTS].size = header->parts * sizeof(PartRecord);
    sections[GRAMS].size = grams * sizeof(Gram);
    sections[POSITIONS].size = sections[TOKENS].size = sections[ENDS].size =
        header->length * sizeof(uint32_t);
    sections[NAMES].size = header->names_size;
    sections[WORDS].size = header->words_size;
    sections[TEXT].size = (size_t)header->text_size + 1;
    uint64_t total = 0;
    for (int i = 0; i < SECTIONS; i++)
        total += sections[i].size;
    return total;
}

/* False if the file is not as long as its header says. */
static bool find_sections(const char *data, size_t size, FilePiece sections[SECTIONS])
{
    if (size < sizeof(Header) || measure_sections((const Header *)data, sections) != size)
        return false;
    for (int i = 0; i < SECTIONS; data += sections[i++].size)
        sections[i].data = data;
    return true;
}

static uint64_t mix(uint64_t sum, uint64_t word)
{
    sum = (sum ^ word) * 0x9e3779b97f4a7c15;
    return sum << 31 | sum >> 33;
}

/* GChecksum's digests would take longer than training does. */
static uint64_t checksum_of(const FilePiece sections[SECTIONS])
{
    uint64_t a = 1, b = 2, c = 3, d = 4;
    for (int i = 0; i < SECTIONS; i++) {
        const char *data = sections[i].data;
        for (size_t at = i == HEADER ? offsetof(Header, byte_order) : 0; at < sections[i].size;
             at += 32) {
            uint64_t words[4] = {0};
            if (sections[i].size - at >= sizeof words)
                memcpy(words, data + at, sizeof words);
            else
                memcpy(words, data + at, sections[i].size - at);
            a = mix(a, words[0]);
            b = mix(b, words[1]);
            c = mix(c, words[2]);
            d = mix(d, words[3]);
        }
    }
    return mix(mix(mix(mix(0, a), b), c), d);
}

void model_file_seal(void *data, size_t size)
{
    FilePiece sections[SECTIONS];
    if (find_sections(data, size, sections))
        ((Header *)data)->checksum = checksum_of(sections);
}

bool model_file_is_model(const void *data, size_t size)
{
    size_t length = strlen(MODEL_FILE_MAGIC);
    return size > length && memcmp(data, MODEL_FILE_MAGIC, length) == 0 &&
           g_ascii_isdigit(((const char *)data)[length]);
}

static void append_string(GString *strings, const char *string)
{
    g_string_append_len(strings, string, (gssize)strlen(string) + 1);
}

bool model_file_write(const TextModel *model, const TextSettings *settings, const char *path,
                      GError **error)
{
    if (model->length == 0)
        return fail(error, ERROR_USAGE, "A shipped language needs no saving. Use it by its code.");
    g_autofree PartRecord *records = g_new(PartRecord, model->parts->len);
    g_autoptr(GString) names = g_string_new(""), words = g_string_new("");
    for (guint i = 0; i < model->parts->len; i++) {
        const TextPart *part = &g_array_index(model->parts, TextPart, i);
        records[i] = (PartRecord){part->weight, part->offset, part->position};
        append_string(names, part->name);
    }
    for (Token token = TOKEN_FIRST; token < vocabulary_limit(model->vocabulary); token++)
        append_string(words, vocabulary_text(model->vocabulary, token));

    Header header = {.first_line = FIRST_LINE,
                     .byte_order = BYTE_ORDER_MARK,
                     .order = model->settings.order,
                     .unit = model->settings.unit,
                     .split = model->settings.split,
                     .smoothing = settings->smoothing,
                     .smoothing_chosen = settings->chosen[SETTING_SMOOTHING],
                     .parts = model->parts->len,
                     .length = (uint32_t)model->length,
                     .names_size = (uint32_t)names->len,
                     .words_size = (uint32_t)words->len,
                     .text_size = (uint32_t)model->text_size};
    g_strlcpy(header.epsilon, settings->epsilon.text, sizeof header.epsilon);
    memcpy(header.level, model->ngrams->level, sizeof header.level);
    const void *const data[SECTIONS] = {
        &header,       records,     model->ngrams->grams, model->ngrams->positions,
        model->tokens, model->ends, names->str,           words->str,
        model->text};
    FilePiece sections[SECTIONS];
    measure_sections(&header, sections);
    for (int i = 0; i < SECTIONS; i++)
        sections[i].data = data[i];
    header.checksum = checksum_of(sections);
    return file_write_pieces(path, sections, SECTIONS, error);
}

/* Takes one string and its NUL off the section. NULL if there is none, or it is not UTF-8. */
static const char *take_string(FilePiece *section)
{
    const char *string = section->data, *end = memchr(string, '\0', section->size);
    if (!end || !g_utf8_validate(string, -1, NULL))
        return NULL;
    section->size -= (size_t)(end + 1 - string);
    section->data = end + 1;
    return string;
}

static bool read_settings(TextSettings *settings, const Header *header)
{
    *settings = text_settings_default();
    if (header->order > NGRAMS_MAX_ORDER || header->unit > UNIT_LETTER ||
        header->split > SPLIT_SENTENCES || header->smoothing >= SMOOTHING_COUNT)
        return false;
    const char *epsilon = take_string(&(FilePiece){header->epsilon, sizeof header->epsilon});
    if (!epsilon || !text_settings_choose(settings, SETTING_EPSILON, "", epsilon, NULL))
        return false;
    settings->order = header->order;
    settings->unit = header->unit;
    settings->split = header->split;
    settings->smoothing = header->smoothing;
    settings->chosen[SETTING_SMOOTHING] = header->smoothing_chosen != 0;
    return true;
}

static bool read_strings(TextModel *model, const Header *header, FilePiece sections[SECTIONS])
{
    const PartRecord *records = sections[PARTS].data;
    for (uint32_t i = 0; i < header->parts; i++) {
        TextPart part = {g_strdup(take_string(&sections[NAMES])), records[i].weight,
                         records[i].offset, records[i].position};
        if (!part.name)
            return false;
        g_array_append_val(model->parts, part);
    }
    for (Token token = TOKEN_FIRST; sections[WORDS].size > 0; token++) {
        const char *word = take_string(&sections[WORDS]);
        if (!word || !*word || vocabulary_add(model->vocabulary, word, strlen(word)) != token)
            return false;
    }
    return true;
}

static TextModel *assemble(GBytes *bytes, FilePiece sections[SECTIONS])
{
    const Header *header = sections[HEADER].data;
    TextSettings settings;
    if (memcmp(header->first_line, (Header){.first_line = FIRST_LINE}.first_line,
               sizeof header->first_line) != 0 ||
        header->checksum != checksum_of(sections) || !read_settings(&settings, header))
        return NULL;
    g_autoptr(TextModel) model = text_model_new(&settings);
    model->storage = g_bytes_ref(bytes);
    model->text = (char *)sections[TEXT].data;
    model->text_size = header->text_size;
    model->tokens = (Token *)sections[TOKENS].data;
    model->ends = (uint32_t *)sections[ENDS].data;
    model->length = header->length;
    model->ngrams = g_new(Ngrams, 1);
    *model->ngrams = (Ngrams){.order = header->order,
                              .grams = (Gram *)sections[GRAMS].data,
                              .positions = (uint32_t *)sections[POSITIONS].data};
    memcpy(model->ngrams->level, header->level, sizeof header->level);
    return read_strings(model, header, sections) && text_model_is_sound(model)
               ? g_steal_pointer(&model)
               : NULL;
}

TextModel *model_file_read(GBytes *bytes, const char *name, GError **error)
{
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    if (!model_file_is_model(data, size))
        return fail_null(error, ERROR_INPUT, "%s is not a saved model. Make one with train.", name);
    g_autofree char *rest =
        g_strndup(data + strlen(MODEL_FILE_MAGIC), MIN(size - strlen(MODEL_FILE_MAGIC), 8));
    guint64 version = g_ascii_strtoull(rest, NULL, 10);
    if (version > MODEL_FILE_VERSION)
        return fail_null(error, ERROR_INPUT,
                         "%s has the newer format version %" G_GUINT64_FORMAT
                         ". Use a newer markovlab, or train it again.",
                         name, version);
    if (size >= sizeof(Header) &&
        ((const Header *)data)->byte_order == GUINT32_SWAP_LE_BE(BYTE_ORDER_MARK))
        return fail_null(error, ERROR_INPUT,
                         "%s was saved on a machine of the other byte order. Train it again here.",
                         name);
    FilePiece sections[SECTIONS];
    TextModel *model = find_sections(data, size, sections) ? assemble(bytes, sections) : NULL;
    return model ? model
                 : fail_null(error, ERROR_INPUT,
                             "%s: this model is damaged or cut short. Train it again.", name);
}
