# TAGS=nogui builds without the editor, for machines with no X11.
PREFIX ?= /usr/local
# What bench-peer compares with.
PEERS ?= three godot
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
export TAGS PREFIX DESTDIR

# The same flags everywhere, so that the slow first build of Fyne is shared by every target.
export GOFLAGS := $(GOFLAGS) -trimpath
LDFLAGS = -s -w -X github.com/atelier/atelier/internal/buildinfo.version=$(VERSION)
ARCHIVE = atelier-$(VERSION)-$(shell go env GOOS)-$(shell go env GOARCH)
FIRST_BUILD = @echo "Compiling. The first time takes about five minutes on two cores, most of it Fyne." >&2

# The packages where goroutines meet, less those that import Fyne, whose race build is too slow.
CONCURRENT = ./engine/... ./worker/... ./room/... ./world/store ./simulation/simworker ./viewport/renderworker \
	./viewport/render/internal/asynccache ./assets/loader ./assets/bake ./presentation

.PHONY: build run setup test race vet lint check-scripts install dist bench bench-peer clean

build: setup
	$(FIRST_BUILD)
	go build -tags '$(TAGS)' -ldflags '$(LDFLAGS)' -o bin/atelier ./cmd/atelier
	@go run ./internal/nativelib/setup -libraries bin

run: build
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ]; then \
		bin/atelier; \
	else \
		echo "There is no display, so the editor cannot open. Running atelier demo instead." >&2; \
		bin/atelier demo -o demo; \
	fi

setup:
	@scripts/setup.sh

test:
	@scripts/setup.sh test
	$(FIRST_BUILD)
	go test -vet=off -timeout 30m ./...

race: setup
	scripts/race.sh $(CONCURRENT)

vet: setup
	go vet ./...
	go vet -tags nogui ./cmd/...

lint: setup
	scripts/lint.sh

check-scripts:
	scripts/check-scripts.sh

install: build
	@case "$$PREFIX" in "~"/*) PREFIX="$$HOME/$${PREFIX#"~"/}" ;; esac; \
	PREFIX=$$(realpath -m "$$PREFIX"); \
	scripts/install.sh "$$DESTDIR$$PREFIX" "$$PREFIX/bin/atelier" && echo "Installed $$PREFIX/bin/atelier"

dist: build
	rm -rf dist/$(ARCHIVE)
	scripts/install.sh dist/$(ARCHIVE)
	tar -C dist --owner=0 --group=0 -czf dist/$(ARCHIVE).tar.gz $(ARCHIVE)
	rm -rf dist/$(ARCHIVE)

bench: setup
	go test -p 1 -timeout 30m -run '^$$' -bench . ./...

bench-peer: build
	@case " $(PEERS) " in *" godot "*) scripts/setup.sh godot ;; esac
	@for peer in $(PEERS); do testdata/peer/$$peer/compare.sh || exit; done

clean:
	rm -rf bin dist demo .cache
