package loop

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func started(t *testing.T, update func()) (*Loop, *clockwork.FakeClock) {
	clock := clockwork.NewFakeClock()
	l := New(clock)
	l.Start(update)
	t.Cleanup(l.Stop)
	return l, clock
}

func TestTasksRunInOrderAndABatchIsUpdatedOnce(t *testing.T) {
	var order []string
	updated := make(chan struct{})
	l := New(clockwork.NewFakeClock())
	for _, name := range []string{"first", "second", "third"} {
		l.Post(func() { order = append(order, name) })
	}
	l.Start(func() {
		order = append(order, "update")
		close(updated)
	})
	<-updated
	if l.Stop(); !slices.Equal(order, []string{"first", "second", "third", "update"}) {
		t.Errorf("the order is %v", order)
	}
}

func TestCallReturnsItsErrorOnceItsEffectIsPublished(t *testing.T) {
	var value int
	var published atomic.Int64
	l, _ := started(t, func() { published.Store(int64(value)) })
	refusal := errors.New("refused")
	for want := 1; want <= 100; want++ {
		err := l.Call(func() error {
			value = want
			return refusal
		})
		if !errors.Is(err, refusal) || published.Load() != int64(want) {
			t.Fatalf("call %d gave %v, with %d published", want, err, published.Load())
		}
	}
}

func TestAwaitEndsWithTheResultOrTheContext(t *testing.T) {
	var value int
	var published atomic.Int64
	l, _ := started(t, func() { published.Store(int64(value)) })
	result, refusal := make(chan error, 1), errors.New("refused")
	l.Post(func() {
		result <- refusal
		value = 7
	})
	if err := l.Await(t.Context(), result); !errors.Is(err, refusal) || published.Load() != 7 {
		t.Errorf("got %v, with %d published", err, published.Load())
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := l.Await(ctx, result); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled wait gave %v", err)
	}
}

func TestStopWaitsForBackgroundWorkWhichMayStillUseTheLoop(t *testing.T) {
	l := New(clockwork.NewFakeClock())
	l.Start(func() {})
	proceed, result := make(chan struct{}), make(chan error, 1)
	release := l.KeepAlive()
	l.Go(func() {
		<-proceed
		result <- l.Call(func() error { return nil })
	})
	go l.Stop()
	close(proceed)
	if err := cmp.Or(<-result, l.Call(func() error { return nil })); err != nil {
		t.Errorf("while work was left the loop gave %v", err)
	}
	release()
	<-l.Stopped()
	ran := false
	l.Do(func() { ran = true })
	if err := l.Call(func() error { return nil }); ran || !errors.Is(err, ErrClosed) || !errors.Is(l.Await(t.Context(), nil), ErrClosed) {
		t.Errorf("a stopped loop ran a task, or gave %v", err)
	}
}

func TestATimerRunsOnlyItsLatestTask(t *testing.T) {
	l, clock := started(t, func() {})
	var timer Timer
	ran := make(chan string, 2)
	l.Do(func() {
		timer.Set(l, time.Second, func() { ran <- "replaced" })
		timer.Set(l, 2*time.Second, func() { ran <- "latest" })
	})
	clock.Advance(time.Second)
	l.Do(func() {
		if !timer.Pending() {
			t.Error("the timer ran early")
		}
	})
	clock.Advance(time.Second)
	if name := <-ran; name != "latest" {
		t.Errorf("the %s task ran", name)
	}
	l.Do(func() {
		if timer.Pending() {
			t.Error("the timer is pending after it ran")
		}
	})
}

func TestCancelDropsATaskThatIsAlreadyQueued(t *testing.T) {
	l, clock := started(t, func() {})
	var timer Timer
	l.Do(func() {
		timer.Set(l, time.Second, func() { t.Error("a cancelled task ran") })
		clock.Advance(time.Second)
		var queued []func()
		for len(queued) == 0 {
			<-l.tasks.Ready()
			queued = l.tasks.Take()
		}
		timer.Cancel()
		queued[0]()
	})
}
