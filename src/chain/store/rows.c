#include "chain/store/rows.h"

#include <string.h>

static void release_page(RowPage *page)
{
    if (!page || !g_atomic_int_dec_and_test(&page->references))
        return;
    for (size_t i = 0; i < PAGE_ROWS; i++)
        row_clear(&page->row[i]);
    g_free(page);
}

Rows rows_copy(const Rows *rows)
{
    for (size_t i = 0; i < rows->page_count; i++)
        if (rows->pages[i])
            g_atomic_int_inc(&rows->pages[i]->references);
    return (Rows){g_memdup2(rows->pages, rows->page_count * sizeof *rows->pages), rows->page_count,
                  pool_copy(&rows->pool), rows->rounded};
}

void rows_clear(Rows *rows)
{
    for (size_t i = 0; i < rows->page_count; i++)
        release_page(rows->pages[i]);
    g_free(rows->pages);
    pool_clear(&rows->pool);
    *rows = (Rows){0};
}

static void copy_entries(Row *copy, const Row *row)
{
    if (row->count > 0) {
        memcpy(copy->value, row->value, row->count * sizeof *row->value);
        memcpy(copy->to, row->to, row->count * sizeof *row->to);
        if (row->typed)
            memcpy(copy->typed, row->typed, row->count * sizeof *row->typed);
    }
}

/* The same entries in memory of their own, for at least one. */
static Row row_copy(const Row *row, size_t capacity)
{
    capacity = MAX(capacity, 1);
    Row copy = *row;
    copy.pooled = false;
    copy.capacity = (guint32)capacity;
    copy.value = g_malloc(capacity * (sizeof *row->value + sizeof *row->to));
    copy.to = (State *)(copy.value + capacity);
    copy.typed = row->typed ? g_new(const char *, capacity) : NULL;
    copy_entries(&copy, row);
    return copy;
}

Row row_in_pool(Pool *pool, size_t count, bool typed)
{
    Row row = {.count = (guint32)count, .capacity = (guint32)count, .pooled = true};
    row.value = pool_allocate(pool, count * sizeof *row.value);
    row.to = pool_allocate(pool, count * sizeof *row.to);
    row.typed = typed ? pool_allocate(pool, count * sizeof *row.typed) : NULL;
    return row;
}

Row row_copy_to_pool(Pool *pool, const Row *row)
{
    Row copy = row_in_pool(pool, row->count, row->typed != NULL);
    copy_entries(&copy, row);
    return copy;
}

static void make_own_page(Rows *rows, size_t index)
{
    if (index >= rows->page_count) {
        size_t count = index + 1 + rows->page_count;
        rows->pages = g_renew(RowPage *, rows->pages, count);
        memset(rows->pages + rows->page_count, 0, (count - rows->page_count) * sizeof *rows->pages);
        rows->page_count = count;
    }
    RowPage *shared = rows->pages[index], *page = g_new0(RowPage, 1);
    page->references = 1;
    for (size_t i = 0; shared && i < PAGE_ROWS; i++) {
        const Row *row = &shared->row[i];
        page->row[i] = row->value ? row_copy(row, row->count) : *row;
    }
    release_page(shared);
    rows->pages[index] = page;
}

Row *rows_edit(Rows *rows, size_t index)
{
    size_t page = index / PAGE_ROWS;
    if (page >= rows->page_count || !rows->pages[page] ||
        g_atomic_int_get(&rows->pages[page]->references) > 1)
        make_own_page(rows, page);
    return &rows->pages[page]->row[index % PAGE_ROWS];
}

void rows_transpose(Rows *rows)
{
    Rows turned = {.pool = pool_copy(&rows->pool), .rounded = rows->rounded};
    for (State from = 0; from < rows->page_count * PAGE_ROWS; from++) {
        const Row *row = rows_get(rows, from);
        for (size_t i = 0; i < row->count; i++)
            row_append(rows_edit(&turned, row->to[i]), from, row_entry(row, i));
        if (row->placed) {
            Row *same = rows_edit(&turned, from);
            same->placed = true;
            same->column = row->column;
            same->line = row->line;
        }
    }
    rows_clear(rows);
    *rows = turned;
}

void row_clear(Row *row)
{
    if (!row->pooled) {
        g_free(row->value);
        g_free(row->typed);
    }
    *row = (Row){.column = row->column, .line = row->line, .placed = row->placed};
}

void row_allow_texts(Row *row)
{
    if (row->pooled)
        *row = row_copy(row, row->capacity);
    row->typed = g_new0(const char *, row->capacity);
}

void row_reserve(Row *row, size_t capacity)
{
    if (capacity <= row->capacity)
        return;
    Row larger = row_copy(row, capacity);
    row_clear(row);
    *row = larger;
}

size_t row_search(const Row *row, State to)
{
    size_t low = 0, high = row->count;
    if (high == 0 || row->to[high - 1] < to)
        return high;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (row->to[middle] < to)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void move_entries(Row *row, size_t destination, size_t source, size_t count)
{
    memmove(row->to + destination, row->to + source, count * sizeof *row->to);
    memmove(row->value + destination, row->value + source, count * sizeof *row->value);
    if (row->typed)
        memmove(row->typed + destination, row->typed + source, count * sizeof *row->typed);
}

void row_set(Row *row, State to, TypedNumber entry)
{
    size_t index = row_search(row, to);
    if (!row_has_at(row, index, to)) {
        row_append(row, to, entry);
        if (index + 1 < row->count)
            move_entries(row, index + 1, index, row->count - 1 - index);
        row->to[index] = to;
    }
    row_replace(row, index, entry);
    row->starred &= row->star != to;
}

void row_remove(Row *row, State to)
{
    size_t index = row_search(row, to);
    if (!row_has_at(row, index, to))
        return;
    move_entries(row, index, index + 1, --row->count - index);
    row->starred &= row->star != to;
}
