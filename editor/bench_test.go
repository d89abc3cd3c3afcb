package editor

import (
	"fmt"
	"testing"

	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func crowdedWorld(count int) *world.World {
	boxes := make([]*world.Object, count)
	for i := range boxes {
		boxes[i] = world.NewObject(fmt.Sprint("box-", i))
		boxes[i].Shape, boxes[i].Position = world.Box, world.Vec3{float64(i%200) * 2, 0.5, float64(i/200) * 2}
	}
	place := world.NewPlace("crowd")
	place.Budget, place.Objects = world.Extended, world.NewObjects(boxes...)
	return &world.World{Format: world.Format, Places: []*world.Place{place}}
}

// BenchmarkPanels measures the UI thread's work, through the engine and every panel, short of painting.
func BenchmarkPanels(b *testing.B) {
	for _, count := range []int{4000, 40000} {
		s := sessiontest.New(b, crowdedWorld(count))
		mountAll(s)
		s.Select("box-1234")
		steps := 0
		move := func() edit.Transaction {
			steps++
			return edit.New("Move", edit.MoveBy("crowd", world.Vec3{0, float64(steps%100+1) / 100, 0}, "box-1234"))
		}
		run := func(name string, step func() error) {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				for b.Loop() {
					if err := step(); err != nil {
						b.Fatal(err)
					}
					s.Sync()
				}
			})
		}
		run("drag", func() error { return s.Document.Preview(move()) })
		run("edit-and-undo", func() error {
			s.Apply(move())
			return s.Document.Undo()
		})
		run("select", func() error {
			steps++
			s.Select(fmt.Sprint("box-", steps*37%count))
			return nil
		})
	}
}
