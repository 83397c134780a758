/* The questions as rows of a command table. */
#include "tui/shell/state.h"

#include "tui/views/menu.h"

static bool show_menu(void *self, G_GNUC_UNUSED const char *argument, G_GNUC_UNUSED GError **error)
{
    menu_show_analyses(self);
    return true;
}

static GArray *make_rows(void)
{
    GArray *rows = g_array_new(TRUE, FALSE, sizeof(Command));
    Command row = {"analyses menu", NULL, "a", "analyses", "choose from a menu of the analyses",
                   show_menu,       0};
    g_array_append_val(rows, row);
    for (const Question *const *each = questions; *each; each++) {
        const Question *question = *each;
        if (!question_is_at_prompt(question))
            continue;
        row =
            (Command){g_strjoin(" ", question->name, question->aliases, NULL),
                      question->typed ? question->typed : "[OPTION…]", question->key,
                      .help = question->summary,
                      .flags = question_reads_chain(question)   ? COMPLETE_STATES
                               : question->input == INPUT_FILES ? COMPLETE_FILES | COMPLETE_EXAMPLES
                                                                : 0};
        g_array_append_val(rows, row);
    }
    return rows;
}

const Command *question_commands(void)
{
    static GArray *rows;
    rows = rows ? rows : make_rows();
    return (const Command *)(void *)rows->data;
}

const Question *command_question(const Command *command)
{
    g_autofree char *name = command && !command->run ? command_name(command) : NULL;
    return name ? question_named(name) : NULL;
}
