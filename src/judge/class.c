#include "judge/class.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "cli/io.h"
#include "judge/report.h"
#include "judge/submission.h"

#define DEEPEST 12 /* as a Java project goes */

/* One submission: a file, or a folder with one somewhere in it. */
struct entry {
    const char *name;
    const char *sources[2]; /* the first that were found */
    size_t source_count;
    const char *other; /* the first file that is no source, or NULL */
};

struct grading {
    const struct judge_settings *settings;
    bool as_json;
    struct file_table table;
    struct memory memory;
    struct buffer entries;
    size_t name_start; /* within a path: a lone folder is left out of the names */
    size_t count, accepted, unjudged, left_out;
};

bool is_folder(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

/* A Mac adds a hidden "._a.cpp" for each file that it copies, in a zip file under a folder. */
static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.' && strcmp(entry->d_name, "__MACOSX") != 0;
}

/* The paths of what is in a folder, in order of name, and then NULL. On failure errno says why. */
static const char **list_folder(struct memory *memory, const char *folder) {
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, versionsort);
    if (count < 0) {
        return NULL;
    }
    const char **paths = memory_alloc_zeroed(memory, ((size_t)count + 1) * sizeof *paths);
    struct span prefix = span_trim_end(span_of(folder), "/");
    for (int i = 0; i < count; i++) {
        struct buffer path = {.memory = memory};
        buffer_printf(&path, "%.*s/%s", (int)span_length(prefix), prefix.start, entries[i]->d_name);
        paths[i] = path.data;
        free(entries[i]);
    }
    free(entries);
    return paths;
}

