#include "support/flows.h"

#include "chain/draft.h"
#include "support/digits.h"

typedef struct {
    State from, to;
    Wide amount;
} Flow;

Flows *flows_new(State size)
{
    Flows *flows = g_new(Flows, 1);
    *flows = (Flows){size, g_array_new(FALSE, FALSE, sizeof(Flow)), g_new0(Wide, size)};
    return flows;
}

void flows_free(Flows *flows)
{
    g_array_unref(flows->edges);
    g_free(flows->through);
    g_free(flows);
}

void flows_add_edge(Flows *flows, State from, State to, Wide amount)
{
    g_array_append_vals(flows->edges, &(Flow){from, to, amount}, 1);
    flows->through[from] = wide_add(flows->through[from], amount);
}

void flows_add_cycle(Flows *flows, const State *states, size_t count, Wide amount)
{
    for (size_t i = 0; i < count; i++)
        flows_add_edge(flows, states[i], states[(i + 1) % count], amount);
}

void flows_add_mixed(Flows *flows, State first, State count, Wide amount, Random *random)
{
    for (State i = 0; i < count; i++) {
        State triangle[] = {first + i, first + random_below(random, count),
                            first + random_below(random, count)};
        flows_add_cycle(flows, triangle, 3, wide_times(amount, 0.1 + random_unit(random)));
        flows_add_edge(flows, first + i, first + (i + 1) % count, amount);
    }
}

static int compare_flows(gconstpointer left, gconstpointer right)
{
    const Flow *a = left, *b = right;
    return a->from != b->from ? (a->from > b->from) - (a->from < b->from)
                              : (a->to > b->to) - (a->to < b->to);
}

Chain *flows_chain(const Flows *flows)
{
    g_autoptr(Draft) draft = draft_new();
    for (State i = 0; i < flows->size; i++)
        draft_add_state(draft, number_grouped(i).text, NULL);
    g_array_sort(flows->edges, compare_flows);
    Wide amount = WIDE_ZERO;
    for (guint e = 0; e < flows->edges->len; e++) {
        const Flow *flow = &g_array_index(flows->edges, Flow, e);
        amount = wide_add(amount, flow->amount);
        if (e + 1 < flows->edges->len && compare_flows(flow, flow + 1) == 0)
            continue;
        draft_set_real(draft, flow->from, flow->to, wide_ratio(amount, flows->through[flow->from]));
        amount = WIDE_ZERO;
    }
    Chain *chain = draft_build(draft, NULL, NULL);
    g_assert_nonnull(chain);
    return chain;
}

void flows_check_shares(const Flows *flows, const Wide *shares)
{
    Wide total = WIDE_ZERO;
    for (State i = 0; i < flows->size; i++)
        total = wide_add(total, flows->through[i]);
    for (State i = 0; i < flows->size; i++)
        assert_digits(wide_ratio(wide_multiply(shares[i], total), flows->through[i]), 1);
}
