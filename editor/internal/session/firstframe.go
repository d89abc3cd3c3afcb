package session

import (
	"context"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/engine/graphics"
)

// firstFrame is the wait for a complete picture of a document. A renderer is ready, and sends frames, before it has
// the document's pipelines and assets.
type firstFrame struct {
	// cancel is nil when nothing is awaited.
	cancel context.CancelFunc
}

func (f *firstFrame) stop() {
	if f.cancel != nil {
		f.cancel()
		f.cancel = nil
	}
}

// Loading reports whether a running renderer has yet to draw all of the open document for the first time.
func (s *Session) Loading() bool { return s.firstFrame.cancel != nil }

func (s *Session) followFirstFrame(change Change) {
	if s.state.Graphics.Status != graphics.Ready {
		s.firstFrame.stop()
		return
	}
	// A restarted renderer is ready only once it has drawn everything.
	if before := change.Before.Graphics.Status; !change.Opened && (before == graphics.Ready || before == graphics.Recovering) {
		return
	}
	s.firstFrame.stop()
	ctx, cancel := context.WithCancel(context.Background())
	s.firstFrame.cancel = cancel
	go func() {
		// The viewport must hear of this change first. Until it has a place and a size, the engine draws a small
		// picture that nobody sees, which would end the wait.
		fyne.DoAndWait(func() {})
		_ = s.Graphics.AwaitFrame(ctx) // The engine reports a failure itself.
		fyne.Do(func() {
			if ctx.Err() == nil {
				s.firstFrame.stop()
				s.publish(Change{})
			}
		})
	}()
}
