#include "frames_folder.h"

#include "console.h"
#include "errors.h"
#include "frame_names.h"
#include "png_reader.h"
#include "sys_files.h"
#include "sys_folders.h"
#include "sys_locks.h"
#include "sys_process.h"

#include <errno.h>
#include <png.h>
#include <string.h>

enum { FRAME_DIGITS = 6, MAX_FOLDERS = 100 };

static const char marker_name[] = ".floret.frames";
static const char scratch_prefix[] = ".floret-video-";

typedef struct entry_path {
    char text[PATH_SIZE + 256];
} entry_path;

static entry_path path_in(const frames_folder *folder, const char *name)
{
    entry_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder->path, name);
    return path;
}

/* Whether the name is a frame's number and then `ending`. */
static bool is_frame_name(const char *name, const char *ending)
{
    size_t digits = strspn(name, "0123456789");
    return digits >= FRAME_DIGITS && strcmp(name + digits, ending) == 0;
}

/* Whether the file is empty or begins as a PNG does. A crash of the machine can leave a frame
 * empty, or cut off within its header. */
static bool is_start_of_png(const char *path)
{
    FILE *stream = fopen(path, "rb");
    if (!stream) return false;
    png_byte signature[8];
    size_t length = fread(signature, 1, sizeof signature, stream);
    fclose(stream);
    return length == 0 || png_sig_cmp(signature, 0, length) == 0;
}

/* Whether the file is a video's frame that Floret left. In a folder without a marker, only frames
 * from release 0.1 count, because a later PNG there is one that the user asked for by name. */
static bool is_own_frame(const char *path, bool is_marked)
{
    sys_file_info info;
    if (!sys_link_describe(path, &info) || !info.is_regular) return false;
    png_header header;
    floret_error ignored;
    if (!png_read_header(path, &header, &ignored)) return is_marked && is_start_of_png(path);
    return header.is_from_floret && (is_marked || !header.provenance[0]);
}

/* Whether an earlier run left this folder, and every file in it with a frame's name is Floret's. */
static bool can_reuse(const frames_folder *folder, bool resume)
{
    bool is_marked = sys_file_exists(path_in(folder, marker_name).text);
    if (!is_marked && !resume) return false;
    sys_listing *listing = sys_listing_open(folder->path);
    if (!listing) return false;
    bool has_own_work = false, has_foreign_file = false;
    for (const char *name; (name = sys_listing_next(listing));) {
        entry_path path = path_in(folder, name);
        if (is_frame_name(name, ".png.checkpoint"))
            has_own_work |= floret_checkpoint_exists(path.text);
        if (!is_frame_name(name, ".png")) continue;
        if (is_own_frame(path.text, is_marked))
            has_own_work = true;
        else
            has_foreign_file = true;
    }
    sys_listing_close(listing);
    return !has_foreign_file && (is_marked || has_own_work);
}

/* Release 0.1 put an underscore in place of each percent sign. */
static bool find_folder_of_0_1(frames_folder *folder, const char *video)
{
    if (!strchr(video, '%')) return false;
    snprintf(folder->path, sizeof folder->path, "%s.frames", video);
    if (sys_file_exists(folder->path)) return false;
    for (char *at = strchr(folder->path, '%'); at; at = strchr(at, '%'))
        *at = '_';
    bool is_marked = sys_file_exists(path_in(folder, marker_name).text);
    return !is_marked && can_reuse(folder, true);
}

static bool choose_folder(frames_folder *folder, const char *video, bool resume, floret_error *err)
{
    if (resume && find_folder_of_0_1(folder, video)) {
        /* Give it the name that this release uses, so that the next run finds it too. */
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s.frames", video);
        rename(folder->path, path);
    }
    for (int number = 1; number <= MAX_FOLDERS; number++) {
        char suffix[16] = "";
        if (number > 1) snprintf(suffix, sizeof suffix, "-%d", number);
        snprintf(folder->path, sizeof folder->path, "%s.frames%s", video, suffix);
        bool is_new = sys_folder_create(folder->path);
        if (!is_new && errno != EEXIST)
            return REFUSE(err, "cannot create %.1000s: %s", folder->path, strerror(errno));
        if (!is_new && !can_reuse(folder, resume)) continue;
        if (number > 1)
            print_warning_line("%s.frames is there already and is left alone; the frames go to %s",
                               video, folder->path);
        return true;
    }
    return REFUSE(err, "%.900s.frames and %d names like it are taken; move some away", video,
                  MAX_FOLDERS - 1);
}

bool frames_folder_open(frames_folder *folder, const char *video, bool resume, floret_error *err)
{
    if (strlen(video) + strlen(".frames-100") >= sizeof folder->path)
        return REFUSE(err, "an output's name is too long");
    if (!choose_folder(folder, video, resume, err)) return false;
    FILE *marker = sys_file_open_for_lock(path_in(folder, marker_name).text);
    if (!marker) return REFUSE(err, "cannot write in %.1000s: %s", folder->path, strerror(errno));
    /* Unlike the lock on the video's name, this one also holds between machines. */
    if (!sys_try_lock_file(marker) && errno == EWOULDBLOCK) {
        fclose(marker);
        return REFUSE(err, "another run is writing %s; wait for it, or choose another name", video);
    }
    folder->marker = marker;
    snprintf(folder->pattern, PATH_SIZE, "%s/%%0%dd.png", folder->path, FRAME_DIGITS);
    /* The ffmpeg of a killed run may still be writing, so each run takes a name of its own. */
    snprintf(folder->scratch, PATH_SIZE, "%s/%s%ld", folder->path, scratch_prefix,
             sys_own_process_id());
    return true;
}

void frames_folder_remove_frames(const frames_folder *folder, long first, long last)
{
    char path[PATH_SIZE];
    for (long frame = first; frame <= last; frame++)
        if (number_name(folder->pattern, frame, path)) remove(path);
}

void frames_folder_close(frames_folder *folder)
{
    if (!folder->marker) return;
    bool has_work = false;
    sys_listing *listing = sys_listing_open(folder->path);
    for (const char *name; listing && (name = sys_listing_next(listing));) {
        if (strncmp(name, scratch_prefix, strlen(scratch_prefix)) == 0)
            remove(path_in(folder, name).text);
        has_work |= is_frame_name(name, ".png") || is_frame_name(name, ".png.checkpoint");
    }
    if (listing) sys_listing_close(listing);
    /* On NFS, a file that is removed while it is open would keep the folder from going. */
    fclose(folder->marker);
    folder->marker = NULL;
    if (has_work) return;
    remove(path_in(folder, marker_name).text);
    sys_folder_remove(folder->path);
}
