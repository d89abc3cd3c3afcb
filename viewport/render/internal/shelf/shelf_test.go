package shelf

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// workshop is a shelf of one worker, whose builds each wait for a turn.
type workshop struct {
	Shelf[string, string]
	turns        chan struct{}
	begun, freed []string
}

func newWorkshop() *workshop {
	w := &workshop{turns: make(chan struct{})}
	w.Workers, w.Free = 1, func(name string) { w.freed = append(w.freed, name) }
	return w
}

func (w *workshop) order(name string, urgency Urgency) *Item[string] {
	defer synctest.Wait()
	return w.Hold(name, urgency, func() (string, error) {
		w.begun = append(w.begun, name)
		<-w.turns
		return name, nil
	})
}

func TestUrgentItemsGoFirstAndAbandonedOnesAreNeverBegun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorkshop()
		w.order("first", Soon).Release()
		w.order("spare", Spare)
		w.order("abandoned", Soon).Release()
		w.order("urgent", Soon)
		w.order("urgent", Soon).Release()
		close(w.turns)
		synctest.Wait()
		if !slices.Equal(w.begun, []string{"first", "urgent", "spare"}) || !slices.Equal(w.freed, []string{"first"}) {
			t.Errorf("%v were begun and %v freed", w.begun, w.freed)
		}
	})
}

func TestALateItemFailsButKeepsItsWorker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorkshop()
		w.Deadline = 15 * time.Second
		hung, next := w.order("hung", Soon), w.order("next", Soon)
		if _, err := hung.Wait(); !errors.Is(err, ErrLate) || len(w.begun) != 1 {
			t.Errorf("the outcome is %v, with %v begun", err, w.begun)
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
			w.order(name, Soon).Release()
		}
		w.Close()
		if want := []string{"a", "b", "a"}; !slices.Equal(w.begun, want) || !slices.Equal(w.freed, want) {
			t.Errorf("%v were begun and %v freed", w.begun, w.freed)
		}
	})
}
