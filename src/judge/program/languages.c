#include "judge/program/languages.h"

#include <stdio.h>

#include "base/clock.h"
#include "base/util.h"
#include "judge/program/java.h"

/* Warnings are off in every build, because they would come before the first error. */
#define AS_IN_A_CONTEST " -O2 -DONLINE_JUDGE -w -o solution {file}"
#define WITH_SANITIZERS                                                                            \
    " -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"         \
    " -DONLINE_JUDGE -w -o sanitized {file}"

/* From version 14, gcc would refuse a bare main() and gets(), which contests accept. */
#define GCC "gcc -std=gnu17 -fpermissive"

#define REPEATED_WORK                                                                              \
    "Tuning will not close that gap. Look for work that is done over again, such as a state that " \
    "is visited more than once, or a long string that is copied at every step."
#define LARGE_ARRAYS                                                                               \
    "Look for arrays that are larger or wider than they need be, a queue that holds one state "    \
    "many times, or memory that is kept from case to case."
#define MANY_OBJECTS                                                                               \
    "Each small object or array costs tens of bytes, so keep numbers in flat arrays, and let go "  \
    "of what a finished case held."

const struct language languages[LANGUAGES] = {
    {
        .name = "C",
        .extensions = "c",
        .build = GCC AS_IN_A_CONTEST " -lm",
        .run = "../solution",
        .build_sanitized = GCC WITH_SANITIZERS " -lm",
        .if_slow = "Read a line at a time rather than a character, and clear no more of an array "
                   "than a case uses.",
        .if_far_too_slow = REPEATED_WORK,
        .if_large = LARGE_ARRAYS,
    },
    {
        .name = "C++",
        .extensions = "cpp|cc|cxx|c++",
        .build = "g++ -std=gnu++20" AS_IN_A_CONTEST,
        .run = "../solution",
        .build_sanitized = "g++ -std=gnu++20" WITH_SANITIZERS,
        .if_slow = "If it reads with cin, call ios::sync_with_stdio(false) first. Arrays are far "
                   "faster than set and map.",
        .if_far_too_slow = REPEATED_WORK,
        .if_large = LARGE_ARRAYS,
    },
    {
        .name = "Java",
        .extensions = "java",
        .runtimes = "java",
        .build = "javac -encoding UTF-8 -nowarn -d . {file}",
        .run = "java -Xmx{heap}m -Xss{stack} -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=true "
               "-cp .. {class}",
        .whereabouts = {"javac -J-XshowSettings:properties --version", "java.home = ", "/bin/javac",
                        .is_on_stderr = true},
        .find_names = java_find_names,
        .cpu_allowance = 2 * NS_PER_SECOND,
        .memory_allowance = 96 * MIB,
        .heap_factor = 1,
        .out_of_heap = "OutOfMemoryError",
        .out_of_stack = "StackOverflowError",
        .trace = {"Exception in thread ", ":", .innermost_last = false},
        .if_slow = "BufferedReader is faster than Scanner, and arrays than HashSet and HashMap.",
        .if_far_too_slow = REPEATED_WORK,
        .if_large = MANY_OBJECTS,
    },
    {
        .name = "Python",
        .extensions = "py",
        .runtimes = "python|pypy",
        .build = "python3 -I -m py_compile {file}",
        .run = "python3 ../{file}",
        .whereabouts = {"python3 -I -c print(__import__('sys').executable)", "", ""},
        .cpu_allowance = 200 * NS_PER_MS,
        .memory_allowance = 16 * MIB,
        .out_of_stack = "RecursionError",
        .trace = {"Traceback (most recent call last)", "\", line ", .innermost_last = true},
        .if_slow = "Read with sys.stdin, and keep the inner loop in a function.",
        .if_far_too_slow = "Python's loops are tens of times slower than C's, so even a right "
                           "method can take this long.",
        .if_large = MANY_OBJECTS,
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
        .whereabouts = {"node -p process.execPath", "", ""},
        .cpu_allowance = 4 * NS_PER_SECOND,
        .memory_allowance = 128 * MIB,
        /* Node's pointers are twice as wide as Java's: a million pairs in a queue take 70 MB. */
        .heap_factor = 2,
        .out_of_heap = "JavaScript heap out of memory",
        .out_of_stack = "Maximum call stack size exceeded",
        .trace = {"\n    at ", ":", .innermost_last = false},
        .if_slow = "Typed arrays are far faster than small arrays and sets of strings, and shift() "
                   "moves a whole long queue.",
        .if_far_too_slow = REPEATED_WORK,
        .if_large = MANY_OBJECTS,
    },
    {
        .name = "Rust",
        .extensions = "rs",
        .build = "rustc -O --edition=2021 --cfg ONLINE_JUDGE -A warnings --crate-name solution "
                 "{file}",
        .run = "../solution",
        .whereabouts = {"rustc --print sysroot", "", "/bin/rustc"},
        .out_of_stack = "has overflowed its stack",
        .trace = {" panicked at ", ":", .innermost_last = false},
        .if_slow = "A Vec is far faster than a HashSet or a HashMap.",
        .if_far_too_slow = REPEATED_WORK,
        .if_large = LARGE_ARRAYS,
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

const struct language *language_of_file(const char *path) {
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < LENGTH(languages); i++) {
        if (span_is_among(span_of(dot + 1), languages[i].extensions, NULL)) {
            return &languages[i];
        }
    }
    return NULL;
}

const struct language *language_of_command(char *const *command) {
    struct span name = span_trim_end(span_of(without_folder(*command)), "0123456789.");
    for (size_t i = 0; i < LENGTH(languages); i++) {
        if (languages[i].runtimes && span_is_among(name, languages[i].runtimes, NULL)) {
            return &languages[i];
        }
    }
    return language_of_file(*command);
}
