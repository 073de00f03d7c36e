/* The viewer's inspector reaches every key of a scene. */
#include "key_labels.h"
#include "scenes.h"

/* One object's name is the start of the other's, which a search by prefix would confuse. */
static floret_scene *scene_with_items(void)
{
    floret_scene *scene = try_json("{'version': 2, 'objects': [{'name': 'a', 'formula': 'sphere'}, "
                                   "{'name': 'ab', 'formula': 'box'}],"
                                   "'materials': [{'name': 'm'}], 'lights': [{'name': 'l'}]}");
    OK(scene);
    return scene;
}

/* A formula's parameters are the exception, since the formula names them itself. */
TEST(each_key_has_a_label_that_leads_back_to_it)
{
    floret_scene *scene = scene_with_items();
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(scene, i)); i++) {
        selection owner;
        const key_label *label = label_of(scene, key->name, &owner);
        bool is_parameter = key->group != NULL;
        CHECK(is_parameter == !label, "%s", key->name);
        if (label) assert_string_equal(labelled_key(scene, owner, label).text, key->name);
    }
    floret_scene_destroy(&scene);
}

TEST(each_label_names_a_key)
{
    floret_scene *scene = scene_with_items();
    const key_section *section;
    char value[FLORET_VALUE_TEXT_SIZE];
    for (selection s = {0}; s.part < PART_COUNT; s.part++)
        for (size_t i = 0; (section = section_of(s.part, i)); i++)
            for (const key_label *label = section->labels; label->key; label++)
                OK(floret_scene_get(scene, labelled_key(scene, s, label).text, value, &err));
    floret_scene_destroy(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_key_has_a_label_that_leads_back_to_it),
                                       cmocka_unit_test(each_label_names_a_key)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
