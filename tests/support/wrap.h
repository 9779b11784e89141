#pragma once

/* For a function that is linked with --wrap: declares real_NAME, and starts the definition of what
 * the program calls in its place. */
#define WRAP(type, name, parameters)                                                               \
    type real_##name parameters __asm__("__real_" #name);                                          \
    type wrap_##name parameters __asm__("__wrap_" #name);                                          \
    type wrap_##name parameters
