openapi: 3.1.0
info:
  title: puzzled
  version: 1.0.0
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
    ignored with a warning.

    Every GET route answers HEAD. Every route answers OPTIONS with 204, `Allow` and the CORS
    preflight headers. An unknown path gets a 404 problem, and a wrong method a 405 with `Allow`.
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
        - name: with_path
          in: query
          description: Also return a path. A batch's member beats this, and a case's beats both.
          schema: {type: boolean, default: false}
        - name: with_grid
          in: query
          description: Also return each grid as it was read. A text reply has no place for it.
          schema: {type: boolean, default: false}
        - $ref: '#/components/parameters/ReplyFormat'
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
            examples:
              one: {value: {grid: ['001', '111', '101'], with_path: true}}
              batch: {value: {cases: [{grid: [[1, 1], [1, 1]]}, {grid: "01\n11"}]}}
              typo: {value: {grid: ['001', '1x1']}}
          text/plain:
            schema:
              type: string
              description: |
                The contest's file, which is always a batch; `n m` and the rows; only the rows, as
                digits, CSV, TSV, or numpy or pandas output; or a PBM image.
            examples:
              contest: {value: "2\n2 2\n11\n11\n3 3\n001\n111\n101\n"}
      responses:
        '200':
          description: The answers, in the order of the cases.
          headers: &solved-headers
            X-Request-Id: {$ref: '#/components/headers/RequestId'}
            Server-Timing: {$ref: '#/components/headers/ServerTiming'}
            X-Warnings: {$ref: '#/components/headers/Warnings'}
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: '#/components/schemas/WalkoutReply'
                  - $ref: '#/components/schemas/WalkoutBatchReply'
              examples:
                one:
                  value:
                    answer: '101'
                    rows: 3
                    cols: 3
                    path: RDDR
                    timing: &timing
                      {read_us: 4.1, queue_us: 9.3, parse_us: 1.8, solve_us: 1.2, total_us: 17.5}
                batch:
                  value:
                    results:
                      - {answer: '111', rows: 2, cols: 2, timing: {solve_us: 0.5}}
                      - {answer: '11', rows: 2, cols: 2, timing: {solve_us: 0.7}}
                    timing: *timing
            text/plain:
              schema:
                type: string
                description: |
                  An answer on each line, then a space and the path if it was asked for; or the
                  explanation.
              examples:
                contest: {value: "111\n101\n"}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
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
                    detail: 'At /grid/1: Cell 2 of row 2 is "x", but must be 0 or 1.'
                    pointer: /grid/1
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /walkout/check:
    post:
      operationId: checkWalkout
      tags: [Walk Out]
      summary: Score a player's own walk, or a program's answer
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/WalkoutAttempt'}
            examples:
              astray: {value: {grid: ['001', '111', '101'], path: RRD}}
      responses:
        '200':
          description: How the walk stands.
          headers: *solved-headers
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WalkoutVerdict'}
              examples:
                astray:
                  value:
                    answer: '101'
                    written: '11'
                    at_exit: false
                    optimal: false
                    first_mistake: 2
                    timing: *timing
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /walkout/generate:
    get:
      operationId: generateWalkout
      tags: [Walk Out]
      summary: Make a body for POST /walkout
      description: Within one version, the same parameters give the same bytes everywhere.
      parameters:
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
        - $ref: '#/components/parameters/Seed'
        - $ref: '#/components/parameters/Cases'
        - $ref: '#/components/parameters/BodyFormat'
      responses:
        '200':
          description: One case, a batch, or the contest's file.
          headers: *plain-headers
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: '#/components/schemas/GeneratedGrid'
                  - type: object
                    required: [cases]
                    properties:
                      cases: {type: array, items: {$ref: '#/components/schemas/GeneratedGrid'}}
              example: {grid: ['01000', '01010', '00011']}
            text/plain:
              schema: {type: string}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /cheerbob:
    post:
      operationId: solveCheerbob
      tags: [Cheer Up Bob]
      summary: Solve one list or a batch
      parameters:
        - $ref: '#/components/parameters/ReplyFormat'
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
            examples:
              one:
                value:
                  preferences: &sample-list
                    [[1, 2], [3, 3], [3, 1], [1, 1], [2, 2], [2, 3], [3, 2], [2, 1], [1, 3]]
          text/plain:
            schema: {type: string, description: 'Nine lines such as `1 2`, `1,2` or `(1, 2)`.'}
            examples:
              contest: {value: "1 2\n3 3\n3 1\n1 1\n2 2\n2 3\n3 2\n2 1\n1 3\n"}
      responses:
        '200':
          description: The best games, in the order of the cases.
          headers: *solved-headers
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: '#/components/schemas/CheerbobReply'
                  - $ref: '#/components/schemas/CheerbobBatchReply'
              examples:
                one:
                  value:
                    answer: [[1, 1], [2, 2], [2, 3]]
                    bob: [[1, 2], [3, 3], [3, 1], [3, 2]]
                    board: [OX., .OO, XXX]
                    line: [[3, 1], [3, 2], [3, 3]]
                    timing: *timing
            text/plain:
              schema:
                type: string
                description: |
                  A line of `row column` for each move, and an empty line between cases; or the
                  explanation.
              examples:
                contest: {value: "1 1\n2 2\n2 3\n"}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /cheerbob/check:
    post:
      operationId: checkCheerbob
      tags: [Cheer Up Bob]
      summary: Score a player's own moves or a program's answer, and give hints
      description: Bob opens, and replies to each move.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CheerbobAttempt'}
            examples:
              underway: {value: {preferences: *sample-list, moves: [[1, 1], [2, 2]]}}
      responses:
        '200':
          description: How the game stands.
          headers: *solved-headers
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
                    timing: *timing
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /cheerbob/generate:
    get:
      operationId: generateCheerbob
      tags: [Cheer Up Bob]
      summary: Make a body for POST /cheerbob
      description: |
        Within one version, the same parameters give the same bytes everywhere. The text holds one
        list, so `cases` with `format=text` is 400.
      parameters:
        - $ref: '#/components/parameters/Seed'
        - $ref: '#/components/parameters/Cases'
        - $ref: '#/components/parameters/BodyFormat'
      responses:
        '200':
          description: One case, a batch, or the contest's input.
          headers: *plain-headers
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: '#/components/schemas/GeneratedList'
                  - type: object
                    required: [cases]
                    properties:
                      cases: {type: array, items: {$ref: '#/components/schemas/GeneratedList'}}
              example:
                preferences: [[1, 1], [2, 1], [3, 3], [1, 2], [3, 2], [1, 3], [3, 1], [2, 3], [2, 2]]
            text/plain:
              schema: {type: string}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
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
          headers: *plain-headers
          content:
            application/yaml: {schema: {type: string}}
        '400': {$ref: '#/components/responses/BadRequest'}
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
          headers: *plain-headers
          content:
            text/html: {schema: {type: string}}
        '400': {$ref: '#/components/responses/BadRequest'}
        '500': {$ref: '#/components/responses/Internal'}

