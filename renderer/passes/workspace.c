#include "passes/workspace.h"

#include <assert.h>

workspace_entry *workspace_entry_of(workspace *w, resource r)
{
    if (w->shared && r.bytes_per_pixel == 0) w = w->shared;
    for (uint32_t i = 0; i < w->count; i++)
        if (strcmp(w->entries[i].name, r.name) == 0) return &w->entries[i];
    assert(w->count < MAX_RESOURCES);
    w->entries[w->count] = (workspace_entry){.name = r.name};
    return &w->entries[w->count++];
}

static size_t bytes_needed(const band_layout *band, const resource *r)
{
    return band ? band_resource_bytes(band, r) : r->bytes;
}

static floret_extent texels_needed(const band_layout *band, const resource *attachment)
{
    return attachment->bytes_per_block ? band->tile_blocks : band->tile_pixels;
}

static bool holds_attachment(workspace *w, const pass *p, const band_layout *band)
{
    if (!p->attachment.name) return true;
    floret_extent have = gpu_image_size(workspace_entry_of(w, p->attachment)->image);
    floret_extent needed = texels_needed(band, &p->attachment);
    return have.width >= needed.width && have.height >= needed.height;
}

static bool reserve_attachment(workspace *w, const pass *p, const band_layout *band,
                               floret_error *err)
{
    if (holds_attachment(w, p, band)) return true;
    workspace_entry *entry = workspace_entry_of(w, p->attachment);
    floret_extent have = gpu_image_size(entry->image), needed = texels_needed(band, &p->attachment);
    gpu_image_desc desc = {.name = entry->name,
                           .format = p->attachment.format,
                           .size = {MAX(have.width, needed.width), MAX(have.height, needed.height)},
                           .is_attachment = true};
    gpu_image_destroy(&entry->image);
    if (!entry->sampler)
        entry->sampler = gpu_sampler_create(w->gpu, &(gpu_sampler_desc){.name = entry->name}, err);
    if (entry->sampler) entry->image = gpu_image_create(w->gpu, &desc, err);
    return entry->image != NULL;
}

bool workspace_holds(workspace *w, const pass_list *list, const band_layout *band)
{
    for (const pass *p = list->passes; p < list->passes + list->count; p++) {
        if (!holds_attachment(w, p, band)) return false;
        for (uint32_t i = 0; i < pass_binding_count(p); i++) {
            const resource *r = &p->bindings[i].resource;
            if (p->bindings[i].use == GPU_SAMPLES) continue;
            if (!gpu_buffer_holds(workspace_entry_of(w, *r)->buffer, bytes_needed(band, r)))
                return false;
        }
    }
    return true;
}

gpu_buffer *workspace_reserve_buffer(workspace *w, resource r, floret_error *err)
{
    gpu_buffer **buffer = &workspace_entry_of(w, r)->buffer;
    gpu_buffer_desc desc = {.name = r.name, .kind = r.kind, .bytes = r.bytes};
    return gpu_buffer_reserve(w->gpu, buffer, &desc, err) ? *buffer : NULL;
}

bool workspace_reserve(workspace *w, const pass_list *list, const band_layout *band,
                       floret_error *err)
{
    for (const pass *p = list->passes; p < list->passes + list->count; p++) {
        if (!reserve_attachment(w, p, band, err)) return false;
        for (uint32_t i = 0; i < pass_binding_count(p); i++) {
            /* A texture is created by the code that uploads it, or as an attachment. */
            if (p->bindings[i].use == GPU_SAMPLES) continue;
            resource r = p->bindings[i].resource;
            r.bytes = bytes_needed(band, &r);
            if (!workspace_reserve_buffer(w, r, err)) return false;
        }
    }
    return true;
}

gpu_buffer *workspace_buffer(workspace *w, resource r)
{
    gpu_buffer *buffer = workspace_entry_of(w, r)->buffer;
    assert(buffer);
    return buffer;
}

gpu_call workspace_call(workspace *w, const pass *p)
{
    assert(p->pipeline);
    gpu_call call = {.pipeline = p->pipeline};
    for (uint32_t i = 0; i < pass_binding_count(p); i++) {
        const workspace_entry *entry = workspace_entry_of(w, p->bindings[i].resource);
        assert(entry->buffer || entry->image);
        call.bindings[i] = (gpu_binding){
            .buffer = entry->buffer, .image = entry->image, .sampler = entry->sampler};
    }
    return call;
}

void workspace_destroy(workspace *w)
{
    for (workspace_entry *entry = w->entries; entry < w->entries + w->count; entry++) {
        gpu_buffer_destroy(&entry->buffer);
        gpu_image_destroy(&entry->image);
        gpu_sampler_destroy(&entry->sampler);
    }
    w->count = 0;
    environment_release(&w->uploaded);
}
