#include "parts.h"

#include "arrays.h"
#include "console.h"
#include "errors.h"

#include <stdlib.h>
#include <string.h>

/* A heatmap's legend lies below a picture of up to FLORET_MAX_SIDE rows. */
enum { MAX_HEIGHT = 2 * FLORET_MAX_SIDE };

static bool read_part(png_reader *part, const char *path, floret_error *err)
{
    part->path = path;
    const png_header *header = &part->header;
    if (!png_read_header(path, &part->header, err)) return false;
    bool fits = (uint64_t)header->region.x + header->region.width <= FLORET_MAX_SIDE &&
                (uint64_t)header->region.y + header->region.height <= MAX_HEIGHT;
    if (fits && header->channels >= 3 && !header->is_interlaced) return true;
    return REFUSE(err, "%s is not a part that Floret wrote", path);
}

static bool refuse_pair(const png_reader *first, const png_reader *second, const char *difference,
                        floret_error *err)
{
    return REFUSE(err, "%s and %s are parts of different pictures: they differ in %s", first->path,
                  second->path, difference);
}

/* Returns, in words, the first thing in which two unequal provenance records differ. */
static const char *provenance_difference(const char *first_text, const char *second_text)
{
    static const struct {
        const char *member, *meaning;
    } members[] = {{"content", "what they show"},
                   {"images", "the contents of the scene's images"},
                   {"scene", "the scene or the settings"}};
    json_t *first = json_loads(first_text, 0, NULL), *second = json_loads(second_text, 0, NULL);
    const char *difference = "their options";
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        const char *name = members[i].member;
        if (json_equal(json_object_get(first, name), json_object_get(second, name))) continue;
        difference = members[i].meaning;
        break;
    }
    json_decref(first);
    json_decref(second);
    return difference;
}

static bool check_formats(const parts *p, floret_error *err)
{
    const png_reader *first = p->list;
    for (const png_reader *part = first; part < p->list + p->count; part++) {
        if (part->header.bits != first->header.bits)
            return refuse_pair(first, part, "bit depth", err);
        if (part->header.channels != first->header.channels)
            return refuse_pair(first, part, "having alpha", err);
    }
    return true;
}

static bool check_provenances(parts *p, floret_error *err)
{
    const png_reader *first = NULL;
    size_t count = 0;
    for (const png_reader *part = p->list; part < p->list + p->count; part++) {
        const char *provenance = part->header.provenance;
        if (!provenance[0]) continue;
        if (!first) first = part;
        if (strcmp(first->header.provenance, provenance) != 0)
            return refuse_pair(first, part,
                               provenance_difference(first->header.provenance, provenance), err);
        count++;
    }
    if (count == p->count) p->provenance = p->list->header.provenance;
    return true;
}

/* Keeps the first part's scene, and compares the others with it unless their provenance has shown
 * that they agree. */
static bool check_scenes(parts *p, floret_error *err)
{
    uint64_t first_hash = 0;
    for (size_t i = 0; i < (p->provenance ? 1 : p->count); i++) {
        char *text = floret_picture_scene_text(p->list[i].path, NULL);
        uint64_t hash = 0;
        if (text) floret_scene_text_hash(text, &hash, NULL);
        if (i == 0) first_hash = hash;
        if (i == 0 && text) p->scene = json_loads(text, 0, NULL);
        free(text);
        if (hash != first_hash)
            return refuse_pair(p->list, &p->list[i], "the scene or the settings", err);
    }
    json_object_del(json_object_get(p->scene, "settings"), "region");
    return true;
}

static void grow_to_include(floret_extent *size, uint32_t width, uint32_t height)
{
    if (width > size->width) size->width = width;
    if (height > size->height) size->height = height;
}

static void find_size(parts *p)
{
    for (const png_reader *part = p->list; part < p->list + p->count; part++) {
        floret_rect region = part->header.region;
        grow_to_include(&p->size, region.x + region.width, region.y + region.height);
        grow_to_include(&p->size, part->header.full_size.width, part->header.full_size.height);
    }
    /* A part from release 0.1 has the full size only in its scene. */
    const char *size =
        json_string_value(json_object_get(json_object_get(p->scene, "settings"), "size"));
    floret_settings full = FLORET_SETTINGS(.width = 0);
    if (size && floret_settings_set(&full, "size", size, NULL))
        grow_to_include(&p->size, full.width, full.height);
}

static const png_reader *find_part_at(const parts *p, uint32_t x, uint32_t y)
{
    for (const png_reader *part = p->list; part < p->list + p->count; part++) {
        floret_rect region = part->header.region;
        if (x - region.x < region.width && y - region.y < region.height) return part;
    }
    return NULL;
}

/* Refuses a gap. A gap can only begin in the first row or just below a part, so only those rows are
 * walked. */
static bool check_cover(const parts *p, floret_error *err)
{
    for (size_t i = 0; i <= p->count; i++) {
        uint32_t y =
            i < p->count ? p->list[i].header.region.y + p->list[i].header.region.height : 0;
        for (uint32_t x = 0; y < p->size.height && x < p->size.width;) {
            const png_reader *part = find_part_at(p, x, y);
            if (!part)
                return REFUSE(err, "no part covers pixel %u,%u of the %ux%u picture", x, y,
                              p->size.width, p->size.height);
            x = part->header.region.x + part->header.region.width;
        }
    }
    return true;
}

/* The AOVs of regions from release 0.1 have no offset, and would all land in one corner. */
static bool check_offsets(const parts *p, floret_error *err)
{
    if (p->scene) return true;
    const png_reader *in_corner = NULL;
    for (const png_reader *part = p->list; part < p->list + p->count; part++) {
        if (part->header.provenance[0] || part->header.region.x || part->header.region.y) continue;
        if (in_corner && strcmp(in_corner->path, part->path) != 0)
            return REFUSE(err, "neither %s nor %s says where it lies; render these parts again",
                          in_corner->path, part->path);
        in_corner = part;
    }
    return true;
}

static void warn_of_unchecked(const parts *p)
{
    const char *image =
        json_string_value(json_object_get(json_object_get(p->scene, "sky"), "environment"));
    const char *unchecked = "";
    if (!p->scene)
        unchecked = "it could not be checked that their scenes, settings and images agree, or that "
                    "none is missing at the right or the bottom, and ";
    else if (image && image[0])
        unchecked = "it could not be checked that the contents of their images agree, and ";
    print_warning_line("some parts do not record what went into them, as is so for Floret 0.1; "
                       "%s" RELEASE_0_1_DIFFERENCES,
                       unchecked);
}

bool parts_read(parts *p, const word_list *paths, floret_error *err)
{
    for (; p->count < paths->count; p->count++)
        if (!read_part(&p->list[p->count], paths->words[p->count], err)) return false;
    if (!check_formats(p, err)) return false;
    if (!check_provenances(p, err)) return false;
    if (!check_scenes(p, err)) return false;
    if (!check_offsets(p, err)) return false;
    find_size(p);
    if (!check_cover(p, err)) return false;
    if (!p->provenance) warn_of_unchecked(p);
    return true;
}

void parts_destroy(parts *p)
{
    for (size_t i = 0; i < p->count; i++)
        png_reader_close(&p->list[i]);
    json_decref(p->scene);
}
