version: "2"

run:
  build-tags: [browser, citus, ece, long, pebble, pgbouncer, released]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - exhaustive
    - exptostd
    - gocheckcompilerdirectives
    - gocritic
    - godox
    - gomoddirectives
    - gosec
    - intrange
    - makezero
    - mirror
    - modernize
    - nilerr
    - nilnesserr
    - noctx
    - nolintlint
    - nosprintfhostport
    - predeclared
    - reassign
    - revive
    - rowserrcheck
    - sloglint
    - testifylint
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign

  settings:
    # Imports run one way:
    # cmd -> internal/server -> api and repository -> features -> internal/game -> engine
    depguard:
      rules:
        engine:
          list-mode: strict
          files: ["${base-path}/engine/**", "!$test"]
          allow: [$gostd, github.com/sternhalma/sternhalma/engine]
        game:
          list-mode: strict
          files: ["${base-path}/internal/game/**", "!$test"]
          allow:
            - $gostd
            - github.com/sternhalma/sternhalma/engine
            - github.com/sternhalma/sternhalma/internal/fault
            - github.com/sternhalma/sternhalma/internal/platform/paging
            - github.com/google/uuid
        engines: # they reach a server only as its clients
          list-mode: strict
          files: ["${base-path}/internal/{ccp,bridge}/**", "!$test"]
          allow:
            - $gostd
            - github.com/sternhalma/sternhalma/engine
            - github.com/sternhalma/sternhalma/api/client
            - github.com/sternhalma/sternhalma/internal/ccp
            - github.com/sternhalma/sternhalma/internal/platform/terminal
        platform:
          list-mode: lax
          files: ["${base-path}/internal/platform/**", "!$test"]
          allow: [github.com/sternhalma/sternhalma/internal/platform, github.com/sternhalma/sternhalma/internal/fault]
          deny:
            - { pkg: github.com/sternhalma/sternhalma, desc: the platform knows nothing of games }
        repository:
          list-mode: lax
          files: ["${base-path}/repository/**", "!$test"]
          deny:
            - { pkg: github.com/sternhalma/sternhalma/api, desc: handlers and SQL meet only in the features }
            - { pkg: github.com/gin-gonic/gin, desc: HTTP belongs in api }
        features:
          list-mode: lax
          files: ["${base-path}/internal/{history,play,room,delta,friend,presence,player,mail,apple,tournament,archive,explorer,review,puzzle,rating,moderation,chat,notify,push,record,picture,sheet}/**", "!$test"]
          deny:
            - { pkg: github.com/sternhalma/sternhalma/api, desc: the API is a layer above }
            - { pkg: github.com/sternhalma/sternhalma/repository, desc: declare a Store interface instead }
            - { pkg: github.com/gin-gonic/gin, desc: HTTP belongs in api }
            - { pkg: github.com/jackc/pgx, desc: SQL belongs in repository }
            - { pkg: database/sql, desc: SQL belongs in repository }
        api:
          list-mode: lax
          files: ["${base-path}/api/**", "!$test"]
          deny:
            - { pkg: github.com/sternhalma/sternhalma/repository, desc: handlers go through the features }
            - { pkg: github.com/jackc/pgx, desc: SQL belongs in repository }
            - { pkg: database/sql, desc: SQL belongs in repository }
    exhaustive:
      default-signifies-exhaustive: true
    gosec:
      excludes:
        - G104 # errcheck does this
        - G115 # flags every narrowing conversion, such as an int to a hole
    govet:
      enable-all: true
      disable: [fieldalignment, shadow]
    nolintlint:
      require-explanation: true
      require-specific: true
    testifylint:
      disable: [require-error] # a test may go on after a wrong error
    usetesting:
      context-background: false # t.Context has ended by the time cleanups run

  exclusions:
    generated: strict
    presets: [std-error-handling]
    rules:
      - path: _test\.go
        linters: [bodyclose, gosec, noctx, unparam]
      # Running programs and opening files in a directory of the operator's
      # choosing is this package's job.
      - path: internal/platform/localpg/
        linters: [gosec]
        text: "G(204|301|302|304|702|703)"

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/sternhalma/sternhalma]
  exclusions:
    generated: strict

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
