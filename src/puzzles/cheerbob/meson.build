sources += files(
  'check.c',
  'generate.c',
  'output.c',
  'puzzle.c',
  'solve.c',
  'read/bodies.c',
  'read/squares.c',
  'solver/game.c',
  'solver/search.c',
)
