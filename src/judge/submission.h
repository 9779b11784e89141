/* One program on its way through the judge: from what the user named, to a verdict or a refusal. */
#pragma once

#include <sys/stat.h>

#include "judge/judge.h"

/* It must not move until it is finished. */
struct submission {
    struct program program;
    struct judge judge;
    struct call file; /* holds the source, and as its problem, why there is no verdict */
};

/* S_IFREG, S_IFLNK and so on, or 0 if there is no such file. A link is never followed: the judge
 * itself would read whatever a student had pointed it at. */
mode_t file_kind(const char *path);

/* The paths of what is not hidden in a folder, in order of name, and then NULL. On failure it is
 * NULL, and errno says why. */
const char **list_folder(struct memory *memory, const char *folder);

/* Whether the path is that of a script which the system can run by itself. */
bool is_executable_script(const char *path);

void submission_init_command(struct submission *submission, const struct judge_settings *settings,
                             char *const *command);

/* The headers beside the source go with it. This and the next return false if there can be no
 * verdict. */
bool submission_init_source(struct submission *submission, const struct judge_settings *settings,
                            const char *path);
bool submission_judge(struct submission *submission);

static inline const char *submission_refusal(const struct submission *submission) {
    return submission->file.problem.detail;
}

void submission_finish(struct submission *submission);

void progress_show(const char *what);

/* Call it before printing anything else. */
void progress_clear(void);
