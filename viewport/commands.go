package viewport

import (
	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// Camera returns where the editing camera is, or will come to rest.
func (v *Viewport) Camera() presentation.Camera { return v.tools.Camera() }

// SetCamera cuts the editing camera to a viewpoint. Its field of view is not taken over.
func (v *Viewport) SetCamera(camera presentation.Camera) {
	v.tools.SetCamera(camera)
	v.refresh()
}

// ResetCamera cuts to the opening view of the place.
func (v *Viewport) ResetCamera() {
	v.tools.Reframe()
	v.refresh()
}

// FrameAll glides to a view of the whole place.
func (v *Viewport) FrameAll() {
	v.tools.FrameAll()
	v.refresh()
}

// FrameSelection glides to the selection, or to the whole place if nothing is selected.
func (v *Viewport) FrameSelection() {
	v.tools.Focus()
	v.refresh()
}

// Side is a direction to look from.
type Side uint8

// The sides: +X, +Y and +Z, then their opposites.
const (
	Right Side = iota
	Top
	Front
	Left
	Bottom
	Back
)

// LookFrom glides to a view along one of the world's axes, without perspective.
func (v *Viewport) LookFrom(side Side) {
	v.tools.Face(int(side%3), side >= Left)
	v.refresh()
}

// DropToFloor rests each selected object on whatever lies below it, as one transaction.
// The error says why nothing could be dropped.
func (v *Viewport) DropToFloor() error {
	defer v.refresh()
	return v.tools.DropToFloor()
}

// SpawnAt returns somewhere to stand that is seen at a point of the viewport, facing away from the camera.
func (v *Viewport) SpawnAt(at fyne.Position) world.Spawn { return v.tools.SpawnAt(vector(at)) }

// SurfaceAt returns where a thing rests that is dropped at a point of the viewport: on the surface there, or at the
// foot of a wall.
func (v *Viewport) SurfaceAt(at fyne.Position) world.Vec3 { return v.tools.SurfaceAt(vector(at)) }

// ObjectAt returns the ID of the object that is seen at a point of the viewport, or "".
func (v *Viewport) ObjectAt(at fyne.Position) string { return v.tools.ObjectAt(vector(at)) }
