/* Text encodings, files that appear whole, and the cache. */
#include "platform/cache.h"
#include "platform/encoding.h"
#include "platform/file.h"
#include "platform/os.h"
#include "support.h"

#include <glob.h>
#include <jansson.h>
#include <sys/stat.h>
#include <unistd.h>

static void check_decodes(const char *bytes, size_t length, const char *expected)
{
    char *decoded = encoding_decode(bytes, length, &err);
    OK(decoded);
    assert_string_equal(decoded, expected);
    free(decoded);
}
#define CHECK_DECODES(literal, expected) check_decodes(literal, sizeof(literal) - 1, expected)

/* In order: UTF-8, UTF-8 with a byte order mark, Latin-1 with DOS's end of file, UTF-16 in both
 * byte orders and without a mark, UTF-32, and a surrogate pair. */
TEST(every_usual_encoding_gives_the_same_text)
{
    const char *expected = "{\u00e9\n";
    CHECK_DECODES("{\xc3\xa9\n", expected);
    CHECK_DECODES("\xef\xbb\xbf{\xc3\xa9\r\n", expected);
    CHECK_DECODES("{\xe9\r\x1a", expected);
    CHECK_DECODES("\xff\xfe{\0\xe9\0\r\0\n\0", expected);
    CHECK_DECODES("\xfe\xff\0{\0\xe9\0\n", expected);
    CHECK_DECODES("{\0\xe9\0\n\0", expected);
    CHECK_DECODES("\xff\xfe\0\0{\0\0\0\xe9\0\0\0\n\0\0\0", expected);
    CHECK_DECODES("\xff\xfe\x3c\xd8\x38\xdf", "\U0001f338");
    CHECK_REFUSED(encoding_decode("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16, &err), "binary");
}

TEST(damaged_and_pasted_text_opens_as_in_the_first_release)
{
    CHECK_DECODES("", "");
    CHECK_DECODES("a\xc3\xa9 \xe9 \xc3", "a\u00e9 \u00e9 \u00c3");
    CHECK_DECODES("a\xf5\xb1\xb2\xb3", "a\u00f5\u00b1\u00b2\u00b3");
    CHECK_DECODES("a\xc2\xa0z\xe2\x80\x8b\xef\xbb\xbf\r\r\n\0\0\x1a", "a z\n\n");
    CHECK_DECODES("a\0\x3c\xd8z\0\n", "a\ufffdz\n");
    CHECK_DECODES("\0\0\0a\0\x11\0\0", "a\ufffd");
    CHECK_REFUSED(encoding_decode("ab\0cd", 5, &err), "binary");
}

/* Jansson takes only valid UTF-8, and so is the judge of that. */
TEST(any_bytes_give_utf8_that_decodes_to_itself_or_are_refused)
{
    static const char alphabet[] = "a\r\n\0\x80\xa0\xbf\xc3\xd8\xdc\xe0\xed\xf0\xf4\xf8\xfe\xff";
    for (int trial = 0; trial < 5000; trial++) {
        char bytes[12];
        size_t length = random_below(sizeof bytes + 1);
        for (size_t i = 0; i < length; i++)
            bytes[i] = alphabet[random_below(sizeof alphabet - 1)];
        err = (floret_error){0};
        char *decoded = encoding_decode(bytes, length, &err);
        if (!decoded) {
            assert_int_equal(err.status, FLORET_BAD_INPUT);
            continue;
        }
        json_t *checked = json_string(decoded);
        assert_non_null(checked);
        json_decref(checked);
        check_decodes(decoded, strlen(decoded), decoded);
        free(decoded);
    }
}

TEST(a_file_replaces_the_older_one_only_when_committed)
{
    write_text("kept.txt", "old");
    chmod("kept.txt", 0640);
    remove("link.txt");
    assert_int_equal(symlink("kept.txt", "link.txt"), 0);
    for (int commit = 0; commit <= 1; commit++) {
        floret_file *file = floret_file_create("link.txt", &err);
        OK(file);
        fputs("new", floret_file_stream(file));
        OK(floret_file_close(file, &err));
        if (commit) OK(floret_file_commit(file, &err));
        floret_file_destroy(&file);
        assert_string_equal(read_text("kept.txt"), commit ? "new" : "old");
    }
    struct stat status;
    assert_true(stat("kept.txt", &status) == 0 && (status.st_mode & 0777) == 0640);
    glob_t litter;
    assert_int_equal(glob(".floret-*", 0, NULL, &litter), GLOB_NOMATCH);
    CHECK_REFUSED(floret_file_create("no/such/folder.png", &err), "no/such/folder.png");
    CHECK_REFUSED(file_read_text("/dev/zero", 1 << 20, &err), "too large");
}

static uint64_t hash_of(const char *scene_text)
{
    uint64_t hash = 0;
    OK(floret_scene_text_hash(scene_text, &hash, &err));
    return hash;
}

TEST(a_scene_hashes_by_its_meaning_and_the_same_in_every_release)
{
    uint64_t hash = hash_of("{\"formula\": \"sphere\", \"samples\": 4, \"settings\": {}}");
    assert_int_equal(hash, 0x857a46a61a7d9ba6); /* files on disk hold such hashes */
    /* A release that knows more keys writes them with their defaults. */
    assert_int_equal(hash,
                     hash_of("{\"samples\":4.0,\"camera\":{\"fov\":50},\"formula\":\"sphere\","
                             "\"settings\":{\"region\":\"0,0,1,1\"}}"));
    assert_int_not_equal(hash, hash_of("{\"samples\":4,\"camera\":{\"fov\":51},"
                                       "\"formula\":\"sphere\",\"settings\":{}}"));
    assert_int_not_equal(hash_of("{\"camera\":{\"eye\":[1,2,3]}}"),
                         hash_of("{\"camera\":{\"eye\":[2,1,3]}}"));
    assert_int_not_equal(hash_of("{\"params\":{\"a\":1,\"b\":2}}"),
                         hash_of("{\"params\":{\"a\":2,\"b\":1}}"));
}

TEST(only_a_checkpoint_that_nobody_uses_is_removed)
{
    write_text("a.checkpoint", "Somebody else's\n");
    floret_checkpoint_remove("a.checkpoint");
    assert_string_equal(read_text("a.checkpoint"), "Somebody else's\n");
    write_text("a.checkpoint", "Floret checkpoint 1\n");
    FILE *in_use = os_open_locked("a.checkpoint", false);
    assert_non_null(in_use);
    floret_checkpoint_remove("a.checkpoint");
    fclose(in_use);
    assert_true(floret_checkpoint_exists("a.checkpoint"));
    floret_checkpoint_remove("a.checkpoint");
    assert_int_not_equal(access("a.checkpoint", F_OK), 0);
}

TEST(a_cache_entry_that_is_changed_or_cut_short_at_any_byte_is_a_miss)
{
    char here[4096];
    assert_non_null(getcwd(here, sizeof here));
    setenv("XDG_CACHE_HOME", here, 1);
    cache_key key = {0};
    cache_key_add_string(&key, "key");
    cache_store(key, "payload", 7);
    text loaded = {0}, stored = {0};
    assert_true(cache_load(key, &loaded));
    assert_memory_equal(loaded.data, "payload", 7);
    text_free(&loaded);

    glob_t entries;
    assert_int_equal(glob("floret/programs/*", 0, NULL, &entries), 0);
    OK(file_read(entries.gl_pathv[0], 1024, &stored, &err));
    for (size_t i = 0; i < stored.length; i++) {
        stored.data[i] ^= 1;
        write_bytes(entries.gl_pathv[0], stored.data, stored.length);
        assert_false(cache_load(key, &loaded));
        stored.data[i] ^= 1;
        write_bytes(entries.gl_pathv[0], stored.data, i);
        assert_false(cache_load(key, &loaded));
    }
    os_trim_folder("floret/programs", 0);
    assert_int_not_equal(access(entries.gl_pathv[0], F_OK), 0);
    text_free(&stored);
    globfree(&entries);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_usual_encoding_gives_the_same_text),
        cmocka_unit_test(damaged_and_pasted_text_opens_as_in_the_first_release),
        cmocka_unit_test(any_bytes_give_utf8_that_decodes_to_itself_or_are_refused),
        cmocka_unit_test(a_file_replaces_the_older_one_only_when_committed),
        cmocka_unit_test(a_scene_hashes_by_its_meaning_and_the_same_in_every_release),
        cmocka_unit_test(only_a_checkpoint_that_nobody_uses_is_removed),
        cmocka_unit_test(a_cache_entry_that_is_changed_or_cut_short_at_any_byte_is_a_miss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
