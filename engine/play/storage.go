package play

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/play/state"
)

const (
	// storageDelay gathers changes into one write, and is the wait before a failed write is tried again.
	storageDelay = time.Second
	// storageAttempts is how often a write is tried in one run before it is given up.
	storageAttempts = 3
)

// storage is what the open world's scripts keep from play to play. A run starts from a copy and reports its changes,
// so no tick depends on the file.
type storage struct {
	// values is replaced, never changed.
	values state.Storage
	// file is nil for a world that has none itself, and when the storage could not be read.
	file     *stateFile
	dirty    bool
	failures int
	timer    loop.Timer
}

// openStorage returns the values that a run starts with.
func (p *Supervisor) openStorage(options Options) state.Storage {
	key := p.workspace.Path()
	if options.Slot > 0 {
		key = gameKey(p.workspace.Shown())
	}
	s, path := &p.storage, statePath(key, "storage", ".json")
	if s.failures = 0; p.workspace.Path() == "" || s.file != nil && s.file.path == path {
		return s.values
	}
	var stored state.Storage
	text, err := jsonfile.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &stored)
	}
	switch _, missing := os.Stat(path); {
	case errors.Is(missing, fs.ErrNotExist):
		// A world that has just been saved under a new name keeps what it had.
		s.file, s.dirty = &stateFile{path: path}, len(s.values) > 0
	case err != nil:
		s.file = nil
		p.NotifyError("Cannot read what the world's scripts stored, so nothing will be saved over "+path, err)
	default:
		s.file, s.values = &stateFile{path: path}, stored
	}
	return s.values
}

// store takes on the changes of a tick. A recorded input log plays with its own copy, and changes nothing.
func (p *Supervisor) store(tick state.Tick, changes state.Storage) {
	if log := p.options.InputLog; len(changes) == 0 || log != nil && tick <= log.Until {
		return
	}
	s := &p.storage
	next := maps.Collect(maps.All(s.values))
	for key, value := range changes {
		if next[key] = value; len(value) == 0 {
			delete(next, key)
		}
	}
	if maps.EqualFunc(next, s.values, func(a, b jsontext.Value) bool { return bytes.Equal(a, b) }) {
		return
	}
	s.values = next
	p.writeStorageSoon()
}

func (p *Supervisor) writeStorageSoon() {
	if s := &p.storage; !s.dirty {
		s.dirty = true
		s.timer.Set(p.Loop, storageDelay, p.writeStorage)
	}
}

func (p *Supervisor) writeStorage() {
	s := &p.storage
	s.timer.Cancel()
	file, values := s.file, s.values
	if !s.dirty || file == nil || s.failures >= storageAttempts {
		return
	}
	s.dirty = false
	file.queued++
	turn := file.queued
	p.Go(func() {
		text, err := json.Marshal(values, json.Deterministic(true))
		if err == nil {
			err = file.write(turn, text)
		}
		if err != nil {
			p.Post(func() { p.storageFailed(file, err) })
		}
	})
}

func (p *Supervisor) storageFailed(file *stateFile, err error) {
	s := &p.storage
	if s.failures++; s.failures < storageAttempts && s.file == file {
		p.writeStorageSoon()
		return
	}
	s.dirty = s.file == file
	p.NotifyError("Cannot save what the world's scripts stored", err)
}
