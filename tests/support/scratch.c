#include "support/scratch.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

static char *folder;

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static const char *join(const char *parent, const char *name)
{
    g_autofree char *path = g_build_filename(parent, name, NULL);
    return g_intern_string(path);
}

const char *scratch_path(const char *name)
{
    if (!folder) {
        folder = g_dir_make_tmp("markovlab-XXXXXX", NULL);
        g_assert_nonnull(folder);
        atexit(remove_folder);
    }
    return join(folder, name);
}

const char *scratch_file(const char *name, const char *contents)
{
    const char *path = scratch_path(name);
    g_assert_true(
        g_file_set_contents_full(path, contents, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL));
    return path;
}

char *read_whole(const char *path)
{
    char *contents = NULL;
    GError *error = NULL;
    g_file_get_contents(path, &contents, NULL, &error);
    g_assert_no_error(error);
    return contents;
}

const char *fixture_path(const char *name)
{
    return join(TOP_SRCDIR "/tests/data", name);
}

const char *book_path(const char *name)
{
    const char *books = g_getenv("MARKOVLAB_BOOKS");
    if (books && g_file_test(join(books, name), G_FILE_TEST_EXISTS))
        return join(books, name);
    g_test_skip_printf("%s is not in the folder MARKOVLAB_BOOKS", name);
    return NULL;
}
