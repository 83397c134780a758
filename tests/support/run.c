#include "support/run.h"

#include "support/scratch.h"

#include <sys/wait.h>

Run *run_shell(const char *input, const char *command)
{
    g_autofree char *folder = g_shell_quote(scratch_path(""));
    g_autofree char *script =
        g_strdup_printf("cd %s; PATH='" TOP_BUILDDIR "':$PATH; exec <.input; %s", folder, command);
    scratch_file(".input", input ? input : "");
    const char *argv[] = {"/bin/sh", "-c", script, NULL};
    Run *run = g_new0(Run, 1);
    GError *error = NULL;
    int status;
    g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &run->out, &run->err,
                 &status, &error);
    g_assert_no_error(error);
    run->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    if (strstr(run->err, "Sanitizer") || strstr(run->err, "runtime error:") ||
        strstr(run->err, "-CRITICAL"))
        g_error("%s:\n%s", command, run->err);
    return run;
}

Run *run_markovlab(const char *input, const char *arguments, ...)
{
    va_list list;
    va_start(list, arguments);
    g_autofree char *words = g_strdup_vprintf(arguments, list);
    va_end(list);
    g_autofree char *command = g_strconcat("markovlab ", words, NULL);
    return run_shell(input, command);
}

void run_free(Run *run)
{
    g_free(run->out);
    g_free(run->err);
    g_free(run);
}

JsonObject *run_json(const Run *run)
{
    if (run->status != 0)
        g_error("status %d: %s", run->status, run->err);
    GError *error = NULL;
    g_autoptr(JsonNode) root = json_from_string(run->out, &error);
    g_assert_no_error(error);
    return json_node_dup_object(root);
}

void assert_member(const Run *run, const char *key, const char *expected)
{
    g_autoptr(JsonObject) object = run_json(run);
    if (!json_object_has_member(object, key))
        g_error("no \"%s\" in %s", key, run->out);
    GError *error = NULL;
    g_autoptr(JsonNode) wanted = json_from_string(expected, &error);
    g_assert_no_error(error);
    g_autofree char *found_text = json_to_string(json_object_get_member(object, key), FALSE);
    g_autofree char *wanted_text = json_to_string(wanted, FALSE);
    g_assert_cmpstr(found_text, ==, wanted_text);
}

void assert_refused(const Run *run, int status, const char *part)
{
    assert_contains(run->err, part);
    g_assert_cmpint(run->status, ==, status);
}

void assert_refusals(const char *subcommand, const Refusal *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autoptr(Run) run = run_markovlab(cases[i].input, "%s %s", subcommand, cases[i].options);
        assert_refused(run, cases[i].status, cases[i].part);
    }
}

bool is_installed(const char *program)
{
    g_autofree char *path = g_find_program_in_path(program);
    if (!path)
        g_test_skip_printf("%s is not installed", program);
    return path != NULL;
}
