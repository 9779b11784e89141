sources += files(
  'call.c',
  'check.c',
  'format.c',
  'generate.c',
  'query.c',
  'rounds.c',
  'solve.c',
  'svg.c',
)
