// Package gpuassets puts meshes and textures on the device, once for each content however many scenes use it.
package gpuassets

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/atelier/atelier/assets/character"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/rig"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/asynccache"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/lod"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// ErrEmpty is the outcome of a mesh with nothing to draw.
var ErrEmpty = errors.New("its geometry is empty")

// Assets finds the files that scenes name.
type Assets interface {
	Model(path string) (model *mesh.Model, hash string, err error)
	Image(path string) (*mesh.Image, error)
}

// Store is safe for goroutines.
type Store struct {
	gpu         *gpushared.Device
	geometries  asynccache.Cache[GeometryKey, *Geometry]
	meshes      asynccache.Cache[meshKey, *MeshBuffers]
	textures    textures
	samplers    asynccache.Cache[wgpu.SamplerSpec, wgpu.Sampler]
	imageArrays asynccache.Cache[string, *Binding]
	// noMaterial binds blanks, and flatNormal stands in for a normal map.
	noMaterial *Binding
	flatNormal wgpu.Texture
}

// New returns a store that calls settled whenever something has finished loading. The budget is in bytes.
func New(gpu *gpushared.Device, textureBudget int, settled func(error)) *Store {
	s, workers := &Store{gpu: gpu}, max(runtime.GOMAXPROCS(0)/2, 1)
	s.geometries.Workers, s.geometries.Free, s.geometries.Settled = workers, (*Geometry).free, settled
	s.imageArrays.Workers, s.imageArrays.Free, s.imageArrays.Settled = workers, (*Binding).free, settled
	s.meshes.Free, s.samplers.Free = (*MeshBuffers).free, wgpu.Sampler.Release
	// Each worker holds a whole decoded image.
	const mostDecoders = 4
	s.textures = textures{gpu: gpu, budget: textureBudget, maxWorkers: min(workers, mostDecoders), settled: settled, byKey: map[textureKey]*texture{}}
	s.noMaterial = &Binding{Group: gpu.Blank(gpushared.MaterialGroup)}
	s.flatNormal = gpu.UploadImage(texel(128, 128, 255).Pixels, wgpu.RGBA8)
	return s
}

// Close waits for the loads that have begun.
func (s *Store) Close() {
	s.geometries.Close()
	s.imageArrays.Close()
	s.textures.close()
	s.flatNormal.Release()
}

// TextureFailures returns why each texture has failed, since the last call.
func (s *Store) TextureFailures() []error { return s.textures.takeFailures() }

// GeometryKey identifies a mesh and its kind of level of detail.
type GeometryKey struct {
	Mesh   presentation.Mesh
	Detail presentation.Detail
	Maps   presentation.Maps
	Matcap presentation.Asset
}

// Geometry is a shape, or a model's part with its material.
type Geometry struct {
	*MeshBuffers
	// Features is what drawing it takes.
	Features shader.Features
	Material *Binding
	// Clear marks glass that lets most light through, and so casts no shadow.
	Clear bool
	// Rig is that of the model which it is a part of.
	Rig rig.Loaded
	// Sway is the most that the wind moves a vertex, in metres.
	Sway     float32
	releases []func()
}

func (g *Geometry) free() {
	for _, release := range g.releases {
		release()
	}
}

// share acquires a cached value, waiting for it if need be, and releases it with the geometry.
func share[K comparable, V any](g *Geometry, from *asynccache.Cache[K, V], key K, build func() (V, error)) (V, error) {
	item := from.Acquire(key, asynccache.Immediate, build)
	g.releases = append(g.releases, item.Release)
	return item.Wait()
}

// Geometry acquires a geometry. Built-in shapes are ready at once; everything else loads in the background.
func (s *Store) Geometry(want GeometryKey, assets Assets, priority asynccache.Priority) *asynccache.Entry[*Geometry] {
	key := want
	if key.Mesh.Model.Hash != "" {
		key.Mesh.Model.Path = ""
	}
	switch {
	case want.Mesh.Model != presentation.Asset{}:
		return s.geometries.Acquire(key, priority, func() (*Geometry, error) { return s.part(want, assets) })
	case want.Mesh.Built != nil || want.Maps != presentation.Maps{} || want.Matcap != presentation.Asset{}:
		return s.geometries.Acquire(key, priority, func() (*Geometry, error) { return s.built(want, assets) })
	case want.Mesh.Shape == "lettering":
		return s.geometries.Acquire(key, priority, func() (*Geometry, error) { return s.bareGeometry(mesh.Lettering(want.Mesh.Text), want) })
	}
	return s.geometries.Acquire(key, asynccache.Immediate, func() (*Geometry, error) { return s.shape(want.Mesh) })
}

