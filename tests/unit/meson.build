cmocka = dependency('cmocka', required: false)

foreach name : ['walkout', 'cheerbob', 'shapes', 'memory', 'machine']
  if not cmocka.found()
    test(name, python, args: skip + 'cmocka is not installed', suite: 'unit')
    continue
  endif
  program = executable(
    'test_' + name,
    ['test_' + name + '.c', 'oracles.c'],
    dependencies: [internals, cmocka],
    build_by_default: false,
  )
  test(name, program, env: sanitizer_options, suite: 'unit', timeout: 900)
endforeach
