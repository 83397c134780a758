#include "tui/panes/evolve/prospect.h"

#include <math.h>

/* Searches the transient states only, so it is at once done for a walker that has left them. */
static void find_endings(Prospect *prospect, const Chain *chain, State from)
{
    const Classes *classes = prospect->stationary->classes;
    g_autofree bool *seen = g_new0(bool, chain->size);
    g_autofree State *stack = g_new(State, chain->size);
    State height = 0;
    seen[stack[height++] = from] = true;
    while (height > 0 && prospect->count < classes->closed_count) {
        State state = stack[--height], ending = class_of_state(classes, state)->closed_index;
        if (ending != NO_STATE) {
            prospect->count += !prospect->possible[ending];
            prospect->possible[ending] = true;
            continue;
        }
        for (size_t e = chain->row_start[state]; e < chain->row_start[state + 1]; e++)
            if (!seen[chain->target[e]])
                seen[stack[height++] = chain->target[e]] = true;
    }
}

Prospect *prospect_new(const Walker *walker, const Stationary *stationary)
{
    Prospect *prospect = g_new(Prospect, 1);
    *prospect = (Prospect){stationary, 0, g_new0(bool, stationary->classes->closed_count)};
    find_endings(prospect, walker->chain, walker_place(walker, 0));
    return prospect;
}

void prospect_free(Prospect *prospect)
{
    g_free(prospect->possible);
    g_free(prospect);
}

bool prospect_includes(const Prospect *prospect, State state)
{
    const StateClass *class = class_of_state(prospect->stationary->classes, state);
    return class->closed && prospect->possible[class->closed_index];
}

double prospect_share(const Prospect *prospect, State state)
{
    if (!prospect_includes(prospect, state))
        return 0;
    return prospect->count == 1 ? prospect->stationary->share->real[state] : nan("");
}

void prospect_explain(const Prospect *prospect, const Chain *chain, State state, GString *out)
{
    const StateClass *class = class_of_state(prospect->stationary->classes, state);
    const char *name = chain->names[state];
    g_autofree char *members = class_describe(chain, class);
    NumberText share = values_show(prospect->stationary->share, state, 11, 4);
    if (!class->closed)
        g_string_append_printf(out, "The long run is 0: no walker comes back to %s for ever.",
                               name);
    else if (!prospect_includes(prospect, state))
        g_string_append_printf(out, "The long run is 0: this walker can no longer reach %s.", name);
    else if (prospect->count == 1)
        g_string_append_printf(out,
                               "This walker ends up in %s and stays there.\n"
                               "The share of its time in %s settles at %s.",
                               members, name, share.text);
    else
        g_string_append_printf(out,
                               "This walker can still end up in any of %s closed classes.\n"
                               "Its share in %s settles at %s if it enters %s, and else at 0.",
                               number_grouped(prospect->count).text, name, share.text, members);
}
