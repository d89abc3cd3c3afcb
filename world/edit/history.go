package edit

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world"
)

// MaxSteps is how many transactions a history keeps.
const MaxSteps = 1000

// History is a world with the transactions that led to it, and those that were undone since. It is
// immutable: each method returns a new one, so a result can be tried out and then kept or dropped.
type History struct {
	world *world.World
	steps []*step
	done  int
}

type step struct {
	stored storedStep
	// worlds is what the step was made from and into. A step read from a file has none.
	worlds  swap[*world.World]
	encoded func() ([]byte, error)
}

type storedStep struct {
	Label  string `json:"label"`
	Change delta  `json:"change"`
}

func newStep(stored storedStep, worlds swap[*world.World]) *step {
	return &step{stored, worlds, sync.OnceValues(func() ([]byte, error) { return jsonfile.Compact(stored) })}
}

func (s *step) patch() Patch { return Patch{delta: s.stored.Change, stored: s.worlds.Before == nil} }

// NewHistory returns the history of a valid world to which nothing has been done.
func NewHistory(w *world.World) *History { return &History{world: w} }

// World returns the current world.
func (h *History) World() *world.World { return h.world }

// Labels lists the steps from the oldest, including those that can be redone.
func (h *History) Labels() []string {
	labels := make([]string, len(h.steps))
	for i, s := range h.steps {
		labels[i] = s.stored.Label
	}
	return labels
}

// Done returns how many of the steps are applied.
func (h *History) Done() int { return h.done }

// Apply runs a transaction as one new step, in place of any that were undone. If the world stays the
// same, it returns the receiver.
func (h *History) Apply(tx Transaction) (*History, error) {
	next, err := Apply(h.world, tx)
	if err != nil {
		return nil, err
	}
	patch := Between(h.world, next)
	if patch.Empty() {
		return h, nil
	}
	from, kept := h.world, h.done
	if tx.Amends == h.world && kept > 0 && h.steps[kept-1].worlds.After == h.world {
		kept--
		from = h.steps[kept].worlds.Before
		patch = Between(from, next)
	}
	added := newStep(storedStep{strings.ToValidUTF8(tx.Label, "?"), patch.delta}, swap[*world.World]{from, next})
	steps := slices.Concat(h.steps[max(kept+1-MaxSteps, 0):kept], []*step{added})
	return &History{world: next, steps: steps, done: len(steps)}, nil
}

// Undo takes back the newest applied step.
func (h *History) Undo() (*History, error) {
	if h.done == 0 {
		return nil, errors.New("there is nothing to undo")
	}
	s := h.steps[h.done-1]
	return h.cross(s.worlds.reversed(), s.patch().undo(), -1)
}

// Redo applies the oldest undone step again.
func (h *History) Redo() (*History, error) {
	if h.done == len(h.steps) {
		return nil, errors.New("there is nothing to redo")
	}
	s := h.steps[h.done]
	return h.cross(s.worlds, s.patch().Op(), +1)
}

func (h *History) cross(worlds swap[*world.World], patch Op, direction int) (_ *History, err error) {
	next := worlds.After
	if worlds.Before != h.world {
		if next, err = Apply(h.world, New("", patch)); err != nil {
			return nil, fmt.Errorf("the stored history does not fit this world: %w", err)
		}
	}
	return &History{world: next, steps: h.steps, done: h.done + direction}, nil
}

// GoTo undoes or redoes until the given number of steps is applied.
func (h *History) GoTo(done int) (_ *History, err error) {
	for err == nil && h.done != done {
		if done < h.done {
			h, err = h.Undo()
		} else {
			h, err = h.Redo()
		}
	}
	return h, err
}

// Revert takes back one applied step, counted from 0, and leaves the later ones in force. That is itself
// a new step. It fails, saying why, when a later step changed the same fields or relies on the step.
func (h *History) Revert(index int) (*History, error) {
	if index < 0 || index >= h.done {
		return nil, errors.New("only a step that is applied can be undone")
	}
	s := h.steps[index].stored
	next, err := h.Apply(New("Undo "+s.Label, h.steps[index].patch().undo()))
	if err != nil {
		return nil, fmt.Errorf("%q cannot be undone by itself, because later edits depend on it: %w", s.Label, err)
	}
	return next, nil
}

type historyFile struct {
	Format int          `json:"format" required:"true" range:"1,1"`
	World  string       `json:"world" required:"true"`
	Done   int          `json:"done" required:"true" range:"0,1000"`
	Steps  []storedStep `json:"steps" limit:"1000"`
}

// Marshal writes the steps, one to a line, and not the world. stamp identifies the world that they
// belong to. Steps that would take the file past the size limit are left out, the furthest first.
func (h *History) Marshal(stamp string) ([]byte, error) {
	room := jsonfile.MaxBytes/2 - len(stamp)
	fitting := func(steps []*step) (lines [][]byte, err error) {
		for _, s := range steps {
			line, err := s.encoded()
			if room -= len(line); err != nil || room < 0 {
				return lines, err
			}
			lines = append(lines, line)
		}
		return lines, nil
	}
	newestFirst := slices.Clone(h.steps[:h.done])
	slices.Reverse(newestFirst)
	done, doneErr := fitting(newestFirst)
	slices.Reverse(done)
	undone, undoneErr := fitting(h.steps[h.done:])
	head, err := jsonfile.Compact(historyFile{Format: 1, World: stamp, Done: len(done)})
	if err = errors.Join(err, doneErr, undoneErr); err != nil {
		return nil, err
	}
	lines := bytes.Join(append(done, undone...), []byte(",\n"))
	return slices.Concat(bytes.TrimSuffix(head, []byte("}")), []byte(`,"steps":[`+"\n"), lines, []byte("\n]}\n")), nil
}

// ErrStaleHistory means that a stored history belongs to another version of the world.
var ErrStaleHistory = errors.New("it belongs to another version of the world")

// ParseHistory reads what Marshal wrote with the same stamp, as the history of w.
func ParseHistory(data []byte, w *world.World, stamp string) (*History, error) {
	var file historyFile
	switch problems := jsonfile.Read("", data, &file, nil); {
	case problems.Err() != nil:
		return nil, problems[0]
	case file.World != stamp:
		return nil, ErrStaleHistory
	case file.Done > len(file.Steps):
		return nil, errors.New("some of its steps are missing")
	}
	h := &History{world: w, done: file.Done}
	for _, stored := range file.Steps {
		h.steps = append(h.steps, newStep(stored, swap[*world.World]{}))
	}
	return h, nil
}
