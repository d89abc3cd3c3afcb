version: "2"

run:
  timeout: 20m
  tests: true

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, gocognit, godox, intrange, nolintlint, revive, unconvert, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
    rules:
      # Only what other programs can import has to document every name.
      - path: (^|/)internal/
        linters: [revive]
        text: "^exported:"
      # These structs mirror C's, field for field.
      - path: viewport/internal/wgpu/abi_
        linters: [unused]
  settings:
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    # The import rules of docs/architecture.md.
    depguard:
      rules:
        fyne-stays-in-the-ui:
          files: ["$all", "!**/editor/**", "!**/workshop/**", "!**/viewport/*.go", "!**/internal/keyboard/**", "!**/internal/widgets/**", "!**/cmd/atelier/window.go"]
          deny:
            - {pkg: fyne.io/, desc: "only editor, workshop and viewport use Fyne"}
            - {pkg: github.com/atelier/atelier/editor, desc: "it would bring Fyne along"}
            - {pkg: github.com/atelier/atelier/workshop, desc: "it would bring Fyne along"}
            - {pkg: github.com/atelier/atelier/viewport$, desc: "it would bring Fyne along"}
        drafts-know-no-toolkit:
          files: ["**/workshop/internal/draft/**"]
          deny:
            - {pkg: fyne.io/, desc: "the draft is UI-free"}
        workers-start-from-main:
          files: ["$all", "!$test", "!**/cmd/atelier/**", "!**/workertest/**"]
          deny:
            - {pkg: github.com/atelier/atelier/simulation/simworker$, desc: "only cmd/atelier starts a worker's main"}
            - {pkg: github.com/atelier/atelier/viewport/renderworker$, desc: "only cmd/atelier starts a worker's main"}
        native-code-stays-out-of-the-editor:
          files: ["**/editor/**", "**/workshop/**", "**/viewport/*.go", "**/internal/keyboard/**", "**/viewport/internal/tools/**", "**/engine/**", "**/content/projection/**", "**/room/**", "!$test"]
          deny:
            - {pkg: github.com/atelier/atelier/viewport/render$, desc: "rendering can abort, so it runs in a worker"}
            - {pkg: github.com/atelier/atelier/simulation$, desc: "physics can abort, so it runs in a worker"}
            - {pkg: github.com/atelier/atelier/simulation/physics, desc: "physics can abort, so it runs in a worker"}
        one-package-per-native-library:
          files: ["$all", "!**/viewport/internal/wgpu/**", "!**/simulation/physics/**"]
          deny:
            - {pkg: github.com/ebitengine/purego, desc: "wgpu-native stays behind viewport/internal/wgpu"}
            - {pkg: C$, desc: "Chipmunk stays behind internal/sim/physics"}
        lower-layers-know-no-engine:
          files: ["**/world/**", "**/assets/**", "**/presentation/**", "**/recovery/**", "**/viewport/**", "**/workshop/**", "**/simulation/**", "**/content/projection/**", "**/worker/**", "!**/editor/**", "!$test"]
          deny:
            - {pkg: github.com/atelier/atelier/engine, desc: "the engine sequences these packages"}
            - {pkg: github.com/atelier/atelier/qa/drill, desc: "drills sit above the engine"}
            - {pkg: github.com/atelier/atelier/room, desc: "rooms sit above the engine"}
        the-document-knows-no-picture:
          files: ["**/world/**", "!$test"]
          deny:
            - {pkg: github.com/atelier/atelier/presentation, desc: "projection joins the two"}
            - {pkg: github.com/atelier/atelier/viewport, desc: "projection joins the two"}
            - {pkg: github.com/atelier/atelier/simulation, desc: "the simulation reads the document"}
        the-picture-knows-no-document:
          files: ["**/presentation/**", "**/recovery/**", "**/viewport/render/**", "**/world/surface/**", "**/assets/**", "!$test"]
          deny:
            - {pkg: github.com/atelier/atelier/world$, desc: "projection joins the two"}
            - {pkg: github.com/atelier/atelier/world/edit, desc: "projection joins the two"}
            - {pkg: github.com/atelier/atelier/world/store, desc: "projection joins the two"}
            - {pkg: github.com/atelier/atelier/simulation, desc: "projection joins the two"}
