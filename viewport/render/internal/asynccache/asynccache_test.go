package asynccache

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// workshop is a cache with one worker, whose builds each wait for a turn.
type workshop struct {
	Cache[string, string]
	turns          chan struct{}
	started, freed []string
}

func newWorkshop() *workshop {
	w := &workshop{turns: make(chan struct{})}
	w.Workers, w.Free = 1, func(name string) { w.freed = append(w.freed, name) }
	return w
}

func (w *workshop) order(name string, priority Priority) *Entry[string] {
	defer synctest.Wait()
	return w.Acquire(name, priority, func() (string, error) {
		w.started = append(w.started, name)
		<-w.turns
		return name, nil
	})
}

func TestUrgentItemsGoFirstAndAbandonedOnesAreNeverBegun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorkshop()
		w.order("first", Normal).Release()
		w.order("spare", Idle)
		w.order("abandoned", Normal).Release()
		w.order("urgent", Normal)
		w.order("urgent", Normal).Release()
		close(w.turns)
		synctest.Wait()
		if !slices.Equal(w.started, []string{"first", "urgent", "spare"}) || !slices.Equal(w.freed, []string{"first"}) {
			t.Errorf("%v were begun and %v freed", w.started, w.freed)
		}
	})
}

func TestALateItemFailsButKeepsItsWorker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorkshop()
		w.Deadline = 15 * time.Second
		hung, next := w.order("hung", Normal), w.order("next", Normal)
		if _, err := hung.Wait(); !errors.Is(err, ErrTimeout) || len(w.started) != 1 {
			t.Errorf("the outcome is %v, with %v begun", err, w.started)
		}
		close(w.turns)
		if value, _ := next.Wait(); value != "next" || !slices.Equal(w.freed, []string{"hung"}) {
			t.Errorf("the next is %q, with %v freed", value, w.freed)
		}
	})
}

func TestOnlyTheNewestUnheldItemsAreKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorkshop()
		w.Keep = 1
		close(w.turns)
		for _, name := range []string{"a", "b", "b", "a"} {
			w.order(name, Normal).Release()
		}
		w.Close()
		if want := []string{"a", "b", "a"}; !slices.Equal(w.started, want) || !slices.Equal(w.freed, want) {
			t.Errorf("%v were begun and %v freed", w.started, w.freed)
		}
	})
}
