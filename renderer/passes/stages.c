#include "passes/stages.h"

#include <assert.h>

static bool continues_stage(const stage *s, const pass *p)
{
    return p->apron == 0 && p->first_sample == s->first_sample && p->end_sample == s->end_sample;
}

stage_list stages_of(const pass_list *list)
{
    stage_list result = {.count = 0};
    for (uint32_t i = 0; i < list->count; i++) {
        const pass *p = &list->passes[i];
        if (p->domain == PASS_ON_DEMAND) continue;
        assert((p->domain == PASS_PER_SAMPLE) == (p->end_sample > p->first_sample));
        /* Every earlier stage must also cover the neighbours that this pass reads. */
        for (uint32_t k = 0; k < result.count; k++)
            result.stages[k].apron += p->apron;
        if (result.count == 0 || !continues_stage(&result.stages[result.count - 1], p))
            result.stages[result.count++] = (stage){.first_pass = i,
                                                    .first_sample = p->first_sample,
                                                    .end_sample = p->end_sample,
                                                    .alignment = 1};
        stage *last = &result.stages[result.count - 1];
        last->end_pass = i + 1;
        assert(p->alignment == 0 || result.count == 1);
        last->alignment = MAX(last->alignment, p->alignment);
    }
    return result;
}

floret_rect grow_rect(floret_rect rect, uint32_t apron, floret_extent image)
{
    uint32_t left = rect.x - MIN(rect.x, apron), top = rect.y - MIN(rect.y, apron);
    uint32_t right = MIN(rect.x + rect.width + apron, image.width);
    uint32_t bottom = MIN(rect.y + rect.height + apron, image.height);
    return (floret_rect){.x = left, .y = top, .width = right - left, .height = bottom - top};
}

floret_rect stage_area(const stage *s, floret_rect band, floret_extent image)
{
    floret_rect area = grow_rect(band, s->apron, image);
    uint32_t left = area.x - area.x % s->alignment, top = area.y - area.y % s->alignment;
    uint32_t right = MIN(round_up(area.x + area.width, s->alignment), image.width);
    uint32_t bottom = MIN(round_up(area.y + area.height, s->alignment), image.height);
    return (floret_rect){.x = left, .y = top, .width = right - left, .height = bottom - top};
}
