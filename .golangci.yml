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
      # A system's methods are described once, on kernel.System.
      - path: (^|/)simulation/systems/
        linters: [revive]
        text: "^exported: exported method System\\.(Section|Save|Load|Revise|Attach|Detach|Sync|Step|Arrive|Settle|Offer|Publish|Holds|Close) "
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
        # Each top-level folder may import itself and the folders that it lists, which all lie below it.
        # Tests and their helpers may reach further. cmd may import anything.
        editor:
          files: ["${base-path}/editor/**", "!$test", "!**/*test/**"]
          list-mode: lax
          deny: &other-folders
            - {pkg: github.com/atelier/atelier, desc: "imports between top-level folders point down only"}
          allow:
            - github.com/atelier/atelier/assets
            - github.com/atelier/atelier/content
            - github.com/atelier/atelier/editor
            - github.com/atelier/atelier/engine
            - github.com/atelier/atelier/internal
            - github.com/atelier/atelier/play
            - github.com/atelier/atelier/presentation
            - github.com/atelier/atelier/qa
            - github.com/atelier/atelier/recovery
            - github.com/atelier/atelier/room
            - github.com/atelier/atelier/scripting
            - github.com/atelier/atelier/viewport
            - github.com/atelier/atelier/worker
            - github.com/atelier/atelier/workshop
            - github.com/atelier/atelier/world
        qa:
          files: ["${base-path}/qa/**", "!$test", "!**/*test/**"]
          list-mode: lax
          deny: *other-folders
          allow:
            - github.com/atelier/atelier/assets
            - github.com/atelier/atelier/content
            - github.com/atelier/atelier/engine
            - github.com/atelier/atelier/internal
            - github.com/atelier/atelier/play
            - github.com/atelier/atelier/presentation
            - github.com/atelier/atelier/qa
            - github.com/atelier/atelier/recovery
            - github.com/atelier/atelier/room
            - github.com/atelier/atelier/scripting
            - github.com/atelier/atelier/simulation
            - github.com/atelier/atelier/worker
            - github.com/atelier/atelier/world
        room:
          files: ["${base-path}/room/**", "!$test", "!**/*test/**"]
          list-mode: lax
          deny: *other-folders
          allow:
            - github.com/atelier/atelier/assets
            - github.com/atelier/atelier/content
            - github.com/atelier/atelier/engine
            - github.com/atelier/atelier/internal
            - github.com/atelier/atelier/play
            - github.com/atelier/atelier/presentation
            - github.com/atelier/atelier/room
            - github.com/atelier/atelier/worker
            - github.com/atelier/atelier/world
        engine:
          files: ["${base-path}/engine/**", "!$test", "!**/*test/**"]
          list-mode: lax
          deny: *other-folders
          allow:
            - github.com/atelier/atelier/assets
            - github.com/atelier/atelier/content
            - github.com/atelier/atelier/engine
            - github.com/atelier/atelier/internal
            - github.com/atelier/atelier/play
            - github.com/atelier/atelier/presentation
            - github.com/atelier/atelier/recovery
            - github.com/atelier/atelier/scripting
            - github.com/atelier/atelier/worker
            - github.com/atelier/atelier/world
        sound:
          files: ["${base-path}/sound/**", "!$test"]
          list-mode: lax
          deny: *other-folders
          allow:
            - github.com/atelier/atelier/assets/soundfile
            - github.com/atelier/atelier/internal
            - github.com/atelier/atelier/play
            - github.com/atelier/atelier/sound
            - github.com/atelier/atelier/worker
            - github.com/atelier/atelier/world
        builder:
          files: ["${base-path}/builder/**", "!$test"]
          list-mode: lax
          deny: *other-folders
          allow:
            - github.com/atelier/atelier/assets
            - github.com/atelier/atelier/builder
            - github.com/atelier/atelier/internal
            - github.com/atelier/atelier/scripting
            - github.com/atelier/atelier/worker
            - github.com/atelier/atelier/world
        simulation:
          files: ["${base-path}/simulation/**", "!$test", "!**/*test/**"]
          list-mode: lax
          deny: *other-folders
          allow:
            - github.com/atelier/atelier/assets
            - github.com/atelier/atelier/content
            - github.com/atelier/atelier/internal
            - github.com/atelier/atelier/play
            - github.com/atelier/atelier/presentation
            - github.com/atelier/atelier/scripting
            - github.com/atelier/atelier/simulation
            - github.com/atelier/atelier/worker
            - github.com/atelier/atelier/world
        viewport:
          files: ["${base-path}/viewport/**", "!$test", "!**/*test/**"]
          list-mode: lax
          deny: *other-folders
          allow:
            - github.com/atelier/atelier/assets
            - github.com/atelier/atelier/content
            - github.com/atelier/atelier/internal
            - github.com/atelier/atelier/play
            - github.com/atelier/atelier/presentation
            - github.com/atelier/atelier/viewport
            - github.com/atelier/atelier/worker
            - github.com/atelier/atelier/world
        workshop:
          files: ["${base-path}/workshop/**", "!$test", "!**/*test/**"]
          list-mode: lax
          deny: *other-folders
          allow:
            - github.com/atelier/atelier/internal
            - github.com/atelier/atelier/workshop
            - github.com/atelier/atelier/world
        content:
          files: ["${base-path}/content/**", "!$test", "!**/*test/**"]
          list-mode: lax
          deny: *other-folders
          allow:
            - github.com/atelier/atelier/assets
            - github.com/atelier/atelier/content
            - github.com/atelier/atelier/internal
            - github.com/atelier/atelier/play
            - github.com/atelier/atelier/presentation
            - github.com/atelier/atelier/scripting
            - github.com/atelier/atelier/worker
            - github.com/atelier/atelier/world
        scripting:
          files: ["${base-path}/scripting/**", "!$test", "!**/*test/**"]
          list-mode: lax
          deny: *other-folders
          allow:
            - github.com/atelier/atelier/assets
            - github.com/atelier/atelier/internal
            - github.com/atelier/atelier/play
            - github.com/atelier/atelier/scripting
            - github.com/atelier/atelier/world
        worker:
          files: ["${base-path}/worker/**", "!$test", "!**/*test/**"]
          list-mode: lax
          deny: *other-folders
          allow:
            - github.com/atelier/atelier/assets
            - github.com/atelier/atelier/internal
            - github.com/atelier/atelier/play
            - github.com/atelier/atelier/presentation
            - github.com/atelier/atelier/worker
        play:
          files: ["${base-path}/play/**", "!$test", "!**/*test/**"]
          list-mode: lax
          deny: *other-folders
          allow:
            - github.com/atelier/atelier/assets
            - github.com/atelier/atelier/internal
            - github.com/atelier/atelier/play
            - github.com/atelier/atelier/recovery
            - github.com/atelier/atelier/world
        presentation:
          files: ["${base-path}/presentation/**", "!$test", "!**/*test/**"]
          list-mode: lax
          deny: *other-folders
          allow:
            - github.com/atelier/atelier/assets/mesh
            - github.com/atelier/atelier/internal
            - github.com/atelier/atelier/presentation
            - github.com/atelier/atelier/world/surface
        assets:
          files: ["${base-path}/assets/**", "!$test", "!**/*test/**"]
          list-mode: lax
          deny: *other-folders
          allow:
            - github.com/atelier/atelier/assets
            - github.com/atelier/atelier/internal
            - github.com/atelier/atelier/world
        world:
          files: ["${base-path}/world/**", "!$test", "!**/*test/**"]
          list-mode: lax
          deny: *other-folders
          allow:
            - github.com/atelier/atelier/internal
            - github.com/atelier/atelier/world
        recovery:
          files: ["${base-path}/recovery/**", "!$test", "!**/*test/**"]
          list-mode: lax
          deny: *other-folders
          allow:
            - github.com/atelier/atelier/recovery
        internal:
          files: ["${base-path}/internal/**", "!$test", "!**/*test/**"]
          list-mode: lax
          deny: *other-folders
          allow:
            - github.com/atelier/atelier/internal

        fyne-stays-in-the-ui:
          files: ["$all", "!${base-path}/editor/**", "!${base-path}/workshop/**", "!${base-path}/viewport/*.go", "!${base-path}/internal/keyboard/**", "!${base-path}/internal/widgets/**", "!${base-path}/cmd/atelier/window.go"]
          deny:
            - {pkg: fyne.io/, desc: "only editor, workshop and viewport use Fyne"}
            - {pkg: github.com/atelier/atelier/editor, desc: "it would bring Fyne along"}
            - {pkg: github.com/atelier/atelier/workshop, desc: "it would bring Fyne along"}
            - {pkg: github.com/atelier/atelier/viewport$, desc: "it would bring Fyne along"}
            - {pkg: github.com/atelier/atelier/internal/widgets, desc: "it would bring Fyne along"}
            - {pkg: github.com/atelier/atelier/internal/keyboard, desc: "it would bring Fyne along"}
        drafts-know-no-toolkit:
          files: ["${base-path}/workshop/internal/draft/**"]
          deny:
            - {pkg: fyne.io/, desc: "the draft is UI-free"}
        workers-start-from-main:
          files: ["$all", "!$test", "!${base-path}/cmd/atelier/**", "!**/workertest/**"]
          deny:
            - {pkg: github.com/atelier/atelier/simulation/simworker$, desc: "only cmd/atelier starts a worker's main"}
            - {pkg: github.com/atelier/atelier/sound/mixworker$, desc: "only cmd/atelier starts a worker's main"}
            - {pkg: github.com/atelier/atelier/sound/speaker$, desc: "only cmd/atelier starts a worker's main"}
            - {pkg: github.com/atelier/atelier/builder$, desc: "only cmd/atelier starts a worker's main"}
            - {pkg: github.com/atelier/atelier/viewport/computeworker$, desc: "only cmd/atelier starts a worker's main"}
            - {pkg: github.com/atelier/atelier/viewport/renderworker$, desc: "only cmd/atelier starts a worker's main"}
        engines-stay-out-of-the-editor:
          files: ["${base-path}/editor/**", "${base-path}/viewport/*.go", "${base-path}/viewport/internal/tools/**", "${base-path}/qa/drill/**", "!$test"]
          deny:
            - {pkg: github.com/atelier/atelier/viewport/render$, desc: "rendering can abort, so it runs in a worker"}
            - {pkg: github.com/atelier/atelier/simulation, desc: "physics can abort, so it runs in a worker"}
        one-package-for-each-native-library:
          files: ["$all", "!${base-path}/viewport/internal/wgpu/**", "!${base-path}/simulation/physics/**", "!${base-path}/internal/nativelib/**"]
          deny:
            - {pkg: github.com/ebitengine/purego, desc: "wgpu-native stays behind viewport/internal/wgpu, and Jolt behind simulation/physics"}
            - {pkg: C$, desc: "Chipmunk stays behind simulation/physics/chipmunk"}
        scripts-run-only-in-workers:
          files: ["$all", "!${base-path}/simulation/**", "!${base-path}/builder/**", "!${base-path}/scripting/vm/**", "!${base-path}/scripting/internal/**"]
          deny:
            - {pkg: github.com/atelier/atelier/scripting/vm, desc: "a script can hang, and may be another person's"}
            - {pkg: modernc.org/, desc: "QuickJS stays behind scripting/vm"}
        the-kernel-knows-no-system:
          files: ["${base-path}/simulation/kernel/**"]
          deny:
            - {pkg: github.com/atelier/atelier/simulation/systems, desc: "systems plug into the kernel"}
            - {pkg: github.com/atelier/atelier/simulation/physics, desc: "the bodies system owns the physics"}
        the-picture-knows-no-document:
          files: ["${base-path}/viewport/render/**", "${base-path}/world/surface/**", "!$test"]
          deny:
            - {pkg: github.com/atelier/atelier/world$, desc: "projection joins the two"}
            - {pkg: github.com/atelier/atelier/world/edit, desc: "projection joins the two"}
            - {pkg: github.com/atelier/atelier/world/store, desc: "projection joins the two"}
        one-json-library:
          files: ["$all"]
          deny:
            - {pkg: encoding/json, desc: "use github.com/go-json-experiment/json"}
