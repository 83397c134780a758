#include "support/sample_chains.h"

#include "chain/make/family.h"
#include "format/read.h"

Chain *chain_of_text(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Draft) draft = read_draft_text(text, strlen(text), "test", NULL, NULL, &error);
    Chain *chain = draft ? draft_build(draft, NULL, &error) : NULL;
    if (!chain)
        g_error("%s, in:\n%s", error->message, text);
    return chain;
}

Chain *chain_of_family(const char *name, const char *size, const char *setting)
{
    FamilyRequest request = {.seed = 1};
    g_assert_true(family_read_words(&request, (const char *[]){size, setting, NULL}, NULL));
    g_autoptr(Draft) draft = family_make(family_find(name, NULL), &request, NULL);
    return draft_build(draft, NULL, NULL);
}

Chain *chain_at_random(Random *random)
{
    static const char *const weights[] = {"1/3",   "1/7",   "0.25",  "1e-12",
                                          "1e-15", "1e-30", "1e-150"};
    g_autoptr(GString) text = g_string_new("markovlab chain 1\n");
    unsigned size = 1 + random_below(random, RANDOM_MAX_STATES);
    for (unsigned from = 0; from < size; from++) {
        unsigned to = random_below(random, size), others = random_below(random, MIN(3, size));
        g_string_append_printf(text, "s%u -> s%u *\n", from, to);
        for (unsigned i = 1; i <= others; i++)
            g_string_append_printf(text, "s%u -> s%u %s\n", from, (to + i) % size,
                                   weights[random_below(random, G_N_ELEMENTS(weights))]);
    }
    return chain_of_text(text->str);
}
