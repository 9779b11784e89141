# Without -Dfuzzers these are never built, but clang-tidy still learns how they are compiled.
foreach name : ['decode', 'diagnosis', 'form', 'grid_text', 'json', 'list_text', 'request', 'settings']
  executable(
    'fuzz_' + name,
    ['fuzz_' + name + '.c', 'harness.c'],
    dependencies: internals,
    link_args: '-fsanitize=fuzzer',
    build_by_default: get_option('fuzzers'),
  )
endforeach
