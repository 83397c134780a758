/* Formats that are taken for chains and are not read: each is refused by name, with its cure. */
#include "format/read/readers.h"

#define REMARKS "\\A(?:\\s|(?:#|//|%%)[^\\n]*+|/\\*(?s:.*?)\\*/|---(?s:.*?)---)*+"

static const struct {
    const char *pattern, *message;
} formats[] = {
    {REMARKS "(?i:strict\\s+)?(?i:(?:di)?graph)\\s*(?:\\w+|\"[^\"]*\")?\\s*\\{",
     "This is a Graphviz DOT picture, which is written but not read. Open the chain that it was "
     "made from, or list its edges as lines such as a -> b 0.5."},
    {REMARKS "(?:stateDiagram|(?:graph|flowchart) +(?:TB|TD|BT|LR|RL)\\b(?s:.*)(?:--|==|-\\.))",
     "This is a Mermaid diagram, which is not read. List its edges as lines such as a -> b 0.5."},
    {"(?m)^\\\\data\\\\\\s+ngram ",
     "This is an ARPA language model, which is written but not read. Use the text or the model "
     "that it was made from."},
    {"\\A\\s*<(?:\\?xml|!DOCTYPE|graphml|gexf|svg|html)\\b",
     "This is XML or HTML, as GraphML, GEXF and SVG are, which is not read. Save the edges or the "
     "matrix as CSV."},
};

static const char *find_message(const Source *source)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (source_match(source, formats[i].pattern))
            return formats[i].message;
    return NULL;
}

bool foreign_fits(const Source *source)
{
    return find_message(source);
}

bool foreign_read(const Source *source, Contents *contents G_GNUC_UNUSED, GError **error)
{
    return source_fail(source, 0, error, "%s", find_message(source));
}