func (s *Store) shape(name presentation.Mesh) (*Geometry, error) {
	chain, known := lod.OfShape(name.Shape, name.Mirrored)
	if !known {
		return nil, fmt.Errorf("there is no shape called %q", name.Shape)
	}
	buffers, err := s.upload(&mesh.Mesh{Vertices: chain.Vertices, Indices: chain.Indices[:chain.Levels[0].Count]}, chain)
	if err != nil {
		return nil, err
	}
	return &Geometry{
		MeshBuffers: buffers, Features: shader.TwoSided.If(name.Shape == "plane"),
		Material: s.noMaterial, releases: []func(){buffers.free},
	}, nil
}

// meshKey lets the parts of a model that repeat one mesh share it.
type meshKey struct {
	mesh     *mesh.Mesh
	mirrored bool
	detail   presentation.Detail
}

// bareGeometry returns the geometry of a mesh without a material.
func (s *Store) bareGeometry(m *mesh.Mesh, want GeometryKey) (*Geometry, error) {
	if m == nil || m.Empty() {
		return nil, ErrEmpty
	}
	skinned, strokes := want.Mesh.Skinned && len(m.Weights) > 0, len(m.Indices) == 0
	g := &Geometry{Features: (shader.Skinned | shader.MoreWeights.If(len(m.MoreWeights) > 0)).If(skinned) | shader.Stroke.If(strokes), Material: s.noMaterial}
	var err error
	g.MeshBuffers, err = share(g, &s.meshes, meshKey{m, want.Mesh.Mirrored, want.Detail}, func() (*MeshBuffers, error) {
		if want.Mesh.Mirrored {
			m = m.Mirrored()
		}
		switch {
		case strokes:
			m = stroked(m)
		case want.Detail == presentation.TerrainDetail:
			return s.upload(m, lod.OfGround(m))
		case want.Detail == presentation.AutoDetail:
			return s.upload(m, lod.OfModel(m))
		}
		if want.Mesh.Built != nil && m.Sway() > 0 {
			return s.upload(m, lod.OfPlant(m))
		}
		return s.upload(m, lod.Single(m))
	})
	if err != nil {
		g.free()
		return nil, err
	}
	return g, nil
}

var errNoAssets = errors.New("the canvas has no assets to read it from")

func (s *Store) part(want GeometryKey, assets Assets) (*Geometry, error) {
	file := want.Mesh.Model
	file.Path = rig.ModelOf(file.Path)
	if _, _, builtIn := character.Model(file.Path); assets == nil && !builtIn {
		return nil, fmt.Errorf("%s: %w", file.Path, errNoAssets)
	}
	model, err := rig.Load(assets, want.Mesh.Model.Path)
	switch {
	case err != nil:
		return nil, err
	case model.Hash != file.Hash:
		return nil, fmt.Errorf("%s has changed since the scene was made", file.Path)
	case want.Mesh.Part >= len(model.Parts):
		return nil, fmt.Errorf("%s has no part %d", file.Path, want.Mesh.Part)
	}
	part := model.Parts[want.Mesh.Part]
	g, err := s.bareGeometry(part.Mesh, want)
	if err == nil {
		g.Rig = model
		material := cmp.Or(part.MaterialIn(want.Mesh.Variant), mesh.DefaultMaterial())
		s.setMaterial(g, withMatcap(g, material, want.Matcap, assets), file.Path, false)
		g.Features |= shader.Tangents.If(material.NormalMap != nil && len(part.Mesh.Tangents) > 0)
	}
	return g, err
}

// ImageArray acquires some images as the layers of one texture. One that cannot be read is white.
func (s *Store) ImageArray(files []presentation.Asset, assets Assets, priority asynccache.Priority) *asynccache.Entry[*Binding] {
	var key strings.Builder
	for _, file := range files {
		key.WriteString(file.Hash + " ")
	}
	return s.imageArrays.Acquire(key.String(), priority, func() (*Binding, error) {
		layers := make([]layer, len(files))
		for i, file := range files {
			layers[i] = layer{Image: white, name: "the image " + file.Path}
			if assets == nil || file.Hash == "" {
				continue
			}
			if picture, err := assets.Image(file.Path); err == nil {
				layers[i].Image = picture
			}
		}
		images := s.newBinding(gpushared.RecipeGroup)
		images.addTexture(s.textures.acquire(wgpu.RGBA8, true, layers...), s.gpu.WhiteLayers.View)
		images.add(s.gpu.Anisotropic)
		return images, nil
	})
}
