version: "2"

run:
  allow-parallel-runners: true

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
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - intrange
    - makezero
    - misspell
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    # The direction of imports, as docs/architecture.md has it. In lax mode the longer prefix decides.
    depguard:
      rules:
        impl:
          files: ["**/impl/**"]
          deny: [{pkg: example.com/hotpath/bench, desc: what is measured knows nothing of what measures it}]
        library:
          files: ["**/bench/*.go", "**/bench/internal/harness/**", "!$test"]
          list-mode: strict
          allow: [$gostd, example.com/hotpath/bench/internal/harness]
        record:
          files: ["**/bench/internal/record/**", "!$test"]
          list-mode: lax
          deny: &upward [{pkg: example.com/hotpath/bench/internal, desc: data flows one way}]
          allow:
            - example.com/hotpath/bench/internal/record
        cli:
          files: ["**/bench/internal/cli/**", "!$test"]
          list-mode: lax
          deny: *upward
          allow:
            - example.com/hotpath/bench/internal/cli
        toolchain:
          files: ["**/bench/internal/toolchain/**", "!$test"]
          list-mode: lax
          deny: *upward
          allow:
            - example.com/hotpath/bench/internal/toolchain
            - example.com/hotpath/bench/internal/harness
            - example.com/hotpath/bench/internal/record
        stats:
          files: ["**/bench/internal/stats/**", "!$test"]
          list-mode: lax
          deny: *upward
          allow:
            - example.com/hotpath/bench/internal/stats
            - example.com/hotpath/bench/internal/record
        profile:
          files: ["**/bench/internal/profile/**", "!$test"]
          list-mode: lax
          deny: *upward
          allow:
            - example.com/hotpath/bench/internal/profile
            - example.com/hotpath/bench/internal/harness
            - example.com/hotpath/bench/internal/record
            - example.com/hotpath/bench/internal/cli
            - example.com/hotpath/bench/internal/toolchain
        explain:
          files: ["**/bench/internal/explain/**", "!$test"]
          list-mode: lax
          deny: *upward
          allow:
            - example.com/hotpath/bench/internal/profile/asm
            - example.com/hotpath/bench/internal/profile/stack
            - example.com/hotpath/bench/internal/profile/store
            - example.com/hotpath/bench/internal/record
            - example.com/hotpath/bench/internal/stats
        run:
          files: ["**/bench/internal/run/**", "!$test"]
          list-mode: lax
          deny: *upward
          allow:
            - example.com/hotpath/bench/internal/run
            - example.com/hotpath/bench/internal/harness
            - example.com/hotpath/bench/internal/record
            - example.com/hotpath/bench/internal/cli
            - example.com/hotpath/bench/internal/toolchain
            - example.com/hotpath/bench/internal/stats
            - example.com/hotpath/bench/internal/profile
            - example.com/hotpath/bench/internal/machine
        reach:
          files: ["**/bench/internal/reach/**", "!$test"]
          list-mode: lax
          deny: *upward
          allow:
            - example.com/hotpath/bench/internal/reach
            - example.com/hotpath/bench/internal/harness
            - example.com/hotpath/bench/internal/record
            - example.com/hotpath/bench/internal/toolchain
            - example.com/hotpath/bench/internal/profile
        report:
          files: ["**/bench/internal/report/**", "!$test"]
          list-mode: lax
          deny: *upward
          allow:
            - example.com/hotpath/bench/internal/report
            - example.com/hotpath/bench/internal/record
            - example.com/hotpath/bench/internal/stats
            - example.com/hotpath/bench/internal/explain
            - example.com/hotpath/bench/internal/profile/stack
        results:
          files: ["**/bench/internal/results/**", "!$test"]
          list-mode: lax
          deny: *upward
          allow:
            - example.com/hotpath/bench/internal/results
            - example.com/hotpath/bench/internal/record
            - example.com/hotpath/bench/internal/stats
            - example.com/hotpath/bench/internal/report
            - example.com/hotpath/bench/internal/toolchain
        calibrate:
          files: ["**/bench/internal/calibrate/**", "!$test"]
          list-mode: lax
          deny: *upward
          allow:
            - example.com/hotpath/bench/internal/calibrate
            - example.com/hotpath/bench/internal/harness
            - example.com/hotpath/bench/internal/record
            - example.com/hotpath/bench/internal/cli
            - example.com/hotpath/bench/internal/toolchain
            - example.com/hotpath/bench/internal/stats
            - example.com/hotpath/bench/internal/profile
            - example.com/hotpath/bench/internal/run
            - example.com/hotpath/bench/internal/machine
        problems:
          files: ["**/bench/internal/problems/**", "!$test"]
          list-mode: lax
          deny: *upward
          allow:
            - example.com/hotpath/bench/internal/problems
            - example.com/hotpath/bench/internal/replay
        replay:
          files: ["**/bench/internal/replay/**", "!$test"]
          list-mode: lax
          deny: *upward
        check:
          files: ["**/bench/internal/check/**", "!$test"]
          list-mode: lax
          deny: *upward
          allow:
            - example.com/hotpath/bench/internal/cli
            - example.com/hotpath/bench/internal/problems
            - example.com/hotpath/bench/internal/replay
            - example.com/hotpath/bench/internal/toolchain/proc
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling # Close, Flush, Remove and printing

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - example.com/hotpath

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
