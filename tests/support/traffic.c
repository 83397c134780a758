#include "support/traffic.h"

#include "chain/draft.h"
#include "support/digits.h"

typedef struct {
    State from, to;
    Wide amount;
} Flow;

Traffic *traffic_new(State size)
{
    Traffic *traffic = g_new(Traffic, 1);
    *traffic = (Traffic){size, g_array_new(FALSE, FALSE, sizeof(Flow)), g_new0(Wide, size)};
    return traffic;
}

void traffic_free(Traffic *traffic)
{
    g_array_unref(traffic->edges);
    g_free(traffic->through);
    g_free(traffic);
}

void traffic_add_edge(Traffic *traffic, State from, State to, Wide amount)
{
    g_array_append_vals(traffic->edges, &(Flow){from, to, amount}, 1);
    traffic->through[from] = wide_add(traffic->through[from], amount);
}

void traffic_add_cycle(Traffic *traffic, const State *states, size_t count, Wide amount)
{
    for (size_t i = 0; i < count; i++)
        traffic_add_edge(traffic, states[i], states[(i + 1) % count], amount);
}

void traffic_add_mixed(Traffic *traffic, State first, State count, Wide amount, Random *random)
{
    for (State i = 0; i < count; i++) {
        State triangle[] = {first + i, first + random_below(random, count),
                            first + random_below(random, count)};
        traffic_add_cycle(traffic, triangle, 3, wide_times(amount, 0.1 + random_unit(random)));
        traffic_add_edge(traffic, first + i, first + (i + 1) % count, amount);
    }
}

static int compare_flows(gconstpointer left, gconstpointer right)
{
    const Flow *a = left, *b = right;
    return a->from != b->from ? (a->from > b->from) - (a->from < b->from)
                              : (a->to > b->to) - (a->to < b->to);
}

Chain *traffic_chain(const Traffic *traffic)
{
    g_autoptr(Draft) draft = draft_new();
    for (State i = 0; i < traffic->size; i++)
        draft_add_state(draft, number_grouped(i).text, NULL);
    g_array_sort(traffic->edges, compare_flows);
    Wide amount = WIDE_ZERO;
    for (guint e = 0; e < traffic->edges->len; e++) {
        const Flow *flow = &g_array_index(traffic->edges, Flow, e);
        amount = wide_add(amount, flow->amount);
        if (e + 1 < traffic->edges->len && compare_flows(flow, flow + 1) == 0)
            continue;
        draft_set_real(draft, flow->from, flow->to,
                       wide_ratio(amount, traffic->through[flow->from]));
        amount = WIDE_ZERO;
    }
    Chain *chain = draft_build(draft, NULL, NULL);
    g_assert_nonnull(chain);
    return chain;
}

void traffic_check_shares(const Traffic *traffic, const Wide *shares)
{
    Wide total = WIDE_ZERO;
    for (State i = 0; i < traffic->size; i++)
        total = wide_add(total, traffic->through[i]);
    for (State i = 0; i < traffic->size; i++)
        assert_digits(wide_ratio(wide_multiply(shares[i], total), traffic->through[i]), 1);
}
