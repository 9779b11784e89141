#include "cli/arguments.h"
#include "cli/complain.h"

int main(int argc, char **argv) {
    return argc < 1 ? EXIT_USAGE : arguments_run(argc, argv);
}