components:
  parameters:
    ReplyFormat:
      name: format
      in: query
      description: |
        `text` is exactly the contest's output, and `explain` tells a person why the answer is right.
        Without this parameter the reply is JSON, unless `Accept` ranks `text/plain` above it.
      schema: {type: string, enum: [json, text, explain]}
    BodyFormat:
      name: format
      in: query
      description: '`text` is the contest''s input.'
      schema: {type: string, enum: [json, text], default: json}
    Seed:
      name: seed
      in: query
      description: Below 2^64.
      schema: {type: integer, minimum: 0, default: 1}
    Cases:
      name: cases
      in: query
      description: Makes a batch of this many. Without it there is one case.
      schema: {type: integer, minimum: 1}

  headers:
    RequestId:
      description: Also in the request's log line.
      required: true
      schema: {type: string}
    ServerTiming:
      description: '`read`, `queue`, `parse`, `solve` and `total`, in milliseconds.'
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
    BadRequest:
      description: |
        `empty_body`, `invalid_json`, or `bad_request`: an option's value, one thing said twice,
        ambiguous HTTP framing, or broken gzip or UTF-16.
      headers: *plain-headers
      content: &problem
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    TooLarge:
      description: '`too_large`. The detail names the limit, its value and its flag.'
      headers: *plain-headers
      content: *problem
    UnsupportedMediaType:
      description: '`unsupported_media_type`: a multipart form, or an encoding other than gzip.'
      headers: *plain-headers
      content: *problem
    Unprocessable:
      description: |
        `invalid_grid`, `invalid_preferences`, or `invalid_moves`: a step off the grid, a taken
        square, or a move after the end.
      headers: *plain-headers
      content: *problem
    Internal:
      description: '`internal`: the system refused memory.'
      headers: *plain-headers
      content: *problem
    Unavailable:
      description: '`overloaded` or `shutting_down`. The same request can be sent again.'
      headers:
        X-Request-Id: {$ref: '#/components/headers/RequestId'}
        Retry-After: {description: Seconds., required: true, schema: {type: string}}
      content: *problem

  schemas:
    Rows:
      type: array
      minItems: 1
      items:
        oneOf:
          - {type: string, description: 'Such as `001`, `0 0 1` or `0,0,1`.'}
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
        - {type: string, description: Rows with line breaks between.}
    SizedGrid:
      type: object
      description: '`maze` may stand for `grid`, `n` for `rows`, and `m` for `cols`.'
      required: [grid]
      properties:
        grid: {$ref: '#/components/schemas/Grid'}
        rows: {type: integer, description: Checked against the grid.}
        cols: {type: integer, description: Checked against the grid.}
    WalkoutCase:
      allOf:
        - $ref: '#/components/schemas/SizedGrid'
        - type: object
          properties:
            with_path: {type: boolean}
    WalkoutBatch:
      type: object
      required: [cases]
      properties:
        cases: {type: array, items: {$ref: '#/components/schemas/WalkoutCase'}}
        with_path: {type: boolean}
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
    Number:
      type: string
      pattern: '^(0|1[01]*)$'
      description: Binary, without leading zeros.
    WalkoutSolution:
      type: object
      required: [answer, rows, cols]
      properties:
        answer: {$ref: '#/components/schemas/Number'}
        rows: {type: integer, minimum: 1}
        cols: {type: integer, minimum: 1}
        path:
          type: string
          pattern: '^[UDLR]*$'
          description: |
            A walk with the fewest steps among those that write the answer. Which one is the same
            on every CPU, but may change between versions.
        grid:
          type: array
          description: The rows as they were read, if `with_grid` asked for them.
          items: {type: string, pattern: '^[01]+$'}
    WalkoutReply:
      allOf:
        - $ref: '#/components/schemas/WalkoutSolution'
        - $ref: '#/components/schemas/Report'
    WalkoutBatchReply:
      allOf:
        - type: object
          required: [results]
          properties:
            results:
              type: array
              items:
                allOf:
                  - $ref: '#/components/schemas/WalkoutSolution'
                  - $ref: '#/components/schemas/CaseReport'
        - $ref: '#/components/schemas/Report'
    WalkoutVerdict:
      allOf:
        - type: object
          required: [answer, written, at_exit, optimal, first_mistake]
          properties:
            answer: {$ref: '#/components/schemas/Number'}
            written: {$ref: '#/components/schemas/Number'}
            at_exit: {type: boolean}
            optimal: {type: boolean, description: At the exit with the answer written.}
            first_mistake:
              type: [integer, 'null']
              minimum: 1
              description: The first step after which the answer can no longer be written.
            claim:
              type: object
              description: Only if a claim was sent. The other members are then for an empty path.
              required: [right, reason, detail]
              properties:
                right: {type: boolean}
                reason:
                  type: [string, 'null']
                  enum: [not_a_number, leading_zeros, too_long, too_short, not_smallest, no_walk, null]
                detail: {type: string, description: For a person. It names the first wrong digit.}
        - $ref: '#/components/schemas/Report'
    GeneratedGrid:
      type: object
      required: [grid]
      properties:
        grid: {type: array, items: {type: string, pattern: '^[01]+$'}}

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
          description: '`column` may stand for `col`.'
          required: [row, col]
          properties:
            row: {type: integer, minimum: 1, maximum: 3}
            col: {type: integer, minimum: 1, maximum: 3}
        - {type: string, description: Such as `1 2`.}
    Preferences:
      type: array
      description: Each square once, Bob's favourite first.
      minItems: 9
      maxItems: 9
      items: {$ref: '#/components/schemas/AnySquare'}
    CheerbobCase:
      oneOf:
        - type: object
          required: [preferences]
          properties:
            preferences: {$ref: '#/components/schemas/Preferences'}
        - type: object
          required: [ranks]
          properties:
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
    CheerbobBatch:
      type: object
      required: [cases]
      properties:
        cases: {type: array, items: {$ref: '#/components/schemas/CheerbobCase'}}
    CheerbobAttempt:
      allOf:
        - $ref: '#/components/schemas/CheerbobCase'
        - type: object
          properties:
            moves: {type: array, items: {$ref: '#/components/schemas/AnySquare'}}
            claim:
              description: In place of `moves`, an answer as a program printed it, or as squares.
              oneOf:
                - {type: string}
                - {type: array, items: {$ref: '#/components/schemas/AnySquare'}}
    CheerbobGame:
      type: object
      required: [answer, bob, board, line]
      properties:
        answer:
          $ref: '#/components/schemas/Squares'
          description: Your moves in the best game, in the order played.
        bob:
          $ref: '#/components/schemas/Squares'
          description: Bob's moves, in the order played.
        board:
          type: array
          minItems: 3
          maxItems: 3
          items: {type: string, pattern: '^[XO.]{3}$'}
        line:
          type: [array, 'null']
          description: |
            The winning line; of two, the first in the order rows, columns, diagonals. It is `null`
            only when checking a game that nobody has won.
          items: {$ref: '#/components/schemas/Square'}
    CheerbobReply:
      allOf:
        - $ref: '#/components/schemas/CheerbobGame'
        - $ref: '#/components/schemas/Report'
    CheerbobBatchReply:
      allOf:
        - type: object
          required: [results]
          properties:
            results:
              type: array
              items:
                allOf:
                  - $ref: '#/components/schemas/CheerbobGame'
                  - $ref: '#/components/schemas/CaseReport'
        - $ref: '#/components/schemas/Report'
    CheerbobVerdict:
      allOf:
        - $ref: '#/components/schemas/CheerbobGame'
        - type: object
          required: [state, optimal, options]
          properties:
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
            claim:
              type: object
              description: Only if a claim was sent. The other members are then for no moves.
              required: [right, reason, detail]
              properties:
                right: {type: boolean}
                reason:
                  type: [string, 'null']
                  enum: [not_moves, illegal_move, own_line, unfinished, too_long, tie_break, null]
                detail: {type: string, description: For a person.}
        - $ref: '#/components/schemas/Report'
    GeneratedList:
      type: object
      required: [preferences]
      properties:
        preferences: {$ref: '#/components/schemas/Squares'}

    Timing:
      type: object
      description: Microseconds on the monotonic clock, with up to three decimals.
      required: [read_us, queue_us, parse_us, solve_us, total_us]
      properties:
        read_us: {type: number, minimum: 0, description: Receiving the body.}
        queue_us: {type: number, minimum: 0, description: Waiting for a worker.}
        parse_us: {type: number, minimum: 0, description: Bytes to puzzle.}
        solve_us: {type: number, minimum: 0, description: Puzzle to answer.}
        total_us:
          type: number
          minimum: 0
          description: From the headers until the answer is ready to print; at least their sum.
    Report:
      type: object
      required: [timing]
      properties:
        timing: {$ref: '#/components/schemas/Timing'}
        warnings:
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
        column: {type: integer, minimum: 1, description: In characters.}
