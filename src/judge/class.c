#include "judge/class.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "cli/io.h"
#include "judge/report.h"
#include "judge/submission.h"

#define MAX_DEPTH 12 /* as a Java project goes */

/* One submission: a file, or a folder with one somewhere in it. */
struct entry {
    const char *name;
    const char *sources[2]; /* the first that were found */
    size_t source_count;
    const char *other;  /* the first file that is no source, or NULL */
    bool has_generated; /* a folder in it was skipped */
};

struct grading {
    const struct judge_settings *settings;
    bool as_json;
    struct file_table table;
    struct memory memory;
    struct buffer entries;
    size_t name_start; /* within a path: a lone folder is left out of the names */
    size_t count, accepted, unjudged;
};

bool is_folder(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

/* Whether a tool says that it made the folder: CMake, Python, npm, or any that tags its cache. */
static bool is_generated(const char *folder, const char **inside) {
    for (; *inside; inside++) {
        if (span_is_among(span_of(path_basename(*inside)), "CMakeCache.txt|pyvenv.cfg|CACHEDIR.TAG",
                          NULL)) {
            return true;
        }
    }
    return strcmp(path_basename(folder), "node_modules") == 0;
}

/* An IDE adds such a file to a Java project. It is no program. */
static bool is_descriptor(const char *path) {
    return strcmp(path_basename(path), "module-info.java") == 0;
}

/* A generated folder is skipped. But where CMake has built in the submission's own folder, the
 * files directly in that still count. NOLINTNEXTLINE(misc-no-recursion) */
static void find_sources(struct memory *memory, const char *path, size_t depth,
                         struct entry *entry) {
    mode_t kind = file_kind(path);
    const char **inside = kind == S_IFDIR && depth < MAX_DEPTH ? list_folder(memory, path) : NULL;
    if (inside) {
        bool generated = is_generated(path, inside);
        entry->has_generated |= generated;
        for (; *inside; inside++) {
            if (!generated ||
                (depth == 0 && file_kind(*inside) == S_IFREG && language_of_file(*inside))) {
                find_sources(memory, *inside, depth + 1, entry);
            }
        }
    } else if (kind == S_IFREG && language_of_file(path) && !is_descriptor(path)) {
        if (entry->source_count++ < ARRAY_SIZE(entry->sources)) {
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

/* Each file and each folder in it is a submission. Returns how many there are. */
static size_t add_contents(struct grading *grading, const char **paths) {
    size_t before = grading->count;
    for (; *paths; paths++) {
        struct entry entry = {.name = *paths + grading->name_start};
        find_sources(&grading->memory, *paths, 0, &entry);
        add(grading, entry);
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
            return print_error("Cannot read %s: %s.%s", excerpt(span_of(path)).text,
                               strerror(errno), is_lone ? "" : " Put -- before a command.");
        }
        if (!contents && language_of_file(path)) {
            add(grading, (struct entry){path, {path}, .source_count = 1});
        } else if (!contents || (add_contents(grading, contents) == 0 && !is_lone)) {
            add(grading, (struct entry){path, .other = contents ? NULL : path});
        }
    }
    return grading->count > 0 ||
           print_error("The folder %s is empty.", excerpt(span_of(paths[-1])).text);
}

static struct phrase why_no_source(const char *path) {
    mode_t kind = file_kind(path);
    if (kind == S_IFLNK) {
        return (struct phrase){"is a link, which is not followed"};
    }
    if (kind != S_IFREG) {
        return (struct phrase){"cannot be read"};
    }
    if (is_descriptor(path)) {
        return (struct phrase){"only describes a module"};
    }
    struct phrase why = {"does not end in "};
    phrase_add(&why, source_extensions().text, true, "");
    return why;
}

static bool has_one_source(const struct entry *entry, struct problem *problem) {
    if (entry->source_count > 1) {
        return problem_set(problem, &problem_bad_request,
                           "It has %zu source files, such as %s and %s, but a submission is one.",
                           entry->source_count,
                           excerpt(span_of(path_basename(entry->sources[0]))).text,
                           excerpt(span_of(path_basename(entry->sources[1]))).text);
    }
    if (entry->source_count == 0 && entry->other) {
        return problem_set(problem, &problem_bad_request, "It has no source file. %s %s.",
                           excerpt(span_of(path_basename(entry->other))).text,
                           why_no_source(entry->other).text);
    }
    return entry->source_count == 1 ||
           problem_set(problem, &problem_bad_request,
                       entry->has_generated
                           ? "It has no source file but in folders that a tool has generated."
                           : "It is empty, so it has no source file.");
}

static void print_unjudged(struct grading *grading, const char *name, const char *why) {
    struct buffer line = {.memory = &grading->memory};
    grading->unjudged++;
    if (grading->as_json) {
        report_unjudged_as_json(name, why, &line);
    } else {
        table_print_unjudged(&grading->table, name, why, &line);
    }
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
        if (grading->as_json) {
            report_as_json(judge, entry->name, &line);
        } else {
            table_print_row(&grading->table, entry->name, judge, &line);
        }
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
