openapi: 3.1.0
info:
  title: puzzled
  version: 3.0.0
  summary: Solves Walk Out and Cheer Up Bob.
  description: |
    **Walk Out.** A walker crosses a grid of 0s and 1s from top left to bottom right, stepping up,
    down, left or right. Each cell it stands on, the first included, appends its digit to a binary
    number. The answer is the smallest such number.

    **Cheer Up Bob.** In tic-tac-toe Bob is X, moves first, and takes the free square that comes
    first on his list. You are O and want him to win in the fewest moves, without completing a line
    of your own. Among equally short games, each of your moves takes the lowest row, then column.

    The bytes of a body decide how it is read, not `Content-Type`: one that starts with `{` or `[`
    is JSON, and any other is text. It may be gzip, and UTF-16 with a byte order mark. Member names
    match in any letter case, `null` means absent, and an unknown member or query parameter is
    ignored with a warning. A body that is one JSON string is read as that text. The solving routes
    also take a form.

    Every GET route answers HEAD. Every route answers OPTIONS with 204 and `Allow`, and all but
    `/metrics` have the CORS headers. An unknown path gets a 404 problem, and a wrong method a 405
    with `Allow`. A CORS preflight gets 204 on an unknown path too, so that a script can read the 404.
    Responses carry `X-Request-Id`: yours, if it is at most 64 letters, digits and `-_.:=+/@`.
servers:
  - url: .
    description: Wherever this document is served
security: []
tags:
  - {name: Walk Out, description: The smallest number on a grid.}
  - {name: Cheer Up Bob, description: The quickest way to lose at tic-tac-toe.}
  - {name: Service, description: Health and self-description.}

