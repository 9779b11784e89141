#include <stdlib.h>

#include "cli/commands.h"
#include "version.h"

#define EXIT_USAGE 2

static const struct command {
    const char *name;
    bool (*run)(const struct options *options);
    bool takes_file, has_paths;
} commands[] = {
    {"serve", .run = command_serve},
    {"walkout", .run = command_walkout, .takes_file = true, .has_paths = true},
    {"cheerbob", .run = command_cheerbob, .takes_file = true},
    {"healthcheck", .run = command_healthcheck},
};

static void print_help(void) {
    fputs("puzzled solves Walk Out and Cheer Up Bob, over HTTP or from a file.\n"
          "\n"
          "Usage:\n"
          "  puzzled [serve] [FLAGS]               Serve, and print the URL once listening\n"
          "  puzzled walkout [--with-path] [FILE]  Solve FILE or stdin, as the contest asks\n"
          "  puzzled cheerbob [FILE]\n"
          "  puzzled healthcheck [FLAGS]           Exit 0 if the local server is healthy\n"
          "  puzzled --help | --version\n"
          "\n"
          "Flags, for every command:\n",
          stdout);
    options_print_help(stdout);
    fputs("\n"
          "Each flag has an environment variable, such as PUZZLED_MAX_BODY; the flag wins.\n"
          "PORT is read if PUZZLED_PORT is not set. Sizes take K, M and G, powers of 1024.\n"
          "Exit status: 0, 1 for bad input or a failure, 2 for bad usage.\n",
          stdout);
}

static const struct command *choose_command(const struct options *options) {
    const char *name = options->words[0] ? options->words[0] : "serve";
    const struct command *command = commands;
    while (command < commands + LENGTH(commands) && strcmp(command->name, name) != 0) {
        command++;
    }
    if (command == commands + LENGTH(commands)) {
        complain("There is no command \"%s\". See puzzled --help.", excerpt(span_of(name)).text);
    } else if (options->words[1] && !command->takes_file) {
        complain("%s takes no file.", name);
    } else if (options->with_path && !command->has_paths) {
        complain("--with-path goes only with walkout.");
    } else {
        return command;
    }
    return NULL;
}

int main(int argc, char **argv) {
    struct options options;
    if (argc < 1 || !options_read(&options, argv + 1)) {
        return EXIT_USAGE;
    }
    if (options.help) {
        print_help();
        return EXIT_SUCCESS;
    }
    if (options.version) {
        puts("puzzled " PUZZLED_VERSION);
        return EXIT_SUCCESS;
    }
    const struct command *command = choose_command(&options);
    if (!command) {
        return EXIT_USAGE;
    }
    return command->run(&options) ? EXIT_SUCCESS : EXIT_FAILURE;
}
