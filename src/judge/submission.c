#include "judge/submission.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/io.h"
#include "input/decode.h"

#define NOT_FOUND_BY_ENV 127 /* its exit status */

static bool is_file(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

mode_t file_kind(const char *path) {
    struct stat info;
    return lstat(path, &info) == 0 ? info.st_mode & S_IFMT : 0;
}

/* A Mac adds a hidden "._a.cpp" for each file that it copies, in a zip file under a folder. */
static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.' && strcmp(entry->d_name, "__MACOSX") != 0;
}

const char **list_folder(struct memory *memory, const char *folder) {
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

/* The script's "#!" line, without its line feed; or empty if it is no script. */
static struct phrase shebang_of(const char *path) {
    struct phrase line = {""};
    int fd = is_file(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    bool is_script = fd >= 0 && read(fd, line.text, sizeof line.text - 1) > 0 &&
                     span_starts_with(span_of(line.text), "#!");
    close(fd);
    line.text[is_script ? strcspn(line.text, "\n") : 0] = '\0';
    return line;
}

/* On a Windows drive every file is executable, so that alone says nothing. */
bool is_executable_script(const char *path) {
    return strchr(path, '/') && access(path, X_OK) == 0 && *shebang_of(path).text;
}

static void init(struct submission *submission, const struct judge_settings *settings) {
    submission->program = (struct program){.runner = settings->runner};
    submission->judge = (struct judge){.settings = settings, .program = &submission->program};
    call_init(&submission->file, settings->input, NULL);
}

void submission_init_command(struct submission *submission, const struct judge_settings *settings,
                             char *const *command) {
    init(submission, settings);
    program_init_command(&submission->program, settings->runner, command);
}

/* Notepad's byte order mark and PowerShell's UTF-16 would stop most compilers. */
static bool read_source(struct call *file, const char *path, struct span *text) {
    struct reader reader = call_reader(file);
    return read_file(file, path) && decode_body(&reader, &file->body, text);
}

static bool copy_header(struct submission *submission, const char *path) {
    if (file_kind(path) != S_IFREG) {
        return true;
    }
    struct call header;
    struct span text;
    call_init(&header, submission->judge.settings->input, NULL);
    bool ok = read_source(&header, path, &text) &&
              program_add_file(&submission->program, path_basename(path), text, &header.problem);
    submission->file.problem = header.problem;
    call_finish(&header);
    return ok;
}

static bool copy_headers(struct submission *submission, const char *source) {
    struct buffer folder = {.memory = &submission->judge.memory};
    buffer_append(&folder, source, (size_t)(path_basename(source) - source));
    const char **paths = list_folder(folder.memory, folder.length > 0 ? folder.data : ".");
    for (; paths && *paths; paths++) {
        if (is_header_of(submission->program.language, *paths) &&
            !copy_header(submission, *paths)) {
            return false;
        }
    }
    return true;
}

bool submission_init_source(struct submission *submission, const struct judge_settings *settings,
                            const char *path) {
    init(submission, settings);
    struct span source;
    return read_source(&submission->file, path, &source) &&
           program_init_source(&submission->program, settings->runner, path, source,
                               settings->toolchains, &submission->file.problem) &&
           copy_headers(submission, path);
}

static const char *advice_on_folder(const char *folder) {
    struct statvfs info;
    return statvfs(folder, &info) == 0 && info.f_flag & ST_NOEXEC
               ? " The temporary folder is mounted noexec. Set TMPDIR to one that is not."
               : "";
}

static const char *advice_on_command(const char *name, int error) {
    if (!is_file(name)) {
        return error == ENOENT && strchr(name, ' ') ? " Leave out the quotes around the command."
                                                    : "";
    }
    if (access(name, X_OK) != 0) {
        return " Compile it first, or name its interpreter before it.";
    }
    return !strchr(name, '/') ? " For a program in this folder, put ./ before its name."
           : error == ENOENT  ? " It is there, but its interpreter is not, or it was built for "
                                "another system."
                              : "";
}

static bool refuse_unstarted(struct submission *submission) {
    const struct program *program = &submission->program;
    const struct run *run = program->runner->run;
    struct problem *problem = &submission->file.problem;

    if (program->command && program->command[1] && language_of_file(program->name) &&
        is_file(program->name)) {
        return problem_set(problem, &problem_internal,
                           "A source file takes no arguments. To judge several, leave out the --.");
    }
    return problem_set(problem, &problem_internal, "Cannot start %s: %s.%s",
                       excerpt(span_of(*run->command)).text, strerror(run->status),
                       program->command ? advice_on_command(program->name, run->status)
                                        : advice_on_folder(run->folder));
}

/* The kernel, or env for it, then looks for an interpreter whose name ends in a carriage return. */
static bool failed_for_crlf(const struct submission *submission) {
    const struct judge *judge = &submission->judge;
    bool unstarted =
        judge->verdict == VERDICT_NONE || (judge->verdict == VERDICT_RUNTIME_ERROR &&
                                           judge->failure.run.outcome.status == NOT_FOUND_BY_ENV);
    return unstarted && submission->program.command &&
           strchr(shebang_of(submission->program.name).text, '\r');
}

bool submission_judge(struct submission *submission) {
    judge_program(&submission->judge);
    if (failed_for_crlf(submission)) {
        return problem_set(&submission->file.problem, &problem_internal,
                           "Cannot start %s: its #! line ends in a carriage return, as Windows "
                           "saves lines. Save it with LF in place of CRLF, or name its interpreter "
                           "before it.",
                           excerpt(span_of(submission->program.name)).text);
    }
    return submission->judge.verdict != VERDICT_NONE || refuse_unstarted(submission);
}

void submission_finish(struct submission *submission) {
    program_finish(&submission->program);
    memory_release(&submission->judge.memory, NULL);
    call_finish(&submission->file);
}

/* Progress
 *
 * One line on a terminal's stderr that says what is going on. */

#define INTERVAL (50 * NS_PER_MS)
#define CLEAR_LINE "\r\x1b[K"

static int64_t last_shown; /* 0 while the line is clear */

void progress_show(const char *what) {
    if (clock_now() - last_shown >= INTERVAL) {
        fprintf(stderr, CLEAR_LINE "%s", what);
        last_shown = clock_now();
    }
}

void progress_clear(void) {
    if (last_shown) {
        fputs(CLEAR_LINE, stderr);
    }
    last_shown = 0;
}
