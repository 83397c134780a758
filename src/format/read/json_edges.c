/* Edges as JSON objects, or as lists of neighbours. They are written again as a CSV, whose columns
 * follow the usual rules; so records that are the rows of a matrix are read as one. */
#include "format/read/edges.h"
#include "format/read/json.h"

static JsonArray *find_edges(JsonNode *root)
{
    JsonArray *edges = JSON_NODE_HOLDS_ARRAY(root) ? json_node_get_array(root)
                       : JSON_NODE_HOLDS_OBJECT(root)
                           ? json_array_called(json_node_get_object(root), "links", "edges")
                           : NULL;
    for (guint i = 0; edges && i < json_array_get_length(edges); i++)
        if (!JSON_NODE_HOLDS_OBJECT(json_array_get_element(edges, i)))
            return NULL;
    return edges && json_array_get_length(edges) > 0 ? edges : NULL;
}

/* {"a": ["b", "c"], ...}. Only names count, as numbers in such a list may be a row. */
static bool lists_neighbours(JsonNode *root)
{
    if (!JSON_NODE_HOLDS_OBJECT(root))
        return false;
    size_t links = 0;
    JsonObjectIter members;
    const char *name;
    json_object_iter_init_ordered(&members, json_node_get_object(root));
    for (JsonNode *list; json_object_iter_next_ordered(&members, &name, &list);) {
        if (!JSON_NODE_HOLDS_ARRAY(list))
            return false;
        JsonArray *names = json_node_get_array(list);
        for (guint i = 0; i < json_array_get_length(names); i++, links++) {
            JsonNode *to = json_array_get_element(names, i);
            if (json_node_get_value_type(to) != G_TYPE_STRING ||
                cell_is_number(json_node_get_string(to)))
                return false;
        }
    }
    return links > 0;
}

bool json_holds_edges(JsonNode *root)
{
    return find_edges(root) || lists_neighbours(root);
}

/* Every key that the first object has, and those of the others up to the limit of columns. */
static GPtrArray *gather_keys(JsonArray *edges)
{
    GPtrArray *keys = g_ptr_array_new();
    for (guint i = 0; i < json_array_get_length(edges); i++) {
        JsonObjectIter members;
        json_object_iter_init_ordered(&members, json_array_get_object_element(edges, i));
        for (const char *key; (i == 0 || keys->len <= MAX_EDGE_COLUMNS) &&
                              json_object_iter_next_ordered(&members, &key, NULL);)
            if (i == 0 || !g_ptr_array_find_with_equal_func(keys, key, g_str_equal, NULL))
                g_ptr_array_add(keys, (char *)key);
    }
    return keys;
}

/* D3's links may give the places of their nodes, in place of the names. */
static char *cell_text(const char *key, JsonNode *value, const Draft *indexed)
{
    if (!value || JSON_NODE_HOLDS_NULL(value))
        return g_strdup("");
    bool place = indexed && json_node_get_value_type(value) == G_TYPE_INT64 &&
                 (guint64)json_node_get_int(value) < draft_size(indexed) &&
                 (g_str_equal(key, "source") || g_str_equal(key, "target"));
    return place ? g_strdup(draft_name(indexed, (State)json_node_get_int(value)))
                 : json_text(value);
}

/* *full tells whether each object has every key, as the rows of a matrix would. NULL if they do
 * not, and have too many to be edges. */
static GString *rewrite(JsonArray *edges, const Draft *indexed, bool *full)
{
    g_autoptr(GPtrArray) keys = gather_keys(edges);
    g_autoptr(GString) csv = g_string_new(NULL);
    *full = true;
    for (guint k = 0; k < keys->len; k++) {
        sheet_append_cell(csv, keys->pdata[k]);
        g_string_append_c(csv, k + 1 < keys->len ? ',' : '\n');
    }
    for (guint i = 0; i < json_array_get_length(edges); i++) {
        *full &= json_object_get_size(json_array_get_object_element(edges, i)) == keys->len;
        if (!*full && keys->len > MAX_EDGE_COLUMNS + 1)
            return NULL;
        for (guint k = 0; k < keys->len; k++) {
            JsonNode *value =
                json_object_get_member(json_array_get_object_element(edges, i), keys->pdata[k]);
            g_autofree char *text = cell_text(keys->pdata[k], value, indexed);
            sheet_append_cell(csv, text);
            *full &= value != NULL;
            g_string_append_c(csv, k + 1 < keys->len ? ',' : '\n');
        }
    }
    return g_steal_pointer(&csv);
}

