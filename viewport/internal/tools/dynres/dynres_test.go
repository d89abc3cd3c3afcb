package dynres

import (
	"image"
	"testing"
	"time"
)

var screen = image.Pt(1920, 1080)

// adapter draws what a scaler plans, at a cost that follows the number of pixels. A draft costs half.
type adapter struct {
	Scaler
	now       time.Time
	fullFrame time.Duration
}

func (a *adapter) draw(activity Activity) (size image.Point, draft bool, took time.Duration) {
	size, draft = a.Plan(a.now, activity, screen)
	if took = a.fullFrame * time.Duration(size.X*size.Y) / time.Duration(screen.X*screen.Y); draft {
		took /= 2
	}
	a.Measured(draft, took)
	a.now = a.now.Add(took)
	return size, draft, took
}

func (a *adapter) rest() (size image.Point, draft bool) {
	a.now = a.now.Add(a.SettleDelay())
	size, draft, _ = a.draw(Still)
	return size, draft
}

func warmed(fullFrame time.Duration) *adapter {
	a := &adapter{Scaler: Scaler{Software: true}, now: time.Unix(1e9, 0), fullFrame: fullFrame}
	a.draw(Moving)
	a.rest()
	return a
}

func TestAQuickAdapterNeverDrafts(t *testing.T) {
	a := warmed(8 * time.Millisecond)
	for range 20 {
		if size, draft, _ := a.draw(Moving); draft || size != screen {
			t.Fatalf("it draws at %v, draft %v", size, draft)
		}
	}
}

func TestASlowAdapterKeepsUpWhileMovingAndSharpensAtRest(t *testing.T) {
	a := warmed(600 * time.Millisecond)
	a.draw(Moving)
	steady, _, _ := a.draw(Moving)
	for range 20 {
		if size, draft, took := a.draw(Moving); !draft || size != steady || took > 60*time.Millisecond {
			t.Fatalf("a frame at %v takes %v, draft %v", size, took, draft)
		}
	}
	if _, draft, _ := a.draw(Still); !draft {
		t.Fatal("it starts a long frame in the briefest pause")
	}
	if size, draft := a.rest(); draft || size != screen {
		t.Fatalf("at rest it draws at %v, draft %v", size, draft)
	}
}

func TestADraftStaysLegible(t *testing.T) {
	a := warmed(time.Minute)
	for range 10 {
		if size, _, _ := a.draw(Moving); size.Y < fewestRows {
			t.Fatalf("it draws at %v", size)
		}
	}
}

func TestOneEditIsDraftedOnlyIfASharpFrameWouldFeelLate(t *testing.T) {
	for fullFrame, want := range map[time.Duration]bool{80 * time.Millisecond: false, 600 * time.Millisecond: true} {
		if _, draft, _ := warmed(fullFrame).draw(Changed); draft != want {
			t.Errorf("at %v a frame, draft is %v", fullFrame, draft)
		}
	}
}

func TestOneSlowFrameDoesNotCondemnAQuickAdapter(t *testing.T) {
	a := warmed(400 * time.Millisecond)
	a.fullFrame = 8 * time.Millisecond
	for range 5 {
		a.draw(Moving)
	}
	if size, draft, _ := a.draw(Moving); draft {
		t.Fatalf("it still drafts, at %v", size)
	}
}

func TestAGPUHoldsItsFrameRateByResolutionUntilItCanShrinkNoMore(t *testing.T) {
	a := warmed(120 * time.Millisecond)
	a.Software = false
	for range 3 {
		a.draw(Moving)
	}
	if size, _, took := a.draw(Moving); took > 28*time.Millisecond || size.Y != 540 || !a.Shrinkable(screen) {
		t.Fatalf("a frame at %v takes %v, shrinkable %v", size, took, a.Shrinkable(screen))
	}
	a.fullFrame *= 20
	a.draw(Moving)
	if size, _, _ := a.draw(Moving); size.Y != 270 || a.Shrinkable(screen) {
		t.Fatalf("it draws at %v, shrinkable %v", size, a.Shrinkable(screen))
	}
}

func TestALongPlayReturnsToSharpFramesAfterEachHitch(t *testing.T) {
	a := warmed(8 * time.Millisecond)
	for hitch := range 3 {
		a.Measured(false, 100*time.Millisecond)
		for until := a.now.Add(retryDelay + time.Second); a.now.Before(until); {
			a.draw(Moving)
		}
		if _, draft, _ := a.draw(Moving); draft {
			t.Fatalf("it still drafts after hitch %d", hitch)
		}
	}
}