paths:
  /walkout:
    post:
      operationId: solveWalkout
      tags: [Walk Out]
      summary: Solve one grid or a batch
      parameters:
        - $ref: '#/components/parameters/WithPath'
        - $ref: '#/components/parameters/WithGrid'
        - $ref: '#/components/parameters/WithTrace'
        - $ref: '#/components/parameters/ReplyFormat'
        - $ref: '#/components/parameters/PictureReveal'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
                - $ref: '#/components/schemas/WalkoutCase'
                - $ref: '#/components/schemas/WalkoutBatch'
                - $ref: '#/components/schemas/Rows'
                - {type: array, minItems: 1, items: {$ref: '#/components/schemas/WalkoutCase'}}
                - $ref: '#/components/schemas/Text'
                - $ref: '#/components/schemas/Bytes'
            examples:
              one: {value: {grid: ['001', '111', '101'], with_path: true}}
              batch: {value: {cases: [{grid: [[1, 1], [1, 1]]}, {grid: "01\n11"}]}}
              typo: {value: {grid: ['001', '11']}}
          text/plain:
            schema:
              type: string
              description: |
                The contest's file, which is always a batch; `n m` and the rows; only the rows, as
                digits, CSV, TSV, or numpy or pandas output; or a PBM image.
            examples:
              contest: {value: "2\n2 2\n11\n11\n3 3\n001\n111\n101\n"}
          multipart/form-data:
            schema: {$ref: '#/components/schemas/WalkoutForm'}
            examples: {}
          application/x-www-form-urlencoded:
            schema: {$ref: '#/components/schemas/WalkoutForm'}
            examples: {}
          application/octet-stream: &upload
            schema: {$ref: '#/components/schemas/Upload'}
            examples: {}
      responses:
        '200': &walkout-solved
          description: The answers, in the order of the cases.
          headers: &solved-headers
            Vary: {$ref: '#/components/headers/Vary'}
            X-Request-Id: {$ref: '#/components/headers/RequestId'}
            Server-Timing: {$ref: '#/components/headers/ServerTiming'}
            X-Warnings: {$ref: '#/components/headers/Warnings'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WalkoutSolved'}
              examples:
                one:
                  value:
                    answer: '101'
                    rows: 3
                    cols: 3
                    path: RDDR
                    timing: {read_us: 4.1, queue_us: 9.3, parse_us: 1.8, solve_us: 1.2, total_us: 17.5}
                batch:
                  value:
                    results:
                      - {answer: '111', rows: 2, cols: 2, timing: {solve_us: 0.5}}
                      - {answer: '11', rows: 2, cols: 2, timing: {solve_us: 0.7}}
                    timing: {read_us: 4.1, queue_us: 9.3, parse_us: 1.8, solve_us: 1.2, total_us: 17.5}
            text/plain:
              schema:
                type: string
                description: |
                  An answer on each line, then a space and the path if it was asked for; or the
                  explanation.
              examples:
                contest: {value: "111\n101\n"}
            image/svg+xml:
              schema: {type: string, description: The grid with its path.}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '414': {$ref: '#/components/responses/AddressTooLong'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422':
          description: '`invalid_grid`. One bad case refuses the whole batch.'
          headers: &plain-headers
            X-Request-Id: {$ref: '#/components/headers/RequestId'}
            X-Warnings: {$ref: '#/components/headers/Warnings'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                typo:
                  value:
                    type: about:blank
                    title: Unprocessable Content
                    status: 422
                    code: invalid_grid
                    detail:
                      'At /grid/1: Row 2 has 2 cells, but row 1 has 3. All rows must be equally long.'
                    pointer: /grid/1
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Unavailable'}
    get:
      operationId: solveWalkoutFromQuery
      tags: [Walk Out]
      summary: Solve a grid in the query string
      description: |
        The replies are those of POST. With `format=svg` the URL can be an image's source.
      parameters:
        - name: grid
          in: query
          required: true
          description: |
            The rows, or anything else that POST takes as a body. `/` stands for
            a line break, and a single row of several cells must end with one, as in `001/`.
            Without this parameter the reply is 400, `empty_body`.
          schema: {type: string, minLength: 1}
          example: 001/111/101
        - $ref: '#/components/parameters/WithPath'
        - $ref: '#/components/parameters/WithGrid'
        - $ref: '#/components/parameters/WithTrace'
        - $ref: '#/components/parameters/ReplyFormat'
        - $ref: '#/components/parameters/PictureReveal'
      responses:
        '200': *walkout-solved
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '414': {$ref: '#/components/responses/AddressTooLong'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /walkout/check:
    post:
      operationId: checkWalkout
      tags: [Walk Out]
      summary: Score a player's own walk or a program's answer, and give a hint
      parameters:
        - $ref: '#/components/parameters/Reveal'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/WalkoutAttempt'}
            examples:
              astray: {value: {grid: ['001', '111', '101'], path: RRD}}
              hint: {value: {grid: ['001', '111', '101'], path: RD, reveal: hint}}
              no-spoilers: {value: {grid: ['001', '111', '101'], path: RD, reveal: none}}
      responses:
        '200':
          description: How the walk stands.
          headers: &checked-headers
            X-Request-Id: {$ref: '#/components/headers/RequestId'}
            Server-Timing: {$ref: '#/components/headers/ServerTiming'}
            X-Warnings: {$ref: '#/components/headers/Warnings'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WalkoutVerdict'}
              examples:
                astray:
                  value:
                    answer: '101'
                    written: '11'
                    position: [2, 3]
                    at_exit: false
                    optimal: false
                    first_mistake: 2
                    hint: null
                    timing: {read_us: 4.1, queue_us: 9.3, parse_us: 1.8, solve_us: 1.2, total_us: 17.5}
                hint:
                  value:
                    written: '1'
                    position: [2, 2]
                    at_exit: false
                    optimal: false
                    first_mistake: null
                    hint: {step: D, steps_left: 2}
                    timing: {read_us: 4.1, queue_us: 9.3, parse_us: 1.8, solve_us: 1.2, total_us: 17.5}
                no-spoilers:
                  value: {written: '1', position: [2, 2], at_exit: false, optimal: false, timing: {read_us: 4.1, queue_us: 9.3, parse_us: 1.8, solve_us: 1.2, total_us: 17.5}}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '414': {$ref: '#/components/responses/AddressTooLong'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /walkout/generate:
    get:
      operationId: generateWalkout
      tags: [Walk Out]
      summary: Make a body for POST /walkout
      description: |
        The same parameters give the same bytes everywhere, and in every later version. For a level,
        that holds only if they name its `edition`.
      parameters:
        - name: difficulty
          in: query
          description: |
            A level to play, in place of `shape`: both together are 400. Its answer has at least
            four digits.

            A simple player writes the answer at least 75% of the time on `easy`,
            25 to 60% on `medium`, and at most 13% on `hard`. It follows the zeros as near to
            the exit as they lead, and then steps right or down, onto a 0 where it can. It settles
            every tie at random.

            `rows` plus `cols` must be at least 6 for `easy`. Both must be at least 4 for `medium`,
            and at least 3 with a sum of 10 for `hard`. A smaller size is 400.
          schema: {$ref: '#/components/schemas/Difficulty'}
        - name: shape
          in: query
          description: |
            `random` is half zeros. `porous` is 62% zeros, with the top left 20×20 all zeros. `snake`
            is one corridor down and up the columns, `spiral` one that winds clockwise inwards, and
            `maze` a perfect maze. In those four the exit is a 1. `mixed` is what the judge tries:
            each case has its own kind and its own size, up to `rows` by `cols`.
          schema:
            type: string
            enum: [zeros, ones, random, porous, snake, spiral, maze, mixed]
            default: random
          example: snake
        - {name: rows, in: query, schema: {type: integer, minimum: 1, default: 10}, example: 3}
        - {name: cols, in: query, schema: {type: integer, minimum: 1, default: 10}, example: 5}
        - $ref: '#/components/parameters/Edition'
        - $ref: '#/components/parameters/Seed'
        - $ref: '#/components/parameters/Cases'
        - $ref: '#/components/parameters/BodyFormat'
      responses:
        '200':
          description: One case, a batch, or the contest's file.
          headers: &generated-headers
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
            ETag: {$ref: '#/components/headers/ETag'}
            X-Request-Id: {$ref: '#/components/headers/RequestId'}
            X-Warnings: {$ref: '#/components/headers/Warnings'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WalkoutLevel'}
              example: {grid: ['01000', '01010', '00011']}
            text/plain:
              schema: {type: string}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '414': {$ref: '#/components/responses/AddressTooLong'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /walkout/diagnose:
    post:
      operationId: diagnoseWalkout
      tags: [Walk Out]
      summary: Say why a program's whole output is wrong
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ProgramRun'}
            examples:
              slip:
                value: {input: "2\n2 2\n11\n11\n1 2\n01\n", output: "111\n"}
      responses:
        '200':
          description: The diagnosis, which is the judge's too.
          headers: *checked-headers
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WalkoutDiagnosis'}
              examples:
                slip:
                  value:
                    right: false
                    cause: stopped_early
                    detail: >-
                      The answers that it printed are right. It stops at case 2 of 2, and has no answer
                      from there on.
                    case: 2
                    expected: '1'
                    timing: {read_us: 4.1, queue_us: 9.3, parse_us: 1.8, solve_us: 1.2, total_us: 17.5}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '414': {$ref: '#/components/responses/AddressTooLong'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /walkout/tests:
    get:
      operationId: getWalkoutTest
      tags: [Walk Out]
      summary: An input from the judge's named tests
      description: |
        Each joins several of the judge's tests, so it has more than the contest's ten cases.
        A later version may have other tests.
      parameters:
        - $ref: '#/components/parameters/TestNumber'
        - $ref: '#/components/parameters/BodyFormat'
      responses:
        '200':
          description: The test, or as text its input alone.
          headers: &tagged-headers
            ETag: {$ref: '#/components/headers/ETag'}
            X-Request-Id: {$ref: '#/components/headers/RequestId'}
            X-Warnings: {$ref: '#/components/headers/Warnings'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NamedTest'}
            text/plain:
              schema: {type: string}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '414': {$ref: '#/components/responses/AddressTooLong'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /cheerbob:
    post:
      operationId: solveCheerbob
      tags: [Cheer Up Bob]
      summary: Solve one list or a batch
      parameters:
        - $ref: '#/components/parameters/WithPreferences'
        - $ref: '#/components/parameters/WithTrace'
        - $ref: '#/components/parameters/ReplyFormat'
        - $ref: '#/components/parameters/PictureReveal'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
                - $ref: '#/components/schemas/CheerbobCase'
                - $ref: '#/components/schemas/CheerbobBatch'
                - $ref: '#/components/schemas/Preferences'
                - {type: array, minItems: 1, items: {$ref: '#/components/schemas/CheerbobCase'}}
                - $ref: '#/components/schemas/Text'
                - $ref: '#/components/schemas/Bytes'
            examples:
              one:
                value:
                  preferences:
                    [[1, 2], [3, 3], [3, 1], [1, 1], [2, 2], [2, 3], [3, 2], [2, 1], [1, 3]]
          text/plain:
            schema: {type: string, description: 'Nine lines such as `1 2`, `1,2` or `(1, 2)`.'}
            examples:
              contest: {value: "1 2\n3 3\n3 1\n1 1\n2 2\n2 3\n3 2\n2 1\n1 3\n"}
          multipart/form-data:
            schema: {$ref: '#/components/schemas/CheerbobForm'}
            examples: {}
          application/x-www-form-urlencoded:
            schema: {$ref: '#/components/schemas/CheerbobForm'}
            examples: {}
          application/octet-stream: *upload
      responses:
        '200': &cheerbob-solved
          description: The best games, in the order of the cases.
          headers: *solved-headers
          content:
            application/json:
              schema: {$ref: '#/components/schemas/CheerbobSolved'}
              examples:
                one:
                  value:
                    answer: [[1, 1], [2, 2], [2, 3]]
                    bob: [[1, 2], [3, 3], [3, 1], [3, 2]]
                    board: [OX., .OO, XXX]
                    line: [[3, 1], [3, 2], [3, 3]]
                    timing: {read_us: 4.1, queue_us: 9.3, parse_us: 1.8, solve_us: 1.2, total_us: 17.5}
            text/plain:
              schema:
                type: string
                description: |
                  A line of `row column` for each move, and an empty line between cases; or the
                  explanation.
              examples:
                contest: {value: "1 1\n2 2\n2 3\n"}
            image/svg+xml:
              schema: {type: string, description: The finished game.}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '414': {$ref: '#/components/responses/AddressTooLong'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Unavailable'}
    get:
      operationId: solveCheerbobFromQuery
      tags: [Cheer Up Bob]
      summary: Solve a list in the query string
      description: |
        The replies are those of POST. With `format=svg` the URL can be an image's source.
      parameters:
        - name: preferences
          in: query
          required: true
          description: |
            Bob's nine squares, or anything else that POST takes as a body. `/` stands for
            a line break. Without it the reply is 400, `empty_body`.
          schema: {type: string, minLength: 1}
          example: 1,2/3,3/3,1/1,1/2,2/2,3/3,2/2,1/1,3
        - $ref: '#/components/parameters/WithPreferences'
        - $ref: '#/components/parameters/WithTrace'
        - $ref: '#/components/parameters/ReplyFormat'
        - $ref: '#/components/parameters/PictureReveal'
      responses:
        '200': *cheerbob-solved
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '414': {$ref: '#/components/responses/AddressTooLong'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /cheerbob/check:
    post:
      operationId: checkCheerbob
      tags: [Cheer Up Bob]
      summary: Score a player's own moves or a program's answer, and give hints
      description: Bob opens, and replies to each move.
      parameters:
        - $ref: '#/components/parameters/Reveal'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CheerbobAttempt'}
            examples:
              underway: {value: {preferences: [[1, 2], [3, 3], [3, 1], [1, 1], [2, 2], [2, 3], [3, 2], [2, 1], [1, 3]], moves: [[1, 1], [2, 2]]}}
              no-spoilers: {value: {preferences: [[1, 2], [3, 3], [3, 1], [1, 1], [2, 2], [2, 3], [3, 2], [2, 1], [1, 3]], moves: [[1, 1]], reveal: none}}
      responses:
        '200':
          description: How the game stands.
          headers: *checked-headers
          content:
            application/json:
              schema: {$ref: '#/components/schemas/CheerbobVerdict'}
              examples:
                underway:
                  value:
                    answer: [[1, 1], [2, 2], [2, 3]]
                    bob: [[1, 2], [3, 3], [3, 1]]
                    board: [OX., .O., X.X]
                    line: null
                    state: in_play
                    optimal: false
                    options:
                      - {square: [1, 3], moves_to_win: 2}
                      - {square: [2, 1], moves_to_win: 2}
                      - {square: [2, 3], moves_to_win: 1}
                      - {square: [3, 2], moves_to_win: 2}
                    first_mistake: null
                    hint: {square: [2, 3], moves_left: 1}
                    timing: {read_us: 4.1, queue_us: 9.3, parse_us: 1.8, solve_us: 1.2, total_us: 17.5}
                no-spoilers:
                  value:
                    bob: [[1, 2], [3, 3]]
                    board: [OX., '...', ..X]
                    line: null
                    state: in_play
                    optimal: false
                    timing: {read_us: 4.1, queue_us: 9.3, parse_us: 1.8, solve_us: 1.2, total_us: 17.5}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '414': {$ref: '#/components/responses/AddressTooLong'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /cheerbob/generate:
    get:
      operationId: generateCheerbob
      tags: [Cheer Up Bob]
      summary: Make a body for POST /cheerbob
      description: |
        The same parameters give the same bytes everywhere, and in every later version. For a level,
        that holds only if they name its `edition`. The text holds one list,
        so `cases` with `format=text` is 400.
      parameters:
        - name: difficulty
          in: query
          description: |
            A level to play. Without it, any list may come.

            A player who moves at random, but never makes a line, finds a shortest
            game at least 35% of the time on `easy`, 12 to 30% on `medium`, and at most 10% on
            `hard`, which also has no win in two moves.
          schema: {$ref: '#/components/schemas/Difficulty'}
        - $ref: '#/components/parameters/Edition'
        - $ref: '#/components/parameters/Seed'
        - $ref: '#/components/parameters/Cases'
        - $ref: '#/components/parameters/BodyFormat'
      responses:
        '200':
          description: One case, a batch, or the contest's input.
          headers: *generated-headers
          content:
            application/json:
              schema: {$ref: '#/components/schemas/CheerbobLevel'}
              example:
                preferences: [[1, 1], [2, 1], [3, 3], [1, 2], [3, 2], [1, 3], [3, 1], [2, 3], [2, 2]]
            text/plain:
              schema: {type: string}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '414': {$ref: '#/components/responses/AddressTooLong'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /cheerbob/diagnose:
    post:
      operationId: diagnoseCheerbob
      tags: [Cheer Up Bob]
      summary: Say why a program's whole output is wrong
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ProgramRun'}
            examples:
              slip:
                value: {input: "1 2\n3 3\n3 1\n1 1\n2 2\n2 3\n3 2\n2 1\n1 3\n", output: "0 0\n1 1\n1 2\n"}
      responses:
        '200':
          description: The diagnosis, which is the judge's too.
          headers: *checked-headers
          content:
            application/json:
              schema: {$ref: '#/components/schemas/CheerbobDiagnosis'}
              examples:
                slip:
                  value:
                    right: false
                    cause: zero_based
                    detail: >-
                      These are the right moves, but with rows and columns counted from 0. They
                      should be (1,1), (2,2), (2,3).
                    timing: {read_us: 4.1, queue_us: 9.3, parse_us: 1.8, solve_us: 1.2, total_us: 17.5}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '414': {$ref: '#/components/responses/AddressTooLong'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /cheerbob/tests:
    get:
      operationId: getCheerbobTest
      tags: [Cheer Up Bob]
      summary: An input from the judge's named tests
      description: |
        Each is one list, in the order in which the judge tries them.
        A later version may have other tests.
      parameters:
        - $ref: '#/components/parameters/TestNumber'
        - $ref: '#/components/parameters/BodyFormat'
      responses:
        '200':
          description: The test, or as text its input alone.
          headers: *tagged-headers
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NamedTest'}
            text/plain:
              schema: {type: string}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '414': {$ref: '#/components/responses/AddressTooLong'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /healthz:
    get:
      operationId: getHealth
      tags: [Service]
      summary: Is the process alive?
      description: Never waits for a worker.
      responses:
        '200': {$ref: '#/components/responses/Ok'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '414': {$ref: '#/components/responses/AddressTooLong'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '500': {$ref: '#/components/responses/Internal'}

  /readyz:
    get:
      operationId: getReadiness
      tags: [Service]
      summary: Is it taking work?
      description: 503 from the moment that a shutdown begins.
      responses:
        '200': {$ref: '#/components/responses/Ok'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '414': {$ref: '#/components/responses/AddressTooLong'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /metrics:
    get:
      operationId: getMetrics
      tags: [Service]
      summary: Metrics for Prometheus
      responses:
        '200':
          description: Prometheus' text format.
          headers: *plain-headers
          content:
            text/plain: {schema: {type: string}}
        '400': {$ref: '#/components/responses/BadRequest'}
        '500': {$ref: '#/components/responses/Internal'}

  /openapi.yaml:
    get:
      operationId: getSpecification
      tags: [Service]
      summary: This document
      responses:
        '200':
          description: OpenAPI 3.1.
          headers: *tagged-headers
          content:
            application/yaml: {schema: {type: string}}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '414': {$ref: '#/components/responses/AddressTooLong'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '500': {$ref: '#/components/responses/Internal'}

  /openapi.json:
    get:
      operationId: getSpecificationAsJson
      tags: [Service]
      summary: This document as JSON
      responses:
        '200':
          description: OpenAPI 3.1.
          headers: *tagged-headers
          content:
            application/json: {schema: {type: object, additionalProperties: true}}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '414': {$ref: '#/components/responses/AddressTooLong'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '500': {$ref: '#/components/responses/Internal'}

  /docs:
    get:
      operationId: getDocs
      tags: [Service]
      summary: This document as a page
      description: '`/docs/` redirects here.'
      responses:
        '200':
          description: A page with examples that can be edited and run.
          headers: *tagged-headers
          content:
            text/html: {schema: {type: string}}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '414': {$ref: '#/components/responses/AddressTooLong'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '500': {$ref: '#/components/responses/Internal'}

  /:
    get:
      operationId: getPlayground
      tags: [Service]
      summary: The playground
      description: Its scripts and styles are under `assets/`, and are no part of the API.
      responses:
        '200':
          description: A page for trying both puzzles.
          headers: *tagged-headers
          content:
            text/html: {schema: {type: string}}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '414': {$ref: '#/components/responses/AddressTooLong'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '500': {$ref: '#/components/responses/Internal'}

components:
  parameters:
    WithPath:
      name: with_path
      in: query
      description: Also return a path. A batch's member overrides this, and a case's overrides both.
      schema: {type: boolean, default: false}
    WithGrid:
      name: with_grid
      in: query
      description: Also return each grid as it was read. A text reply has no place for it.
      schema: {type: boolean, default: false}
    WithPreferences:
      name: with_preferences
      in: query
      description: Also return each list as it was read. A text reply has no place for it.
      schema: {type: boolean, default: false}
    WithTrace:
      name: with_trace
      in: query
      description: |
        Also return the solver's own steps. A request may trace 10,000 cells of grids, or 10 of
        Bob's lists. More is 413.
      schema: {type: boolean, default: false}
    Reveal:
      name: reveal
      in: query
      description: How much of the solution the reply may tell. The body's member overrides this.
      schema: {$ref: '#/components/schemas/Reveal'}
    PictureReveal:
      name: reveal
      in: query
      description: |
        With `format=svg`, `none` or `hint` draws the puzzle without its solution. Any other format
        ignores it, with a warning. A member of that name overrides this.
      schema: {$ref: '#/components/schemas/Reveal'}
    ReplyFormat:
      name: format
      in: query
      description: |
        `text` is exactly the contest's output, and `explain` tells a person why the answer is right.
        `svg` draws exactly one case (else 400) of at most 200 by 200 cells (else 413).
        Without this parameter the reply is JSON, unless `Accept` ranks `text/plain` above it.
      schema: {type: string, enum: [json, text, explain, svg]}
    BodyFormat:
      name: format
      in: query
      description: '`text` is the contest''s input.'
      schema: {type: string, enum: [json, text], default: json}
    Edition:
      name: edition
      in: query
      description: |
        The version of the level generator. Name it, and a seed's level never changes. 1 is only
        for old playground links.
      schema: {type: integer, enum: [1, 2], default: 2}
    Seed:
      name: seed
      in: query
      description: A whole number below 2^64, or any text of 1 to 128 bytes, such as a date.
      schema:
        anyOf:
          - {type: integer, minimum: 0}
          - {type: string, minLength: 1, maxLength: 128}
        default: 1
    Cases:
      name: cases
      in: query
      description: Makes a batch of this many cases. Without it there is one case.
      schema: {type: integer, minimum: 1}
    TestNumber:
      name: number
      in: query
      description: From 1 to the reply's `count`.
      schema: {type: integer, minimum: 1, default: 1}

  headers:
    CacheControl:
      description: |
        `public, max-age=31536000, immutable`. A level lacks it unless its `edition` is named.
        So does a reply with warnings, since a parameter
        that is ignored now may get a meaning later.
      schema: {type: string}
    RequestId:
      description: Also in the request's log line.
      required: true
      schema: {type: string}
    ServerTiming:
      description: '`read`, `queue`, `parse`, `solve` and `total`, in milliseconds.'
      required: true
      schema: {type: string}
    ETag:
      description: Send it as `If-None-Match` to get 304 in place of the same bytes.
      required: true
      schema: {type: string}
    Vary:
      description: Has `Accept`.
      required: true
      schema: {type: string}
    Warnings:
      description: The warnings, if any, with spaces between. `%` and non-ASCII are percent-encoded.
      schema: {type: string}

  responses:
    Ok:
      description: Yes.
      headers: *plain-headers
      content:
        application/json:
          schema:
            type: object
            required: [status]
            properties:
              status: {type: string, const: ok}
          example: {status: ok}
    NotModified:
      description: '`If-None-Match` has the `ETag` of this reply, so there is no body.'
      headers: *tagged-headers
    BadRequest:
      description: |
        `empty_body`, `invalid_json`, or `bad_request`: an option's value, a value given twice,
        ambiguous HTTP framing, or broken gzip or UTF-16.
      headers: *plain-headers
      content: &problem
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    TooLarge:
      description: '`too_large`. The detail names the limit, its value and any flag that sets it.'
      headers: *plain-headers
      content: *problem
    AddressTooLong:
      description: '`too_large`, from the shipped proxy. Send the puzzle as the body of a POST.'
      headers: *plain-headers
      content: *problem
    TooManyRequests:
      description: "`overloaded`, from a public site's proxy. The same request can be sent again."
      headers: &retry-headers
        X-Request-Id: {$ref: '#/components/headers/RequestId'}
        Retry-After: {description: The seconds to wait., required: true, schema: {type: string}}
      content: *problem
    UnsupportedMediaType:
      description: '`unsupported_media_type`: a `Content-Encoding` other than gzip. The reply has `Accept-Encoding: gzip`.'
      headers: *plain-headers
      content: *problem
    Unprocessable:
      description: |
        `invalid_grid`, `invalid_preferences`, or `invalid_moves`: a step off the grid, a taken
        square, or a move after the end.
      headers: *plain-headers
      content: *problem
    Internal:
      description: '`internal`: the system refused to allocate memory.'
      headers: *plain-headers
      content: *problem
    Unavailable:
      description: '`overloaded` or `shutting_down`. The same request can be sent again.'
      headers: *retry-headers
      content: *problem

  # A route that answers one case or a batch has one schema with the members of both, so that a
  # generated client can read `answer` without first telling them apart. Its `if` says which members
  # come together.
  schemas:
    Switch:
      oneOf:
        - {type: boolean}
        - {type: string, enum: ['true', 'false']}
    Reveal:
      type: string
      description: |
        `all` is the default. `hint` leaves out `answer`. `none` also leaves out `first_mistake`,
        `hint` and `options`, and gives a wrong claim the reason `wrong`. Unless it is `all`, a
        claim's `detail` says only whether the claim is right.
      enum: [none, hint, all]
    Difficulty: {type: string, enum: [easy, medium, hard]}
    Text:
      type: string
      description: What could be sent as `text/plain`.
      minLength: 1
    Bytes: {type: string, format: binary, description: 'The content of a file, sent as it is.'}
    Upload:
      description: A file with anything that could be the body. In a form, it may have any name.
      anyOf:
        - $ref: '#/components/schemas/Bytes'
        - description: A JavaScript `Blob` or `File`, for clients whose types take bytes for a string.
          required: [size, type]
          properties: {size: {type: integer}, type: {type: string}}

    Rows:
      type: array
      minItems: 1
      items:
        oneOf:
          - type: string
            description: Such as `001`, `0 0 1` or `0,0,1`.
            pattern: '^[01\s,;"''.eE+-]+$'
          - type: array
            minItems: 1
            items:
              oneOf:
                - {type: number, minimum: 0, maximum: 1, multipleOf: 1}
                - {type: boolean}
                - {type: string, enum: ['0', '1']}
    Grid:
      oneOf:
        - $ref: '#/components/schemas/Rows'
        - {type: string, minLength: 1, description: Rows with line breaks or `/` between. A single row ends with one.}
    SizedGrid:
      type: object
      description: |
        `maze` may stand for `grid`, `n` for `rows`, and `m` for `cols`. `height` and `width` are
        checked like `rows` and `cols`, but are ignored with a warning if they are plainly in
        another unit, such as `"100px"` or a maze's rooms.
      properties:
        grid: {$ref: '#/components/schemas/Grid'}
        rows: {type: integer, minimum: 1, description: Checked against the grid.}
        cols: {type: integer, minimum: 1, description: Checked against the grid.}
      if: {required: [maze]}
      else: {required: [grid]}
    WalkoutCase:
      allOf:
        - $ref: '#/components/schemas/SizedGrid'
        - type: object
          properties:
            with_path: {$ref: '#/components/schemas/Switch'}
            with_grid: {$ref: '#/components/schemas/Switch'}
            with_trace: {$ref: '#/components/schemas/Switch'}
            reveal: {$ref: '#/components/schemas/Reveal'}
    WalkoutBatch:
      type: object
      required: [cases]
      properties:
        cases: {type: array, items: {$ref: '#/components/schemas/WalkoutCase'}}
        with_path: {$ref: '#/components/schemas/Switch'}
        with_grid: {$ref: '#/components/schemas/Switch'}
        with_trace: {$ref: '#/components/schemas/Switch'}
    WalkoutForm:
      type: object
      description: One file, or `grid`. Other fields act as query parameters.
      examples: [{grid: "001\n111\n101"}]
      properties:
        file: {$ref: '#/components/schemas/Upload'}
        grid: {$ref: '#/components/schemas/Text'}
        with_path: {$ref: '#/components/schemas/Switch'}
        with_grid: {$ref: '#/components/schemas/Switch'}
        with_trace: {$ref: '#/components/schemas/Switch'}
        format: {type: string, enum: [json, text, explain, svg]}
        reveal: {$ref: '#/components/schemas/Reveal'}
    WalkoutAttempt:
      allOf:
        - $ref: '#/components/schemas/SizedGrid'
        - type: object
          properties:
            path:
              type: string
              pattern: '^[UDLRudlr]*$'
              description: May be absent, empty or unfinished, and may go on past the exit.
            claim:
              type: string
              description: In place of `path`, an answer that a program printed.
            reveal: {$ref: '#/components/schemas/Reveal'}
    BinaryNumber:
      type: string
      pattern: '^(0|1[01]*)$'
      description: Binary, without leading zeros.
    WalkoutSolution:
      type: object
      required: [answer, rows, cols]
      properties:
        answer: {$ref: '#/components/schemas/BinaryNumber'}
        rows: {type: integer, minimum: 1}
        cols: {type: integer, minimum: 1}
        path: &path
          type: string
          pattern: '^[UDLR]*$'
          description: |
            A walk with the fewest steps among those that write the answer. Which one is the same
            on every CPU, but may change between versions.
        grid: &grid-as-read
          type: array
          description: The rows as they were read, if `with_grid` asked for them.
          items: {type: string, pattern: '^[01]+$'}
        trace: {$ref: '#/components/schemas/WalkoutTrace'}
    Cell:
      type: array
      description: Row and column, from 1.
      minItems: 2
      maxItems: 2
      items: {type: integer, minimum: 1}
    Cells:
      type: array
      items: {$ref: '#/components/schemas/Cell'}
    WalkoutTrace:
      type: object
      description: The solver's steps, if `with_trace` asked for them.
      required: [flooded, waves, farthest, diagonals]
      properties:
        flooded:
          $ref: '#/components/schemas/Cells'
          description: The zeros joined to the start, nearest first. There are none if it is a 1.
        waves:
          type: array
          description: How many of those lie 0, 1, 2… steps from the start.
          items: {type: integer, minimum: 0}
        farthest:
          $ref: '#/components/schemas/Cells'
          description: The flooded cells that are nearest to the exit.
        diagonals:
          type: array
          description: One for each digit that is then written.
          items:
            type: object
            required: [digit, kept, dropped]
            properties:
              digit: {type: string, enum: ['0', '1']}
              kept: {$ref: '#/components/schemas/Cells'}
              dropped: {$ref: '#/components/schemas/Cells'}
    WalkoutReply:
      allOf:
        - $ref: '#/components/schemas/WalkoutSolution'
        - $ref: '#/components/schemas/Report'
    WalkoutBatchReply:
      allOf:
        - type: object
          required: [results]
          properties:
            results: {type: array, items: {$ref: '#/components/schemas/WalkoutResult'}}
        - $ref: '#/components/schemas/Report'
    WalkoutMembers:
      type: object
      description: One case has `answer`, `rows` and `cols`. A batch has `results` instead.
      required: [timing]
      properties:
        answer: {$ref: '#/components/schemas/BinaryNumber'}
        rows: {type: integer, minimum: 1}
        cols: {type: integer, minimum: 1}
        path: *path
        grid: *grid-as-read
        trace: {$ref: '#/components/schemas/WalkoutTrace'}
        results:
          type: array
          description: One for each case of a batch.
          items: {$ref: '#/components/schemas/WalkoutResult'}
        timing: {$ref: '#/components/schemas/Timing'}
        warnings: {$ref: '#/components/schemas/WarningList'}
    WalkoutResult:
      allOf:
        - $ref: '#/components/schemas/WalkoutSolution'
        - $ref: '#/components/schemas/CaseReport'
    WalkoutSolved:
      allOf:
        - $ref: '#/components/schemas/WalkoutMembers'
      if: {required: [results]}
      then: {$ref: '#/components/schemas/WalkoutBatchReply'}
      else: {$ref: '#/components/schemas/WalkoutReply'}
    WalkoutVerdict:
      allOf:
        - type: object
          description: '`reveal` decides whether `answer`, `first_mistake` and `hint` are there.'
          required: [written, position, at_exit, optimal]
          properties:
            answer: {$ref: '#/components/schemas/BinaryNumber'}
            written: {$ref: '#/components/schemas/BinaryNumber'}
            position:
              $ref: '#/components/schemas/Cell'
              description: Where the walk ends.
            at_exit: {type: boolean}
            optimal: {type: boolean, description: At the exit with the answer written.}
            first_mistake:
              type: [integer, 'null']
              minimum: 1
              description: The first step after which the answer can no longer be written.
            hint:
              type: [object, 'null']
              description: |
                The next step of a shortest best walk from where the player stands. It is `null`
                when the walk is finished, or the answer is out of reach.
              required: [step, steps_left]
              properties:
                step: {type: string, enum: [U, D, L, R]}
                steps_left: {type: integer, minimum: 1, description: 'To the exit, this step included.'}
            claim:
              type: object
              description: Only if a claim was sent. The other members are then for an empty path.
              required: [right, reason, detail]
              properties:
                right: {type: boolean}
                reason:
                  type: [string, 'null']
                  enum:
                    [not_a_number, leading_zeros, too_long, too_short, not_smallest, no_walk, wrong, null]
                detail:
                  type: string
                  description: For a person. With `reveal=all` it names the first wrong digit.
        - $ref: '#/components/schemas/Report'
    GeneratedGrid:
      type: object
      required: [grid]
      properties:
        grid: &rows {type: array, items: {type: string, pattern: '^[01]+$'}}
    WalkoutLevelMembers:
      type: object
      description: One case has `grid`. A batch has `cases` instead.
      properties:
        grid: *rows
        cases: {type: array, items: {$ref: '#/components/schemas/GeneratedGrid'}}
    WalkoutLevel:
      allOf:
        - $ref: '#/components/schemas/WalkoutLevelMembers'
      if: {required: [cases]}
      then: {type: object}
      else: {$ref: '#/components/schemas/GeneratedGrid'}

    Square:
      type: array
      description: Row and column, from 1.
      minItems: 2
      maxItems: 2
      items: {type: integer, minimum: 1, maximum: 3}
    Squares:
      type: array
      items: {$ref: '#/components/schemas/Square'}
    AnySquare:
      oneOf:
        - $ref: '#/components/schemas/Square'
        - type: object
          description: '`column` may stand for `col`. Any other member is refused.'
          required: [row, col]
          properties:
            row: {type: integer, minimum: 1, maximum: 3}
            col: {type: integer, minimum: 1, maximum: 3}
        - {type: string, pattern: '^\D*[1-3]\D*[1-3]\D*$', description: Such as `1 2`.}
    Preferences:
      type: array
      description: Each square once, Bob's favourite first.
      minItems: 9
      maxItems: 9
      items: {$ref: '#/components/schemas/AnySquare'}
    CheerbobList:
      type: object
      description: Either `preferences` or `ranks`.
      properties:
        preferences:
          oneOf:
            - $ref: '#/components/schemas/Preferences'
            - $ref: '#/components/schemas/Text'
        ranks:
          type: array
          description: The board with each square's rank, 1 the best.
          minItems: 3
          maxItems: 3
          items:
            type: array
            minItems: 3
            maxItems: 3
            items: {type: integer, minimum: 1, maximum: 9}
      if: {required: [ranks]}
      then: {not: {required: [preferences]}}
      else: {required: [preferences]}
    CheerbobCase:
      allOf:
        - $ref: '#/components/schemas/CheerbobList'
        - type: object
          properties:
            with_preferences: {$ref: '#/components/schemas/Switch'}
            with_trace: {$ref: '#/components/schemas/Switch'}
            reveal: {$ref: '#/components/schemas/Reveal'}
    CheerbobBatch:
      type: object
      required: [cases]
      properties:
        cases: {type: array, items: {$ref: '#/components/schemas/CheerbobCase'}}
        with_preferences: {$ref: '#/components/schemas/Switch'}
        with_trace: {$ref: '#/components/schemas/Switch'}
    CheerbobForm:
      type: object
      description: One file, or `preferences`. Other fields act as query parameters.
      examples: [{preferences: "1 2\n3 3\n3 1\n1 1\n2 2\n2 3\n3 2\n2 1\n1 3"}]
      properties:
        file: {$ref: '#/components/schemas/Upload'}
        preferences: {$ref: '#/components/schemas/Text'}
        with_preferences: {$ref: '#/components/schemas/Switch'}
        with_trace: {$ref: '#/components/schemas/Switch'}
        format: {type: string, enum: [json, text, explain, svg]}
        reveal: {$ref: '#/components/schemas/Reveal'}
    CheerbobAttempt:
      allOf:
        - $ref: '#/components/schemas/CheerbobList'
        - type: object
          properties:
            moves: {type: array, maxItems: 4, items: {$ref: '#/components/schemas/AnySquare'}}
            claim:
              description: In place of `moves`, an answer as a program printed it, or as squares.
              oneOf:
                - {type: string}
                - {type: array, items: {$ref: '#/components/schemas/AnySquare'}}
            reveal: {$ref: '#/components/schemas/Reveal'}
    CheerbobGame:
      type: object
      required: [answer, bob, board, line]
      properties:
        answer: &best-moves
          $ref: '#/components/schemas/Squares'
          description: Your moves in the best game, in the order played.
        bob: &bobs-moves
          $ref: '#/components/schemas/Squares'
          description: Bob's moves, in the order played.
        board: &board
          type: array
          minItems: 3
          maxItems: 3
          items: {type: string, pattern: '^[XO.]{3}$'}
        line: &line
          $ref: '#/components/schemas/Squares'
          description: The winning line; of two, the first in the order rows, columns, diagonals.
        preferences: &list-as-read
          $ref: '#/components/schemas/Squares'
          description: Bob's list as it was read, if `with_preferences` asked for it.
        trace: {$ref: '#/components/schemas/CheerbobTrace'}
    CheerbobTrace:
      type: object
      description: The solver's steps, if `with_trace` asked for them.
      required: [games]
      properties:
        games:
          type: array
          description: In the order tried.
          items:
            type: object
            required: [limit, moves, bob, end]
            properties:
              limit:
                type: integer
                minimum: 2
                maximum: 4
                description: The most moves that this round of the search allowed you.
              moves: {$ref: '#/components/schemas/Squares'}
              bob: {$ref: '#/components/schemas/Squares'}
              end: {type: string, enum: [bob_wins, own_line, no_line_left, out_of_moves]}
    CheerbobReply:
      allOf:
        - $ref: '#/components/schemas/CheerbobGame'
        - $ref: '#/components/schemas/Report'
    CheerbobBatchReply:
      allOf:
        - type: object
          required: [results]
          properties:
            results: {type: array, items: {$ref: '#/components/schemas/CheerbobResult'}}
        - $ref: '#/components/schemas/Report'
    CheerbobMembers:
      type: object
      description: One case has `answer`, `bob`, `board` and `line`. A batch has `results` instead.
      required: [timing]
      properties:
        answer: *best-moves
        bob: *bobs-moves
        board: *board
        line: *line
        preferences: *list-as-read
        trace: {$ref: '#/components/schemas/CheerbobTrace'}
        results:
          type: array
          description: One for each case of a batch.
          items: {$ref: '#/components/schemas/CheerbobResult'}
        timing: {$ref: '#/components/schemas/Timing'}
        warnings: {$ref: '#/components/schemas/WarningList'}
    CheerbobResult:
      allOf:
        - $ref: '#/components/schemas/CheerbobGame'
        - $ref: '#/components/schemas/CaseReport'
    CheerbobSolved:
      allOf:
        - $ref: '#/components/schemas/CheerbobMembers'
      if: {required: [results]}
      then: {$ref: '#/components/schemas/CheerbobBatchReply'}
      else: {$ref: '#/components/schemas/CheerbobReply'}
    CheerbobVerdict:
      allOf:
        - type: object
          description: '`reveal` decides whether `answer`, `options`, `first_mistake` and `hint` are there.'
          required: [bob, board, line, state, optimal]
          properties:
            answer: *best-moves
            bob: *bobs-moves
            board: *board
            line:
              type: [array, 'null']
              description: The winning line, or `null` if nobody has won.
              items: {$ref: '#/components/schemas/Square'}
            state: {type: string, enum: [in_play, bob_wins, you_win, draw]}
            optimal: {type: boolean, description: 'Bob has won, in the fewest moves.'}
            options:
              type: array
              description: Each free square in reading order; none once the game is over.
              items:
                type: object
                required: [square, moves_to_win]
                properties:
                  square: {$ref: '#/components/schemas/Square'}
                  moves_to_win:
                    type: [integer, 'null']
                    description: Your moves from this one until Bob wins; `null` if he then cannot.
            first_mistake:
              type: [integer, 'null']
              minimum: 1
              description: Your first move after which the shortest game is out of reach.
            hint:
              type: [object, 'null']
              description: |
                The first, in reading order, of the moves that lead to a shortest game. It is `null`
                when the game is over, or the shortest one is out of reach.
              required: [square, moves_left]
              properties:
                square: {$ref: '#/components/schemas/Square'}
                moves_left: {type: integer, minimum: 1, description: 'Yours, this move included.'}
            claim:
              type: object
              description: Only if a claim was sent. The other members are then for no moves.
              required: [right, reason, detail]
              properties:
                right: {type: boolean}
                reason:
                  type: [string, 'null']
                  enum: [not_moves, illegal_move, own_line, unfinished, too_long, tie_break, wrong, null]
                detail: {type: string, description: For a person.}
        - $ref: '#/components/schemas/Report'
    GeneratedList:
      type: object
      required: [preferences]
      properties:
        preferences: &nine-squares
          type: array
          minItems: 9
          maxItems: 9
          items: {$ref: '#/components/schemas/Square'}
    CheerbobLevelMembers:
      type: object
      description: One case has `preferences`. A batch has `cases` instead.
      properties:
        preferences: *nine-squares
        cases: {type: array, items: {$ref: '#/components/schemas/GeneratedList'}}
    CheerbobLevel:
      allOf:
        - $ref: '#/components/schemas/CheerbobLevelMembers'
      if: {required: [cases]}
      then: {type: object}
      else: {$ref: '#/components/schemas/GeneratedList'}

    ProgramRun:
      type: object
      required: [input, output]
      properties:
        input: {type: string, description: What the program read.}
        output: {type: string, description: All that it printed. Its stderr may be mixed in.}
    Diagnosis:
      type: object
      required: [right, cause, detail]
      properties:
        right: {type: boolean, description: Whether the judge would accept the output.}
        cause:
          type: [string, 'null']
          description: |
            The one mistake that would have printed just this output, or else `wrong_answer`. It is `null` if the
            output is right, except that `line_breaks` may go with either value of `right`.
          enum:
            - line_breaks
            - labels
            - extra_lines
            - missing_line
            - stopped_early
            - other_input
            - overflow
            - decimal
            - swapped
            - zero_based
            - order
            - wrong_answer
            - null
        detail: {type: string, description: For a person. It mentions other mistakes too.}
        case: {type: integer, minimum: 1, description: Only where one case is to blame.}
    WalkoutDiagnosis:
      allOf:
        - $ref: '#/components/schemas/Diagnosis'
        - type: object
          properties:
            expected: {$ref: '#/components/schemas/BinaryNumber'}
            got: {type: string, description: 'What it printed for `case`, if anything, less any label.'}
        - $ref: '#/components/schemas/Report'
    CheerbobDiagnosis:
      allOf:
        - $ref: '#/components/schemas/Diagnosis'
        - type: object
          properties:
            game:
              type: object
              description: With `case`, the program's game, up to its first move that cannot be played.
              required: [moves, bob, board, line]
              properties:
                moves: {$ref: '#/components/schemas/Squares'}
                bob: {$ref: '#/components/schemas/Squares'}
                board: {type: array, items: {type: string}}
                line: {type: [array, 'null'], items: {$ref: '#/components/schemas/Square'}}
        - $ref: '#/components/schemas/Report'
    NamedTest:
      type: object
      required: [number, count, topic, input]
      properties:
        number: {type: integer, minimum: 1}
        count: {type: integer, minimum: 1, description: How many tests there are.}
        topic: {type: string, description: What the test covers.}
        input: {type: string, description: As the contest would write it.}
    Timing:
      type: object
      description: Microseconds on the monotonic clock, with up to three decimals.
      required: [read_us, queue_us, parse_us, solve_us, total_us]
      properties:
        read_us: {type: number, minimum: 0, description: Receiving the body.}
        queue_us: {type: number, minimum: 0, description: "Waiting for a worker, and any time that the job was preempted or waited for memory."}
        parse_us: {type: number, minimum: 0, description: Decompressing and parsing the body.}
        solve_us: {type: number, minimum: 0, description: Solving.}
        total_us:
          type: number
          minimum: 0
          description: From the headers until the answer is ready; at least the sum of the others.
    Report:
      type: object
      required: [timing]
      properties:
        timing: {$ref: '#/components/schemas/Timing'}
        warnings: {$ref: '#/components/schemas/WarningList'}
    WarningList:
      type: array
      description: Only if part of the input was ignored.
      minItems: 1
      maxItems: 8
      items: {type: string}
    CaseReport:
      type: object
      required: [timing]
      properties:
        timing:
          type: object
          required: [solve_us]
          properties:
            solve_us: {type: number, minimum: 0}
    Problem:
      type: object
      description: RFC 9457.
      required: [type, title, status, code, detail]
      properties:
        type: {type: string, const: about:blank}
        title: {type: string}
        status: {type: integer}
        code:
          type: string
          description: Stable, unlike the wording of `detail`.
          enum:
            - empty_body
            - invalid_json
            - bad_request
            - not_found
            - method_not_allowed
            - too_large
            - unsupported_media_type
            - invalid_grid
            - invalid_preferences
            - invalid_moves
            - internal
            - overloaded
            - shutting_down
        detail: {type: string, description: 'What was found, where, and what would be right.'}
        pointer: {type: string, description: A JSON Pointer into the body.}
        line: {type: integer, minimum: 1}
        column: {type: integer, minimum: 1, description: In characters from 1.}