/* A link is never followed: the judge itself would read whatever a student had pointed it at. */
static mode_t kind_of(const char *path) {
    struct stat info;
    return lstat(path, &info) == 0 ? info.st_mode & S_IFMT : 0;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void find_sources(struct memory *memory, const char *path, size_t depth,
                         struct entry *entry) {
    mode_t kind = kind_of(path);
    const char **inside = kind == S_IFDIR && depth < DEEPEST ? list_folder(memory, path) : NULL;
    if (inside) {
        for (; *inside; inside++) {
            find_sources(memory, *inside, depth + 1, entry);
        }
    } else if (kind == S_IFREG && language_of_file(path)) {
        if (entry->source_count++ < LENGTH(entry->sources)) {
            entry->sources[entry->source_count - 1] = path;
        }
    } else if (!entry->other) {
        entry->other = path;
    }
}

static void add(struct grading *grading, struct entry entry) {
    buffer_append(&grading->entries, &entry, sizeof entry);
    grading->count++;
    table_fit(&grading->table, entry.name);
}

/* Each source file in it is a submission, and so is each folder. Returns how many there are. */
static size_t add_contents(struct grading *grading, const char **paths) {
    size_t before = grading->count;
    for (; *paths; paths++) {
        struct entry entry = {.name = *paths + grading->name_start};
        if (kind_of(*paths) == S_IFREG && !language_of_file(*paths)) {
            complain("warning: %s is left out, as its name does not end in %s.",
                     excerpt(span_of(entry.name)).text, source_extensions().text);
            grading->left_out++;
        } else {
            find_sources(&grading->memory, *paths, 0, &entry);
            add(grading, entry);
        }
    }
    return grading->count - before;
}

static bool gather(struct grading *grading, char *const *paths) {
    bool is_lone = !paths[1];
    grading->name_start = is_lone ? span_length(span_trim_end(span_of(*paths), "/")) + 1 : 0;
    for (; *paths; paths++) {
        const char *path = *paths;
        const char **contents = list_folder(&grading->memory, path);
        if (!contents && errno != ENOTDIR) {
            return complain("Cannot read %s: %s.%s", excerpt(span_of(path)).text, strerror(errno),
                            is_lone ? "" : " Put -- before a command.");
        }
        if (!contents && language_of_file(path)) {
            add(grading, (struct entry){path, {path}, 1, NULL});
        } else if (!contents || (add_contents(grading, contents) == 0 && !is_lone)) {
            add(grading, (struct entry){path, .other = contents ? *contents : path});
        }
    }
    return grading->count > 0 ||
           complain("The folder %s has no file that ends in %s, and no folder.",
                    excerpt(span_of(paths[-1])).text, source_extensions().text);
}

static bool has_one_source(const struct entry *entry, struct problem *problem) {
    if (entry->source_count > 1) {
        return problem_set(problem, &problem_bad_request,
                           "It has %zu source files, such as %s and %s, but a submission is one.",
                           entry->source_count,
                           excerpt(span_of(without_folder(entry->sources[0]))).text,
                           excerpt(span_of(without_folder(entry->sources[1]))).text);
    }
    if (entry->source_count == 0 && entry->other) {
        mode_t kind = kind_of(entry->other);
        return problem_set(problem, &problem_bad_request, "It has no source file. %s %s%s.",
                           excerpt(span_of(without_folder(entry->other))).text,
                           kind == S_IFREG   ? "does not end in "
                           : kind == S_IFLNK ? "is a link, which is not followed"
                                             : "cannot be read",
                           kind == S_IFREG ? source_extensions().text : "");
    }
    return entry->source_count == 1 ||
           problem_set(problem, &problem_bad_request, "It is empty, so it has no source file.");
}

static void print_unjudged(struct grading *grading, const char *name, const char *why) {
    struct buffer line = {.memory = &grading->memory};
    grading->unjudged++;
    grading->as_json ? report_unjudged_as_json(name, why, &line)
                     : table_print_unjudged(&grading->table, name, why, &line);
    progress_clear();
    print_text(buffer_span(&line));
}

static void grade(struct grading *grading, const struct entry *entry) {
    struct problem problem;
    if (!has_one_source(entry, &problem)) {
        print_unjudged(grading, entry->name, problem.detail);
        return;
    }
    struct submission submission;
    struct judge *judge = &submission.judge;
    if (submission_init_source(&submission, grading->settings, *entry->sources) &&
        submission_judge(&submission)) {
        struct buffer line = {.memory = &judge->memory};
        grading->accepted += judge->verdict == VERDICT_ACCEPTED;
        grading->as_json ? report_as_json(judge, entry->name, &line)
                         : table_print_row(&grading->table, entry->name, judge, &line);
        progress_clear();
        print_text(buffer_span(&line));
    } else {
        print_unjudged(grading, entry->name, submission_refusal(&submission));
    }
    submission_finish(&submission);
}

static void print_totals(struct grading *grading) {
    struct buffer out = {.memory = &grading->memory};
    buffer_printf(&out, "\n%zu of %zu accepted", grading->accepted, grading->count);
    buffer_printf(&out, grading->unjudged ? ", and %zu not judged." : ".", grading->unjudged);
    if (grading->left_out) {
        buffer_printf(&out, " Left out: %zu other file%s.", grading->left_out,
                      plural(grading->left_out));
    }
    buffer_append_text(&out, " Judge a file alone for its whole report.\n");
    for (size_t i = 0; i < LANGUAGES; i++) {
        const char *version = grading->settings->toolchains[i].version.text;
        if (*version) {
            buffer_printf(&out, "%s: %s\n", languages[i].name, version);
        }
    }
    print_text(buffer_span(&out));
}

static int grade_all(struct grading *grading) {
    if (!grading->as_json) {
        struct buffer head = {.memory = &grading->memory};
        report_class_opening(grading->settings, grading->count, &head);
        table_print_head(&grading->table, &head);
        print_text(buffer_span(&head));
    }
    const struct entry *entries = (const void *)grading->entries.data;
    for (size_t i = 0; i < grading->count && !ferror(stdout); i++) {
        grade(grading, &entries[i]);
    }
    if (!grading->as_json && !ferror(stdout)) {
        print_totals(grading);
    }
    return grading->unjudged > 0                                    ? EXIT_USAGE
           : grading->accepted == grading->count && !ferror(stdout) ? EXIT_SUCCESS
                                                                    : EXIT_FAILURE;
}

int judge_class(const struct judge_settings *settings, char *const *paths, bool as_json) {
    struct grading grading = {settings, as_json, .table.in_colour = wants_colour(),
                              .entries.memory = &grading.memory};
    int status = gather(&grading, paths) ? grade_all(&grading) : EXIT_USAGE;
    memory_release(&grading.memory, NULL);
    return status;
}
