package preview

import (
	"testing"

	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/workshop"
	"github.com/atelier/atelier/world/surface"
)

func newPreview(t *testing.T) *Preview {
	p := New(sessiontest.Parse(t, `{"format": 1, "name": "Yard", "places": [{"id": "yard"}]}`), Options{Place: "yard", OnProbe: func(*surface.Inputs) {}})
	t.Cleanup(p.Close)
	p.Show(surface.Original(), workshop.Tap{}, workshop.Tap{})
	return p
}

func TestTryAgainIsOfferedOnlyWhileTheRendererHasStopped(t *testing.T) {
	p := newPreview(t)
	for _, status := range []graphics.Status{graphics.Missing, graphics.Failed, graphics.Starting, graphics.Ready} {
		p.session.State().Graphics.Status = status
		if p.OfferRetry(); p.retry.Visible() != (status == graphics.Failed) {
			t.Errorf("the renderer is %v, and the button's visibility %v", status, p.retry.Visible())
		}
	}
}

func TestBricksTakeTheBallsPlaceButNoOtherSubjects(t *testing.T) {
	p, bricks := newPreview(t), &surface.Recipe{Format: 3, Nodes: []surface.Node{{ID: "wall", Op: "brick"}}}
	p.Suit(surface.Original())
	sessiontest.Expect(t, "the subject of a plain surface", p.subject.Selected(), "Sphere")
	p.Suit(bricks)
	sessiontest.Expect(t, "the subject of bricks", p.subject.Selected(), "Cube")
	p.subject.SetSelected("Plane")
	p.Suit(bricks)
	sessiontest.Expect(t, "a subject that was chosen", p.subject.Selected(), "Plane")
}
