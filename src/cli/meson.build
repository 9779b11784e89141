sources += files(
  'address.c',
  'arguments.c',
  'commands.c',
  'complain.c',
  'flags.c',
  'healthcheck.c',
  'help.c',
  'serve.c',
  'settings.c',
  'solve.c',
  'values.c',
)
