package tools

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/world"
)

// crowd returns a harness on a square field of objects, with one named "middle" selected at the origin.
func crowd(b *testing.B, count int) *harness {
	side := int(math.Sqrt(float64(count)))
	objects := make([]*world.Object, count)
	for i := range objects {
		o := world.NewObject(fmt.Sprint("o", i))
		o.Shape, o.Position = []world.Shape{world.Box, world.Sphere}[i%2], world.Vec3{float64(2 * (i%side - side/2)), 0, float64(2 * (i/side - side/2))}
		if o.Position == (world.Vec3{}) {
			o.ID = "middle"
		}
		objects[i] = o
	}
	place := world.NewPlace("yard")
	place.Budget, place.Objects = world.Extended, world.NewObjects(objects...)
	place.Spawn.Position[2] = 50
	w := world.New("Crowd")
	w.Start, w.Places = place.ID, []*world.Place{place}
	d := harnessOn(b, w, nil)
	d.click(d.screen(mgl64.Vec3{}))
	d.wantSelection("middle")
	return d
}

func atBothSizes(b *testing.B, measure func(*testing.B, *harness)) {
	for _, count := range []int{4000, 40000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) { measure(b, crowd(b, count)) })
	}
}

// BenchmarkPick is a click somewhere in the view, up to the new selection's gizmo.
func BenchmarkPick(b *testing.B) {
	atBothSizes(b, func(b *testing.B, d *harness) {
		for i := 0; b.Loop(); i++ {
			d.click(mgl64.Vec2{float64(i * 37 % 700), float64(150 + i*53%450)})
			d.Overlay()
		}
	})
}

// BenchmarkDrag is one move of the pointer: the transaction, its validation, the new scene and the overlay.
func BenchmarkDrag(b *testing.B) {
	atBothSizes(b, func(b *testing.B, d *harness) {
		grip := d.screen(d.onGizmo(mgl64.Vec3{}, mgl64.Vec3{0.8, 0, 0}))
		d.hold(Primary, grip)
		for i := 0; b.Loop(); i++ {
			d.MoveTo(Pointer{At: grip.Add(mgl64.Vec2{float64(10 + i%100), 0})})
			d.Overlay()
		}
		if !d.editing() {
			b.Fatal("nothing was being dragged")
		}
	})
}

// BenchmarkUndo is an undo or a redo of one move, up to the new scene and a pick in it.
func BenchmarkUndo(b *testing.B) {
	atBothSizes(b, func(b *testing.B, d *harness) {
		d.Nudge(0, 1, 0)
		for i := 0; b.Loop(); i++ {
			d.step(d.history.GoTo(i % 2))
			if d.ownerAt(mgl64.Vec2{400, 300}) != "middle" {
				b.Fatal("the object was lost")
			}
		}
	})
}
