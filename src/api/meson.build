sources += files(
  'call.c',
  'check_cheerbob.c',
  'check_walkout.c',
  'game_output.c',
  'generate.c',
  'generate_cheerbob.c',
  'generate_walkout.c',
  'grid_output.c',
  'query.c',
  'solve.c',
  'solve_cheerbob.c',
  'solve_walkout.c',
)
