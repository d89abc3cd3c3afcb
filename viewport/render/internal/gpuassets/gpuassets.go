// Package gpuassets puts meshes and textures on the device, once for each content however many scenes use it.
package gpuassets

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"runtime"
	"strings"

	"github.com/atelier/atelier/assets/mesh"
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
	textures    asynccache.Cache[textureKey, wgpu.Texture]
	samplers    asynccache.Cache[wgpu.SamplerSpec, wgpu.Sampler]
	imageArrays asynccache.Cache[string, *ImageArray]
}

// New returns a store that calls settled whenever something has finished loading.
func New(gpu *gpushared.Device, settled func(error)) *Store {
	s, workers := &Store{gpu: gpu}, max(runtime.GOMAXPROCS(0)/2, 1)
	s.geometries.Workers, s.geometries.Free, s.geometries.Settled = workers, (*Geometry).free, settled
	s.imageArrays.Workers, s.imageArrays.Free, s.imageArrays.Settled = workers, (*ImageArray).free, settled
	s.meshes.Free, s.textures.Free, s.samplers.Free = (*MeshBuffers).free, wgpu.Texture.Release, wgpu.Sampler.Release
	return s
}

// Close waits for the loads that have begun.
func (s *Store) Close() {
	s.geometries.Close()
	s.imageArrays.Close()
}

// GeometryKey identifies a mesh and its kind of level of detail.
type GeometryKey struct {
	Mesh   presentation.Mesh
	Detail presentation.Detail
}

// MeshBuffers is a mesh on the device.
type MeshBuffers struct {
	Vertices, Indices, Weights wgpu.Buffer
	Levels                     []lod.Level
	Bounds                     mesh.Bounds
}

func (t *MeshBuffers) free() {
	t.Vertices.Release()
	t.Indices.Release()
	t.Weights.Release()
}

// Geometry is a shape, or a model's part with its material.
type Geometry struct {
	*MeshBuffers
	// Features is what drawing it takes.
	Features shader.Features
	Material wgpu.BindGroup
	releases []func()
}

func (g *Geometry) free() {
	for _, release := range g.releases {
		release()
	}
}

// share acquires a cached value, waiting for it if need be, and releases it with the geometry.
func share[K comparable, V any](g *Geometry, from *asynccache.Cache[K, V], key K, build func() V) V {
	item := from.Acquire(key, asynccache.Immediate, func() (V, error) { return build(), nil })
	g.releases = append(g.releases, item.Release)
	value, _ := item.Wait()
	return value
}

// Geometry acquires a geometry. Built-in shapes are ready at once; lettering and models load in the background.
func (s *Store) Geometry(want GeometryKey, assets Assets, priority asynccache.Priority) *asynccache.Entry[*Geometry] {
	key := want
	if key.Mesh.Model.Hash != "" {
		key.Mesh.Model.Path = ""
	}
	switch {
	case want.Mesh.Model != presentation.Asset{}:
		return s.geometries.Acquire(key, priority, func() (*Geometry, error) { return s.part(want, assets) })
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
	buffers := s.upload(chain, nil)
	return &Geometry{
		MeshBuffers: buffers, Features: shader.TwoSided.If(name.Shape == "plane"),
		Material: s.gpu.Blank(gpushared.MaterialGroup), releases: []func(){buffers.free},
	}, nil
}

func (s *Store) upload(chain lod.Chain, weights []mesh.Weights) *MeshBuffers {
	t := &MeshBuffers{
		Vertices: s.gpu.Upload(wgpu.Vertices, wgpu.Bytes(chain.Vertices)), Indices: s.gpu.Upload(wgpu.Indices, wgpu.Bytes(chain.Indices)),
		Levels: chain.Levels, Bounds: mesh.BoundsOf(chain.Vertices),
	}
	if len(weights) > 0 {
		t.Weights = s.gpu.Upload(wgpu.Vertices, wgpu.Bytes(weights))
	}
	return t
}

// meshKey lets the parts of a model that repeat one mesh share it.
type meshKey struct {
	mesh     *mesh.Mesh
	mirrored bool
	detail   presentation.Detail
}

// bareGeometry returns the geometry of a mesh without a material.
func (s *Store) bareGeometry(m *mesh.Mesh, want GeometryKey) (*Geometry, error) {
	if m == nil || len(m.Indices) == 0 {
		return nil, ErrEmpty
	}
	g := &Geometry{Features: shader.Skinned.If(want.Mesh.Skinned && len(m.Weights) > 0), Material: s.gpu.Blank(gpushared.MaterialGroup)}
	g.MeshBuffers = share(g, &s.meshes, meshKey{m, want.Mesh.Mirrored, want.Detail}, func() *MeshBuffers {
		if want.Mesh.Mirrored {
			m = m.Mirrored()
		}
		if want.Detail == presentation.TerrainDetail {
			return s.upload(lod.OfGround(m), m.Weights)
		}
		return s.upload(lod.Single(m), m.Weights)
	})
	return g, nil
}

var errNoAssets = errors.New("the canvas has no assets to read it from")

func (s *Store) part(want GeometryKey, assets Assets) (*Geometry, error) {
	file := want.Mesh.Model
	if assets == nil {
		return nil, fmt.Errorf("%s: %w", file.Path, errNoAssets)
	}
	model, hash, err := assets.Model(file.Path)
	switch {
	case err != nil:
		return nil, err
	case hash != file.Hash:
		return nil, fmt.Errorf("%s has changed since the scene was made", file.Path)
	case want.Mesh.Part >= len(model.Parts):
		return nil, fmt.Errorf("%s has no part %d", file.Path, want.Mesh.Part)
	}
	part := model.Parts[want.Mesh.Part]
	g, err := s.bareGeometry(part.Mesh, want)
	if err == nil {
		s.setMaterial(g, cmp.Or(part.Material, mesh.DefaultMaterial()))
	}
	return g, err
}

// ImageArray is the images of one recipe.
type ImageArray struct {
	Group   wgpu.BindGroup
	texture wgpu.Texture
}

func (a *ImageArray) free() {
	a.Group.Release()
	a.texture.Release()
}

// ImageArray acquires some images as the layers of one texture. One that cannot be read is white.
func (s *Store) ImageArray(files []presentation.Asset, assets Assets, priority asynccache.Priority) *asynccache.Entry[*ImageArray] {
	var key strings.Builder
	for _, file := range files {
		key.WriteString(file.Hash + " ")
	}
	return s.imageArrays.Acquire(key.String(), priority, func() (*ImageArray, error) {
		layers := make([]*image.NRGBA, len(files))
		for i, file := range files {
			layers[i] = texel(255, 255, 255).Pixels
			if assets == nil || file.Hash == "" {
				continue
			}
			if picture, err := assets.Image(file.Path); err == nil {
				layers[i] = picture.Pixels
			}
		}
		texture := s.gpu.UploadLayers(layers)
		return &ImageArray{Group: s.gpu.Bind(gpushared.RecipeGroup, texture.View, s.gpu.Repeating), texture: texture}, nil
	})
}
