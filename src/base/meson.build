sources += files(
  'arena.c',
  'budget.c',
  'buffer.c',
  'json.c',
  'memory.c',
  'near_miss.c',
  'pages.c',
  'problem.c',
  'span.c',
  'text.c',
  'unwind.c',
)
