sources += files(
  'call.c',
  'check.c',
  'form.c',
  'format.c',
  'generate.c',
  'query.c',
  'solve.c',
  'svg.c',
)