/* Names each node by its id, else by what it has under `key`, else by its place. *numbered tells
 * whether some id is a number. */
static bool add_nodes(JsonArray *nodes, const char *key, Draft *draft, bool *numbered,
                      GError **error)
{
    for (guint i = 0; i < json_array_get_length(nodes); i++) {
        JsonNode *node = json_array_get_element(nodes, i);
        JsonObject *object = JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
        bool has_id = !object || json_object_has_member(object, "id");
        if (object)
            node = json_object_get_member(object, has_id ? "id" : key);
        g_autofree char *name = node ? json_text(node) : g_strdup(number_whole(i).text);
        *numbered |= has_id && cell_is_number(name);
        if (draft_add_state(draft, name, error) == NO_STATE)
            return false;
    }
    return true;
}

static bool read_nodes(JsonArray *nodes, Contents *contents, bool *by_place, GError **error)
{
    bool numbered = false;
    guint count = json_array_get_length(nodes);
    if (!add_nodes(nodes, "name", contents->draft = draft_new(), &numbered, NULL) ||
        draft_size(contents->draft) < count) {
        draft_free(contents->draft);
        if (!add_nodes(nodes, "id", contents->draft = draft_new(), &numbered, error))
            return false;
    }
    *by_place = !numbered && draft_size(contents->draft) == count;
    return true;
}

static bool read_neighbours(const Source *source, JsonObject *lists, Contents *contents,
                            GError **error)
{
    g_autoptr(GString) csv = g_string_new("from,to\n");
    contents->draft = draft_new();
    JsonObjectIter members;
    const char *name;
    json_object_iter_init_ordered(&members, lists);
    for (JsonNode *list; json_object_iter_next_ordered(&members, &name, &list);) {
        if (draft_add_state(contents->draft, name, error) == NO_STATE)
            return source_blame(source, 0, error);
        JsonArray *names = json_node_get_array(list);
        for (guint i = 0; i < json_array_get_length(names); i++) {
            sheet_append_cell(csv, name);
            g_string_append_c(csv, ',');
            sheet_append_cell(csv, json_array_get_string_element(names, i));
            g_string_append_c(csv, '\n');
        }
    }
    Source edges = *source;
    edges.options.header = HEADER_YES;
    return cells_read_rewritten(&edges, csv, READ_EDGES, contents, error);
}

bool json_read_edges(const Source *source, JsonNode *root, Contents *contents, GError **error)
{
    if (!find_edges(root))
        return read_neighbours(source, json_node_get_object(root), contents, error);
    JsonObject *graph = JSON_NODE_HOLDS_OBJECT(root) ? json_node_get_object(root) : NULL;
    JsonArray *nodes = graph ? json_array_called(graph, "nodes", NULL) : NULL;
    bool by_place = false;
    if (nodes && !read_nodes(nodes, contents, &by_place, error))
        return source_blame(source, 0, error);
    State listed = nodes ? draft_size(contents->draft) : 0;

    JsonNode *directed = graph ? json_object_get_member(graph, "directed") : NULL;
    g_autofree char *flag = directed ? json_text(directed) : NULL;
    Source edges = *source;
    edges.options.header = HEADER_YES;
    edges.options.undirected |= g_strcmp0(flag, "false") == 0;
    bool full;
    g_autoptr(GString) csv = rewrite(find_edges(root), by_place ? contents->draft : NULL, &full);
    if (!csv)
        return source_fail(
            source, 0, error,
            "The objects differ in their keys; give each row a number for every state.");
    ReadFormat format = graph || !full                        ? READ_EDGES
                        : source->options.format == READ_JSON ? READ_AUTO
                                                              : source->options.format;
    if (!cells_read_rewritten(&edges, csv, format, contents, error))
        return false;
    return !nodes || draft_size(contents->draft) == listed ||
           source_fail(source, 0, error, "An edge names \"%s\", and no node has that id.",
                       draft_name(contents->draft, listed));
}
