#include "judge/program/languages.h"

#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/util.h"

/* Java */

static bool is_in_name(char byte) {
    return is_letter(byte) || is_digit(byte) || is_one_of(byte, "_$.") || (uint8_t)byte >= 0x80;
}

/* Takes a comment or a literal off the start of `rest`, if one is there. */
static bool skip_quoted(struct span *rest) {
    static const struct {
        const char *opening, *closing;
        bool has_escapes;
    } kinds[] = {
        {"//", "\n", false}, {"/*", "*/", false}, {"\"\"\"", "\"\"\"", true},
        {"\"", "\"", true},  {"'", "'", true},
    };
    for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
        if (!span_starts_with(*rest, kinds[i].opening)) {
            continue;
        }
        rest->start += strlen(kinds[i].opening);
        while (!span_is_empty(*rest) && !span_starts_with(*rest, kinds[i].closing)) {
            bool escapes = kinds[i].has_escapes && *rest->start == '\\' && span_length(*rest) > 1;
            rest->start += escapes ? 2 : 1;
        }
        rest->start += span_is_empty(*rest) ? 0 : strlen(kinds[i].closing);
        return true;
    }
    return false;
}

/* Takes a name with its dots, or one other byte. It is empty at the end. */
static struct span take_token(struct span *rest) {
    do {
        *rest = span_skip(*rest, WHITE_SPACE);
    } while (skip_quoted(rest));
    const char *start = rest->start;
    while (!span_is_empty(*rest) && is_in_name(*rest->start)) {
        rest->start++;
    }
    rest->start += rest->start == start && !span_is_empty(*rest);
    return (struct span){start, rest->start};
}

static bool is(struct span token, const char *word) {
    return span_equals(token, span_of(word));
}

/* Java wants a file named after its public class, and is started by the full name of the class that
 * has `main`. This finds both. What it does not find stays as it is. */
static void java_find_names(struct span source, struct source_names *names) {
    struct span package = span_of("");
    struct span type = span_of(""); /* the latest at the top level */
    struct span before = span_of("");
    bool is_public = false;
    bool has_main = false;
    size_t depth = 0;
    for (struct span token; !span_is_empty(token = take_token(&source)); before = token) {
        if (is(token, "{")) {
            depth++;
        } else if (is(token, "}") && depth > 0) {
            is_public &= --depth > 0;
        } else if (depth == 0 && is(before, "package")) {
            package = token;
        } else if (depth == 0 && is(token, "public")) {
            is_public = true;
        } else if (depth == 0 && span_is_among(before, "class|interface|enum|record", NULL)) {
            type = token;
            if (is_public) {
                snprintf(names->file, sizeof names->file, "%.*s.java", (int)span_length(type),
                         type.start);
            }
        } else if (depth == 0 && is(before, "void") && is(token, "main")) {
            /* From Java 25 the file itself is then the class, and has its name. */
            *names = (struct source_names){"Main.java", "Main"};
            return;
        } else if (depth == 1 && is(before, "void") && is(token, "main") &&
                   (is_public || !has_main)) {
            has_main = true;
            snprintf(names->main_class, sizeof names->main_class, "%.*s%s%.*s",
                     (int)span_length(package), package.start, span_is_empty(package) ? "" : ".",
                     (int)span_length(type), type.start);
        }
    }
}

/* The table */

/* Warnings are off in every build, because they would come before the first error. */
#define AS_IN_A_CONTEST " -O2 -DONLINE_JUDGE -w -o solution {file}"
#define WITH_SANITIZERS                                                                            \
    " -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"         \
    " -DONLINE_JUDGE -w -o sanitized {file}"

/* From version 14, gcc would refuse a bare main() and gets(), which contests accept. */
#define GCC "gcc -std=gnu17 -fpermissive"

