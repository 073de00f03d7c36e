#include "selection.h"

size_t count_items(const floret_scene *scene, floret_list list)
{
    size_t count = 0;
    while (floret_scene_item(scene, list, count))
        count++;
    return count;
}

selection valid_selection(const floret_scene *scene, selection s)
{
    size_t count = is_item(s.part) ? count_items(scene, list_of(s.part)) : 0;
    if (count > 0) return (selection){s.part, s.index < count ? s.index : count - 1};
    if (s.part == PART_MATERIAL) return (selection){.part = PART_DEFAULT_MATERIAL};
    if (s.part == PART_LIGHT) return (selection){.part = PART_SUN};
    if (s.part != PART_SHAPE && s.part != PART_OBJECT) return s;
    return (selection){.part = floret_scene_item(scene, FLORET_LIST_OBJECTS, 0) ? PART_OBJECT
                                                                                : PART_SHAPE};
}

key_name item_key(const floret_scene *scene, selection s, const char *member)
{
    key_name name;
    snprintf(name.text, sizeof name.text, "%s.%s.%s", floret_list_name(list_of(s.part)),
             floret_scene_item(scene, list_of(s.part), s.index), member);
    return name;
}
