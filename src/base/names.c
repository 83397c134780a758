#include "base/names.h"

#include "base/memory.h"

#include <string.h>

#define SHORT_NAME 4
#define BATCH 32u /* of slots that are fetched from memory together */

static inline guint32 hash_name(const Names *names, const char *name, size_t length)
{
    const guint64 odd = 0x9e3779b97f4a7c15;
    guint64 hash = names->salt ^ length, word = 0;
    for (; length >= 8; name += 8, length -= 8) {
        memcpy(&word, name, 8);
        hash = (hash ^ word) * odd;
        hash ^= hash >> 32;
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | (guchar)*name++;
    hash = (hash << 56 ^ hash ^ word) * odd;
    return (guint32)((hash ^ hash >> 32) * odd >> 32);
}

/* For letters and short words the library's calls cost more than they save. */
static inline bool is_same(const char *known, const char *name, size_t length)
{
    if (length > SHORT_NAME)
        return strlen(known) == length && memcmp(known, name, length) == 0;
    size_t same = 0;
    while (same < length && known[same] && known[same] == name[same])
        same++;
    return same == length && !known[same];
}

/* The slot that holds the name, or the free one where it belongs. */
static inline NameSlot *find_slot(const Names *names, const char *name, size_t length, guint32 hash)
{
    for (size_t i = hash;; i++) {
        NameSlot *slot = &names->slots[i & (names->slot_count - 1)];
        if (slot->successor == 0)
            return slot;
        if (slot->hash == hash && is_same(names->text[slot->successor - 1], name, length))
            return slot;
    }
}

static void place(Names *names, NameSlot slot)
{
    size_t mask = names->slot_count - 1, i = slot.hash & mask;
    while (names->slots[i].successor)
        i = (i + 1) & mask;
    names->slots[i] = slot;
}

static void make_slots(Names *names)
{
    g_autofree NameSlot *old = names->slots;
    size_t old_count = names->slot_count;
    names->slot_count = (size_t)1 << g_bit_storage(2 * (gulong)names->count + 8);
    names->slots = memory_new(NameSlot, names->slot_count);
    memset(names->slots, 0, names->slot_count * sizeof *names->slots);
    for (size_t i = 0; i < old_count; i++)
        if (old[i].successor)
            place(names, old[i]);
}

void names_index(Names *names)
{
    if (2 * (size_t)names->count >= names->slot_count)
        make_slots(names);
    while (names->indexed < names->count) {
        guint32 hash[BATCH];
        size_t count = MIN(names->count - names->indexed, BATCH);
        for (size_t i = 0; i < count; i++) {
            const char *name = names->text[names->indexed + i];
            hash[i] = hash_name(names, name, strlen(name));
            __builtin_prefetch(&names->slots[hash[i] & (names->slot_count - 1)]);
        }
        for (size_t i = 0; i < count; i++)
            place(names, (NameSlot){hash[i], ++names->indexed});
    }
}

Names *names_new(void)
{
    Names *names = g_new0(Names, 1);
    names->references = 1;
    names->salt = (guint64)g_get_real_time();
    names_index(names);
    return names;
}

Names *names_ref(Names *names)
{
    g_atomic_int_inc(&names->references);
    return names;
}

void names_unref(Names *names)
{
    if (!g_atomic_int_dec_and_test(&names->references))
        return;
    pool_clear(&names->pool);
    g_free(names->text);
    g_free(names->slots);
    g_free(names);
}

static Names *unshare_names(Names **names)
{
    Names *shared = *names;
    if (g_atomic_int_get(&shared->references) == 1)
        return shared;
    *names = g_new(Names, 1);
    **names = (Names){
        .references = 1,
        .count = shared->count,
        .indexed = shared->indexed,
        .dropped = shared->dropped,
        .text = g_memdup2(shared->text, shared->count * sizeof *shared->text),
        .room = shared->count,
        .slots = g_memdup2(shared->slots, shared->slot_count * sizeof *shared->slots),
        .slot_count = shared->slot_count,
        .salt = shared->salt,
        .pool = pool_copy(&shared->pool),
    };
    names_unref(shared);
    return *names;
}

NameId names_lookup(const Names *names, const char *name, size_t length)
{
    return find_slot(names, name, length, hash_name(names, name, length))->successor - 1;
}

char *name_fold(const char *name)
{
    if (g_str_is_ascii(name) || !g_utf8_validate(name, -1, NULL))
        return g_ascii_strdown(name, -1);
    g_autofree char *folded = g_utf8_casefold(name, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT);
}

NameId names_lookup_loosely(const Names *names, const char *name)
{
    g_autofree char *wanted = name_fold(name);
    NameId found = NO_NAME;
    for (NameId i = 0; i < names->count; i++) {
        g_autofree char *folded = name_fold(names->text[i]);
        if (strcmp(folded, wanted) != 0)
            continue;
        if (found != NO_NAME)
            return NO_NAME;
        found = i;
    }
    return found;
}

NameId names_append(Names **names, const char *name, size_t length)
{
    Names *own = unshare_names(names);
    if (own->count == own->room) {
        own->room = MAX(2 * own->room, 16);
        own->text = g_renew(const char *, own->text, own->room);
    }
    own->text[own->count] = pool_add(&own->pool, name, length);
    return own->count++;
}

NameId names_intern(Names **names, const char *name, size_t length)
{
    guint32 hash = hash_name(*names, name, length);
    NameId id = find_slot(*names, name, length, hash)->successor - 1;
    if (id != NO_NAME)
        return id;
    id = names_append(names, name, length);
    Names *own = *names;
    if (own->indexed == id && 2 * (size_t)own->count < own->slot_count)
        place(own, (NameSlot){hash, ++own->indexed});
    else
        names_index(own);
    return id;
}

void names_prefetch(const Names *names, const char *name, size_t length)
{
    __builtin_prefetch(&names->slots[hash_name(names, name, length) & (names->slot_count - 1)]);
}

/* The slots that follow are placed anew, since their searches may have passed this one. */
static void free_slot(Names *names, NameId id)
{
    const char *name = names->text[id];
    NameSlot *slot = find_slot(names, name, strlen(name), hash_name(names, name, strlen(name)));
    *slot = (NameSlot){0};
    size_t mask = names->slot_count - 1;
    for (size_t i = (size_t)(slot - names->slots) + 1; names->slots[i & mask].successor; i++) {
        NameSlot moved = names->slots[i & mask];
        names->slots[i & mask] = (NameSlot){0};
        place(names, moved);
    }
}

void names_replace(Names **names, NameId id, const char *name)
{
    Names *own = unshare_names(names);
    free_slot(own, id);
    own->text[id] = pool_add(&own->pool, name, strlen(name));
    place(own, (NameSlot){hash_name(own, name, strlen(name)), id + 1});
}

void names_drop(Names **names, NameId id)
{
    Names *own = unshare_names(names);
    free_slot(own, id);
    own->text[id] = "";
    own->dropped++;
}

NameId *names_close_gaps(Names **names)
{
    Names *own = unshare_names(names);
    NameId *number = g_new(NameId, own->count), kept = 0;
    for (NameId id = 0; id < own->count; id++) {
        number[id] = names_is_dropped(own, id) ? NO_NAME : kept;
        if (number[id] != NO_NAME)
            own->text[kept++] = own->text[id];
    }
    for (NameSlot *slot = own->slots; slot < own->slots + own->slot_count; slot++)
        if (slot->successor)
            slot->successor = number[slot->successor - 1] + 1;
    own->count = own->indexed = kept;
    own->dropped = 0;
    return number;
}
