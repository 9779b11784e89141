sources += files(
  'arena.c',
  'buffer.c',
  'json.c',
  'memory.c',
  'pages.c',
  'problem.c',
  'span.c',
  'text.c',
)
