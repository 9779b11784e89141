sources += files(
  'flood.c',
  'grid.c',
  'pack.c',
  'pack_avx2.c',
  'path.c',
  'shapes.c',
  'sweep.c',
  'tiles.c',
  'trail.c',
  'walkout.c',
)