const struct language languages[LANGUAGES] = {
    {
        .name = "C",
        .extensions = "c",
        .headers = "h|inc",
        .build = GCC AS_IN_A_CONTEST " -lm",
        .run = "../solution",
        .build_sanitized = GCC WITH_SANITIZERS " -lm",
    },
    {
        .name = "C++",
        .extensions = "cpp|cc|cxx|c++",
        .headers = "h|hpp|hh|hxx|h++|inc|inl|tpp",
        .build = "g++ -std=gnu++20" AS_IN_A_CONTEST,
        .run = "../solution",
        .build_sanitized = "g++ -std=gnu++20" WITH_SANITIZERS,
    },
    {
        .name = "Java",
        .extensions = "java",
        .runtimes = "java",
        .build = "javac -encoding UTF-8 -nowarn -d . {file}",
        .run = "java -Xmx{heap}m -Xss{stack} -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=true "
               "-Djava.io.tmpdir=. -cp .. {class}",
        .path_query = {"javac -J-XshowSettings:properties --version", "java.home = ", "/bin/javac",
                       .is_on_stderr = true},
        .find_names = java_find_names,
        .cpu_allowance = 2 * NS_PER_SECOND,
        .memory_allowance = 96 * MIB,
        .heap_factor = 1,
        .out_of_heap = "OutOfMemoryError",
        .trace = {"Exception in thread ", ":", .innermost_last = false},
    },
    {
        .name = "Python",
        .extensions = "py",
        .runtimes = "python|pypy",
        .build = "python3 -I -m py_compile {file}",
        .run = "python3 ../{file}",
        .path_query = {"python3 -I -c print(__import__('sys').executable)", "", "", false},
        .cpu_allowance = 200 * NS_PER_MS,
        .memory_allowance = 16 * MIB,
        .trace = {"Traceback (most recent call last)", "\", line ", .innermost_last = true},
    },
    {
        .name = "JavaScript",
        .extensions = "js|cjs|mjs",
        .runtimes = "node|nodejs",
        .build = "node --check {file}",
        /* The young generation's size differs among versions, and counts as memory. */
        .run =
            "node --max-old-space-size={heap} --max-semi-space-size=16 --stack-size={usable_stack} "
            "--single-threaded-gc ../{file}",
        .path_query = {"node -p process.execPath", "", "", false},
        .cpu_allowance = 4 * NS_PER_SECOND,
        .memory_allowance = 128 * MIB,
        /* Node's pointers are twice as wide as Java's: a million pairs in a queue take 70 MB. */
        .heap_factor = 2,
        .out_of_heap = "JavaScript heap out of memory",
        .trace = {"\n    at ", ":", .innermost_last = false},
    },
    {
        .name = "Rust",
        .extensions = "rs",
        .build = "rustc -O --edition=2021 --cfg ONLINE_JUDGE -A warnings --crate-name solution "
                 "{file}",
        .run = "../solution",
        .path_query = {"rustc --print sysroot", "", "/bin/rustc", false},
        .trace = {" panicked at ", ":", .innermost_last = false},
    },
};

struct phrase source_extensions(void) {
    struct phrase list = {""};
    for (size_t i = 0; i < LANGUAGES; i++) {
        char extension[8];
        const char *all = languages[i].extensions;
        snprintf(extension, sizeof extension, ".%.*s", (int)strcspn(all, "|"), all);
        phrase_add(&list, extension, i + 1 == LANGUAGES, " or ");
    }
    return list;
}

static struct span extension_of(const char *path) {
    const char *dot = strrchr(path, '.');
    return span_of(dot ? dot + 1 : "");
}

const struct language *language_of_file(const char *path) {
    struct span extension = extension_of(path);
    extension = span_equals(extension, span_of("C")) ? span_of("cpp") : extension; /* as for gcc */
    for (size_t i = 0; i < ARRAY_SIZE(languages); i++) {
        if (span_is_among(extension, languages[i].extensions, NULL)) {
            return &languages[i];
        }
    }
    return NULL;
}

bool is_header_of(const struct language *language, const char *path) {
    return language->headers && span_is_among(extension_of(path), language->headers, NULL);
}

bool find_on_path(const char *search_path, const char *name, char *path) {
    for (struct span rest = span_of(search_path); !span_is_empty(rest);) {
        struct span folder = span_cut(&rest, ':');
        snprintf(path, PATH_MAX, "%.*s/%s", (int)span_length(folder), folder.start, name);
        if (*path == '/' && !span_is_empty(folder) && access(path, X_OK) == 0) {
            return true;
        }
    }
    return false;
}

const struct language *language_of_command(char *const *command) {
    struct span name = span_trim_end(span_of(path_basename(*command)), "0123456789.");
    for (size_t i = 0; i < ARRAY_SIZE(languages); i++) {
        if (languages[i].runtimes && span_is_among(name, languages[i].runtimes, NULL)) {
            return &languages[i];
        }
    }
    return language_of_file(*command);
}
