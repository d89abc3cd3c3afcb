package passes

import (
	"math"
	"math/bits"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/probes"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// probeMaps is the frame's indirect light. Its textures are zero when there is none.
type probeMaps struct{ cells, bricks, mirrors wgpu.Texture }

// indirect has the scene's indirect light traced in the background, and uploads each solution as it comes.
type indirect struct {
	solver           *probes.Solver
	newest, uploaded *probes.Volume
	maps             probeMaps
}

// probeQuality must be the same for drafts and sharp frames, since a change has every probe traced again.
func probeQuality(c Conditions) probes.Quality {
	if c.Preset == presentation.Low {
		return probes.Quality{Spacing: 0.9, Rays: 256}
	}
	return probes.Quality{Spacing: 0.6, Rays: 512}
}

func (n *indirect) prepare(f *frame) {
	if n.newest = nil; !f.Features.Has(shader.Indirect) {
		return
	}
	if n.solver == nil {
		n.solver = probes.NewSolver(f.options.Assets, f.options.Changed)
	}
	goal := probes.Goal{Scene: f.scene.Source, Focus: f.camera.Eye, Daylight: f.daylight, Quality: probeQuality(f.Conditions)}
	if !f.camera.Perspective {
		goal.Focus = mgl64.Vec3(f.view.Camera.Target)
	}
	var settled bool
	n.newest, settled = n.solver.Follow(goal, time.Now())
	f.Unsettled, f.values.contacts = f.Unsettled || !settled, contactsOf(f, n.solver.Moving)
	if n.newest != nil && f.camera.Perspective {
		f.adaptation = min(n.newest.Adaptation(f.camera.Eye), float64(f.Environment.Sky.Adaptation))
	}
}

func (n *indirect) declare(f *frame) {
	volume := n.newest
	if volume == nil || len(volume.Windows) == 0 {
		return
	}
	if volume != n.uploaded {
		n.uploaded = volume
		uploadRows(f, &n.maps.cells, wgpu.TextureSpec{Width: probes.CellsWidth, Format: wgpu.RGBA32Uint}, volume.Cells)
		uploadRows(f, &n.maps.bricks, wgpu.TextureSpec{Width: probes.BricksWidth, Depth: len(volume.Bricks), Format: wgpu.RGBA16Float}, volume.Bricks[:]...)
		n.uploadMirrors(f, volume.Mirrors)
	}
	f.probes = n.maps
	for i, mirror := range volume.Mirrors {
		// The box is a little large, but leaves out the floor that the object stands on.
		box := mirror.Bounds.Grown(0.01)
		box[0].Y += min(0.015, mirror.Bounds.Size().Y/2)
		center := mgl32.Vec3(box.Center().Array()).Sub(narrow(f.camera.Eye))
		f.values.mirrors[i] = [2]vec4{with(center, 0), with(box.Size().Mul(0.5).Array(), 0)}
	}
	// Counting from a node near the eye that every lattice has keeps the shader's numbers small.
	v, coarsest, eye := &f.values, volume.Windows[0].Step, f.camera.Eye.Sub(volume.Origin).Mul(1/float64(volume.Spacing))
	v.probeScale, v.brickRow = 1/volume.Spacing, 1/float32(n.maps.bricks.Height)
	for axis, cells := range eye {
		base := int(math.Floor(cells/float64(coarsest))) * coarsest
		v.probeEye[axis] = float32(cells - float64(base))
		for i, window := range volume.Windows {
			low, high := &v.probeWindows[2*i], &v.probeWindows[2*i+1]
			low[axis], high[axis] = float32(window.Low[axis]-base), float32(window.High[axis]-base)
			low[3], high[3] = float32(volume.FirstCells[i]), 1/float32(window.Step)
		}
	}
}

func (n *indirect) uploadMirrors(f *frame, mirrors []probes.Mirror) {
	if len(mirrors) > 0 && n.maps.mirrors.View == 0 {
		n.maps.mirrors = f.gpu.NewTexture(wgpu.TextureSpec{
			Width: probes.MirrorSide, Height: probes.MirrorSide, Layers: probes.MaxMirrors, Mips: probes.MirrorLevels,
			Format: wgpu.RGBA16Float, Usage: wgpu.Sampled | wgpu.Uploaded,
		})
	}
	for layer, mirror := range mirrors {
		for mip, texels := range mirror.Levels {
			f.gpu.WriteTexture(n.maps.mirrors, wgpu.Rows{Mip: mip, Layer: layer, Count: probes.MirrorSide >> mip}, wgpu.Bytes(texels))
		}
	}
}

// uploadRows writes whole rows at the top of each layer of a texture, which grows if it must. Its height is a power of
// two, like that of the blank which a software driver compiled the shaders for.
func uploadRows[T any](f *frame, texture *wgpu.Texture, spec wgpu.TextureSpec, layers ...[]T) {
	rows := len(layers[0]) / spec.Width
	if texture.Height < rows {
		texture.Release()
		spec.Height, spec.Usage = max(1<<bits.Len(uint(rows-1)), 2), wgpu.Sampled|wgpu.Uploaded
		*texture = f.gpu.NewTexture(spec)
	}
	for i, layer := range layers {
		f.gpu.WriteTexture(*texture, wgpu.Rows{Layer: i, Count: rows}, wgpu.Bytes(layer))
	}
}

func (n *indirect) close() {
	if n.solver != nil {
		n.solver.Close()
	}
	n.maps.cells.Release()
	n.maps.bricks.Release()
	n.maps.mirrors.Release()
}
