#include "cli/judge_folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "cli/complain.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/submission.h"
#include "judge/report/json.h"
#include "judge/report/table.h"
#include "judge/report/text.h"

struct grading {
    const struct judge_settings *settings;
    struct runner *runner;
    const char *folder;
    bool as_json;
    struct file_table table;
    struct memory memory;
    const char **files;
    size_t count, accepted, unjudged;
};

/* A Mac leaves a hidden "._a.cpp" beside each file that it copies. */
static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static const char *path_of(struct grading *grading, const char *file) {
    struct buffer path = {.memory = &grading->memory};
    buffer_printf(&path, "%s/%s", grading->folder, file);
    return buffer_span(&path).start;
}

static void add_file(struct grading *grading, const char *file) {
    const char *path = path_of(grading, file);
    struct stat info;
    if (stat(path, &info) == 0 && !S_ISREG(info.st_mode)) {
        complain("warning: %s is left out, as it is not a file.", excerpt(span_of(file)).text);
    } else if (!language_of_file(file)) {
        complain("warning: %s is left out, as its name does not end in %s.",
                 excerpt(span_of(file)).text, source_extensions().text);
    } else {
        grading->files[grading->count++] = without_folder(path);
        table_fit(&grading->table, file);
    }
}

static bool list_files(struct grading *grading) {
    struct dirent **entries;
    int count = scandir(grading->folder, &entries, is_visible, versionsort);
    if (count < 0) {
        return complain("Cannot read the folder %s: %s.", grading->folder, strerror(errno));
    }
    grading->files = memory_alloc(&grading->memory, ((size_t)count + 1) * sizeof *grading->files);
    for (int i = 0; i < count; i++) {
        add_file(grading, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return grading->count > 0 || complain("The folder %s has no file that ends in %s.",
                                          grading->folder, source_extensions().text);
}

static bool grade(struct grading *grading, const char *file) {
    struct submission submission;
    bool judged = submission_init_source(&submission, grading->settings, grading->runner,
                                         path_of(grading, file)) &&
                  submission_judge(&submission);
    struct judge *judge = &submission.judge;
    struct buffer line = {.memory = &judge->memory};
    if (judged) {
        grading->accepted += judge->verdict == VERDICT_ACCEPTED;
        grading->as_json ? report_as_json(judge, file, &line)
                         : table_print_row(&grading->table, file, judge, &line);
    } else {
        const char *why = submission_refusal(&submission);
        grading->unjudged++;
        grading->as_json ? report_unjudged_as_json(file, why, &line)
                         : table_print_unjudged(&grading->table, file, why, &line);
    }
    progress_clear();
    bool printed = print_text(buffer_span(&line));
    submission_finish(&submission);
    return printed;
}

static int grade_all(struct grading *grading) {
    if (!grading->as_json) {
        struct buffer head = {.memory = &grading->memory};
        report_folder_opening(grading->settings, grading->folder, grading->count, &head);
        table_print_head(&grading->table, &head);
        print_text(buffer_span(&head));
    }
    for (size_t i = 0; i < grading->count; i++) {
        if (!grade(grading, grading->files[i])) {
            return EXIT_FAILURE;
        }
    }
    if (!grading->as_json) {
        printf("\n%zu of %zu accepted. Judge a file alone for its whole report.\n",
               grading->accepted, grading->count);
    }
    return grading->unjudged > 0                 ? EXIT_USAGE
           : grading->accepted == grading->count ? EXIT_SUCCESS
                                                 : EXIT_FAILURE;
}

int judge_folder(const struct judge_settings *settings, struct runner *runner, const char *folder,
                 bool as_json) {
    struct grading grading = {settings, runner, folder, as_json, .table.in_colour = wants_colour()};
    int status = list_files(&grading) ? grade_all(&grading) : EXIT_USAGE;
    memory_release(&grading.memory, NULL);
    return status;
}
