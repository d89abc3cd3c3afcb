package tile

import (
	"context"
	"image"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/shipped"
	"github.com/atelier/atelier/content/products"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
)

// OnFloor returns a world that holds an arrangement alone, with a floor to catch its shadow.
func OnFloor(a *arrangement.Arrangement) *world.World {
	w := a.Preview()
	place := *w.StartPlace()
	place.Terrain = &world.Terrain{Size: 400, Cells: 16, Colors: [4]world.Color{{0x6c, 0x70, 0x66}}}
	return w.WithPlace(&place)
}

// MayGenerate reports whether scripts may be run for a mere picture. They may be anyone's, so they must be confined.
func MayGenerate() bool {
	_, err := worker.Confinement()
	return err == nil
}

// Generated returns a new library of a folder, with what a world's generators make if MayGenerate. They run in a worker.
func Generated(ctx context.Context, w *world.World, folder string) (*loader.Library, error) {
	library := loader.New(folder)
	if !MayGenerate() {
		return library, nil
	}
	return library, products.Build(ctx, w, library)
}

// Shipped is Generated for a world that ships, whose scripts are trusted and lie in no folder.
func Shipped(ctx context.Context, w *world.World) (*loader.Library, error) {
	library := shipped.Library()
	return library, products.Build(ctx, w, library)
}

// Compose returns the scene of a world's first place, and a view of all of it. It may read models from the disk.
func Compose(assets *loader.Library, w *world.World, size image.Point) (*presentation.Scene, presentation.View, error) {
	scene, err := projection.New(assets).Project(projection.Input{World: w, ShowHidden: true})
	if err != nil {
		return nil, presentation.View{}, err
	}
	place := *w.StartPlace()
	if place.Terrain != nil && place.Terrain.Heights == nil {
		place.Terrain = nil // Flat ground hides nothing, so the camera may come down to a small subject.
	}
	camera := projection.DefaultCamera(scene, &place, assets, float64(size.X)/float64(size.Y))
	return scene, presentation.View{Camera: camera, Width: size.X, Height: size.Y, Samples: 4}, nil
}

// Snapshot is SnapshotWith for the engine's own assets.
func Snapshot(ctx context.Context, e *engine.Engine, w *world.World, size image.Point) (*image.RGBA, error) {
	return SnapshotWith(ctx, e, e.State().Library, w, size)
}

// SnapshotWith draws what Compose returns, and waits for the picture. Any files must be in the engine's folder.
func SnapshotWith(ctx context.Context, e *engine.Engine, assets *loader.Library, w *world.World, size image.Point) (*image.RGBA, error) {
	scene, view, err := Compose(assets, w, size)
	if err != nil {
		return nil, err
	}
	return e.Graphics.Snapshot(ctx, scene, view)
}
