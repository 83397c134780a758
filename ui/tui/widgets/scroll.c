#include "tui/widgets/scroll.h"

size_t scroll_follow(size_t first, size_t selected, int visible, size_t count)
{
    size_t rows = (size_t)MAX(visible, 1);
    if (count <= rows)
        return 0;
    if (selected < count)
        first = CLAMP(first, selected < rows ? 0 : selected - rows + 1, selected);
    return MIN(first, count - rows);
}

void scroll_paint(Area box, size_t first, int visible, size_t count)
{
    int track = box.height - 2;
    if (visible <= 0 || track <= 0 || count <= (size_t)visible)
        return;
    size_t hidden = count - (size_t)visible;
    int length = MAX(1, (int)((size_t)track * (size_t)visible / count));
    int top = (int)((size_t)(track - length) * MIN(first, hidden) / hidden);
    area_fill(area_part(box, box.width - 1, 1 + top, 1, length), STYLE_ACCENT, U'┃');
}
