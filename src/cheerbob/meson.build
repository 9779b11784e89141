sources += files(
  'game.c',
  'search.c',
)
