package play_test

import (
	"testing"

	"github.com/atelier/atelier/engine/internal/enginetest"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func TestADragAbandonedInAPauseLeavesThePlayAsItWas(t *testing.T) {
	r := enginetest.Headless(t)
	r.Must(r.Document.Apply(edit.New("Lift", edit.Update("yard", "crate", func(o *world.Object) { o.Body, o.Position[1] = world.Dynamic, 9 }))))
	r.Start(play.Options{})
	clean := r.RunTo(40).Play.Digest

	r.Start(play.Options{})
	lying := r.RunTo(20)
	for x := range 3 {
		r.Must(r.Document.Preview(enginetest.Move("crate", world.Vec3{float64(x), 3, 0})))
		if r.Rest().Play.Digest == lying.Play.Digest {
			t.Fatal("the play does not show the drag")
		}
	}
	r.Document.EndPreview()
	if now := r.Rest(); enginetest.ShownAt(now, "crate") != enginetest.ShownAt(lying, "crate") {
		t.Errorf("the crate is at %v, and was at %v", enginetest.ShownAt(now, "crate"), enginetest.ShownAt(lying, "crate"))
	}
	if r.RunTo(40).Play.Digest != clean || r.Strike(fault.Kill).Play.Digest != clean {
		t.Error("the play went on differently")
	}
}
