package play

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/adrg/xdg"

	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/worker/simproto"
)

// lastSaveWait is how long stopping waits, in the background, for the final journey save.
const lastSaveWait = 2 * time.Second

// journey is the journey save of a run: the newest one in memory, and for `atelier play`, a file.
type journey struct {
	latest []byte
	file   *stateFile
}

// stateFile is a file in the user's state directory. It writes saves off the loop, and never an older one over a newer.
type stateFile struct {
	path   string
	queued uint64

	mu      sync.Mutex
	written uint64
}

func statePath(worldPath, folder, ending string) string {
	sum := sha256.Sum256([]byte(worldPath))
	return filepath.Join(xdg.StateHome, "atelier", folder, hex.EncodeToString(sum[:12])+ending)
}

func journeyPath(worldPath string) string { return statePath(worldPath, "journeys", ".journey.json") }

func (p *Supervisor) openJourney(options Options) journey {
	opened := journey{latest: options.Resume}
	if !options.Journey || p.workspace.Path() == "" {
		return opened
	}
	opened.file = &stateFile{path: journeyPath(p.workspace.Path())}
	if options.Slot > 0 {
		opened.file.path = slotPath(p.workspace.Shown(), options.Slot)
	}
	if _, err := os.Stat(opened.file.path); opened.latest == nil && !options.Fresh && !errors.Is(err, fs.ErrNotExist) {
		if opened.latest, err = jsonfile.ReadFile(opened.file.path); err != nil {
			p.NotifyError("Cannot read the saved journey, so this one will not be saved over it", err)
			opened.file = nil
		}
	}
	return opened
}

// refused sets aside a save that the simulation will not resume, so that a new journey does not replace it.
func (j *journey) refused() {
	j.latest = nil
	if j.file != nil {
		_ = os.Rename(j.file.path, j.file.path+".refused") // If this fails, the next start is refused again.
	}
}

func (j *journey) save(b *shared.Shared, content []byte) {
	if len(content) == 0 {
		return
	}
	j.latest = content
	file := j.file
	if file == nil {
		return
	}
	file.queued++
	turn := file.queued
	b.Go(func() {
		if err := file.write(turn, content); err != nil {
			b.Post(func() { b.NotifyError("Cannot save the journey", err) })
		}
	})
}

func (f *stateFile) write(turn uint64, content []byte) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if turn < f.written {
		return nil
	}
	f.written = turn
	if err := os.MkdirAll(filepath.Dir(f.path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(f.path, content)
}

// saveJourneyLast keeps a stopping run's worker just long enough to save where the traveler is.
func (p *Supervisor) saveJourneyLast() {
	if p.journey.file == nil || !p.phase.live() || p.seeking {
		return
	}
	const finalID = extraCaptureBit
	stopping, saved := p.sim, p.journey
	p.sim = nil
	stopping.Detach()
	stopping.awaited = nil
	var limit loop.Timer
	limit.Set(p.Loop, lastSaveWait, func() { stopping.Retire(nil) })
	stopping.handle = func(reply simproto.Reply) {
		if reply.Checkpoint != nil && reply.Checkpoint.ID == finalID {
			saved.save(p.Shared, reply.Checkpoint.Journey)
			limit.Cancel()
			stopping.Retire(nil)
		}
	}
	stopping.Send(simproto.Request{Capture: &simproto.Capture{ID: finalID}})
}
