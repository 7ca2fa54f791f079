version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard:
      # Each stage may import only those before it. Tests may import any.
      rules:
        base:
          files: ["**/internal/base/**", "!$test"]
          list-mode: lax
          deny: [{pkg: haplab/, desc: it is not an earlier stage of the pipeline}]
          allow: [haplab/internal/base]
        protocol:
          files: ["**/internal/protocol/**", "!$test"]
          list-mode: lax
          deny: [{pkg: haplab/, desc: it is not an earlier stage of the pipeline}]
          allow: [haplab/internal/base, haplab/internal/protocol]
        input:
          files: ["**/internal/input/**", "!$test"]
          list-mode: lax
          deny: [{pkg: haplab/, desc: it is not an earlier stage of the pipeline}]
          allow: [haplab/internal/base, haplab/internal/protocol, haplab/internal/input]
        template:
          files: ["**/internal/template/**", "!$test"]
          list-mode: lax
          deny: [{pkg: haplab/, desc: it is not an earlier stage of the pipeline}]
          allow: [haplab/internal/base, haplab/internal/template]
        cluster:
          files: ["**/internal/cluster/**", "!$test"]
          list-mode: lax
          deny: [{pkg: haplab/, desc: it is not an earlier stage of the pipeline}]
          allow: [haplab/internal/base, haplab/internal/protocol, haplab/internal/input, haplab/internal/template, haplab/internal/cluster, haplab/schemas]
        haproxy:
          files: ["**/internal/haproxy/**", "!$test"]
          list-mode: lax
          deny: [{pkg: haplab/, desc: it is not an earlier stage of the pipeline}]
          allow: [haplab/internal/base, haplab/internal/protocol, haplab/internal/input, haplab/internal/template, haplab/internal/cluster, haplab/internal/haproxy]
        render:
          files: ["**/internal/render/**", "!$test"]
          list-mode: lax
          deny: [{pkg: haplab/, desc: it is not an earlier stage of the pipeline}]
          allow: [haplab/internal/base, haplab/internal/protocol, haplab/internal/input, haplab/internal/template, haplab/internal/cluster, haplab/internal/haproxy, haplab/internal/render]
        drive:
          files: ["**/internal/drive/**", "!$test"]
          list-mode: lax
          deny: [{pkg: haplab/, desc: it is not an earlier stage of the pipeline}]
          allow: [haplab/internal/base, haplab/internal/protocol, haplab/internal/input, haplab/internal/template, haplab/internal/cluster, haplab/internal/haproxy, haplab/internal/render, haplab/internal/drive]
        lynq:
          files: ["**/internal/lynq/**", "!$test"]
          list-mode: lax
          deny: [{pkg: haplab/, desc: it is not an earlier stage of the pipeline}]
          allow: [haplab/internal/base, haplab/internal/protocol, haplab/internal/input, haplab/internal/template, haplab/internal/cluster, haplab/internal/haproxy, haplab/internal/render, haplab/internal/drive, haplab/internal/lynq]
        engine:
          files: ["**/internal/engine/**", "!$test"]
          list-mode: lax
          deny: [{pkg: haplab/, desc: it is not an earlier stage of the pipeline}]
          allow: [haplab/internal/base, haplab/internal/protocol, haplab/internal/input, haplab/internal/template, haplab/internal/cluster, haplab/internal/haproxy, haplab/internal/render, haplab/internal/drive, haplab/internal/lynq, haplab/internal/engine]
    errcheck:
      # A failed write to the terminal or to a buffer leaves nothing to report it to.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    generated: lax
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
