package avatar

import (
	"math"
	"slices"
	"testing"

	"github.com/atelier/atelier/presentation"
)

func highest(parts []Part) (y float64) {
	for _, part := range parts {
		y = max(y, part.Matrix.Col(3).Y())
	}
	return y
}

func TestTheFigureHasTheTravelersSize(t *testing.T) {
	var g Gait
	usual, giant := g.Pose(nil, presentation.Actor{}), g.Pose(nil, presentation.Actor{Height: 3.4, Width: 0.3})
	wider := giant[0].Matrix.Col(0).Len() / usual[0].Matrix.Col(0).Len()
	if taller := highest(giant) / highest(usual); math.Abs(taller-2) > 1e-9 || math.Abs(wider-0.5) > 1e-9 {
		t.Fatalf("the figure is %v times as tall and %v times as wide", taller, wider)
	}
}

func TestADriverSitsStill(t *testing.T) {
	var g Gait
	driver := presentation.Actor{Seated: true}
	first := g.Pose(nil, driver)
	for frame := range 30 {
		g.Follow(presentation.Actor{Seated: true, Position: presentation.Vec3{float64(frame), 0, 0}}, float64(frame)/30)
	}
	if !slices.Equal(g.Pose(nil, driver), first) || !g.Settled() || highest(first) > 1.1 {
		t.Fatalf("the driver's gait is %+v, and the hat is at %v", g, highest(first))
	}
}

func TestTheFigureFadesAsTheCameraComesClose(t *testing.T) {
	at := func(z float64) float32 {
		return Opacity(presentation.Actor{}, presentation.Camera{Eye: presentation.Vec3{0, 1.6, z}})
	}
	if at(0) != 0 || at(0.7) != 0 || at(1) <= 0 || at(1.5) <= at(1) || at(1.5) >= 1 || at(2) != 1 {
		t.Fatal("the opacities are", at(0), at(0.7), at(1), at(1.5), at(2))
	}
}
