// Package stock puts meshes and textures on the device, once for each content however many scenes use it.
package stock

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
	"github.com/atelier/atelier/viewport/render/internal/detail"
	"github.com/atelier/atelier/viewport/render/internal/kit"
	"github.com/atelier/atelier/viewport/render/internal/shader"
	"github.com/atelier/atelier/viewport/render/internal/shelf"
)

// ErrEmpty is the outcome of a mesh with nothing to draw.
var ErrEmpty = errors.New("its geometry is empty")

// Assets finds the files that scenes name.
type Assets interface {
	Model(path string) (model *mesh.Model, hash string, err error)
	Image(path string) (*mesh.Image, error)
}

// Stock is safe for goroutines.
type Stock struct {
	kit        *kit.Kit
	geometries shelf.Shelf[Form, *Geometry]
	meshes     shelf.Shelf[meshKey, *Triangles]
	textures   shelf.Shelf[textureKey, wgpu.Texture]
	samplers   shelf.Shelf[wgpu.SamplerSpec, wgpu.Sampler]
	albums     shelf.Shelf[string, *Album]
}

// New returns a stock that calls settled whenever something has finished loading.
func New(k *kit.Kit, settled func(error)) *Stock {
	s, workers := &Stock{kit: k}, max(runtime.GOMAXPROCS(0)/2, 1)
	s.geometries.Workers, s.geometries.Free, s.geometries.Settled = workers, (*Geometry).free, settled
	s.albums.Workers, s.albums.Free, s.albums.Settled = workers, (*Album).free, settled
	s.meshes.Free, s.textures.Free, s.samplers.Free = (*Triangles).free, wgpu.Texture.Release, wgpu.Sampler.Release
	return s
}

// Close waits for the loads that have begun.
func (s *Stock) Close() {
	s.geometries.Close()
	s.albums.Close()
}

// Form names geometry.
type Form struct {
	Mesh   presentation.Mesh
	Detail presentation.Detail
}

// Triangles is a mesh on the device.
type Triangles struct {
	Vertices, Indices, Weights wgpu.Buffer
	Levels                     []detail.Level
	Bounds                     mesh.Bounds
}

func (t *Triangles) free() {
	t.Vertices.Release()
	t.Indices.Release()
	t.Weights.Release()
}

// Geometry is a shape, or a model's part with its material.
type Geometry struct {
	*Triangles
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

// share makes something for a geometry, or waits for whoever is making it, and holds it as long as the geometry lives.
func share[K comparable, V any](g *Geometry, from *shelf.Shelf[K, V], key K, build func() V) V {
	item := from.Hold(key, shelf.Now, func() (V, error) { return build(), nil })
	g.releases = append(g.releases, item.Release)
	value, _ := item.Wait()
	return value
}

// Geometry holds a form. Built-in shapes are ready at once; lettering and models load in the background.
func (s *Stock) Geometry(form Form, assets Assets, urgency shelf.Urgency) *shelf.Item[*Geometry] {
	key := form
	if key.Mesh.Model.Hash != "" {
		key.Mesh.Model.Path = ""
	}
	switch {
	case form.Mesh.Model != presentation.Asset{}:
		return s.geometries.Hold(key, urgency, func() (*Geometry, error) { return s.part(form, assets) })
	case form.Mesh.Shape == "lettering":
		return s.geometries.Hold(key, urgency, func() (*Geometry, error) { return s.loose(mesh.Lettering(form.Mesh.Text), form) })
	}
	return s.geometries.Hold(key, shelf.Now, func() (*Geometry, error) { return s.shape(form.Mesh) })
}

func (s *Stock) shape(name presentation.Mesh) (*Geometry, error) {
	chain, known := detail.OfShape(name.Shape, name.Mirrored)
	if !known {
		return nil, fmt.Errorf("there is no shape called %q", name.Shape)
	}
	triangles := s.upload(chain, nil)
	return &Geometry{
		Triangles: triangles, Features: shader.TwoSided.If(name.Shape == "plane"),
		Material: s.kit.Blank(kit.MaterialGroup), releases: []func(){triangles.free},
	}, nil
}

func (s *Stock) upload(chain detail.Chain, weights []mesh.Weights) *Triangles {
	t := &Triangles{
		Vertices: s.kit.Upload(wgpu.Vertices, wgpu.Bytes(chain.Vertices)), Indices: s.kit.Upload(wgpu.Indices, wgpu.Bytes(chain.Indices)),
		Levels: chain.Levels, Bounds: mesh.BoundsOf(chain.Vertices),
	}
	if len(weights) > 0 {
		t.Weights = s.kit.Upload(wgpu.Vertices, wgpu.Bytes(weights))
	}
	return t
}

// meshKey lets the parts of a model that repeat one mesh share it.
type meshKey struct {
	mesh     *mesh.Mesh
	mirrored bool
	detail   presentation.Detail
}

// loose returns the geometry of a mesh without a material.
func (s *Stock) loose(m *mesh.Mesh, form Form) (*Geometry, error) {
	if m == nil || len(m.Indices) == 0 {
		return nil, ErrEmpty
	}
	g := &Geometry{Features: shader.Skinned.If(form.Mesh.Skinned && len(m.Weights) > 0), Material: s.kit.Blank(kit.MaterialGroup)}
	g.Triangles = share(g, &s.meshes, meshKey{m, form.Mesh.Mirrored, form.Detail}, func() *Triangles {
		if form.Mesh.Mirrored {
			m = m.Mirrored()
		}
		if form.Detail == presentation.TerrainDetail {
			return s.upload(detail.OfGround(m), m.Weights)
		}
		return s.upload(detail.Single(m), m.Weights)
	})
	return g, nil
}

var errNoAssets = errors.New("the canvas has no assets to read it from")

func (s *Stock) part(form Form, assets Assets) (*Geometry, error) {
	file := form.Mesh.Model
	if assets == nil {
		return nil, fmt.Errorf("%s: %w", file.Path, errNoAssets)
	}
	model, hash, err := assets.Model(file.Path)
	switch {
	case err != nil:
		return nil, err
	case hash != file.Hash:
		return nil, fmt.Errorf("%s has changed since the scene was made", file.Path)
	case form.Mesh.Part >= len(model.Parts):
		return nil, fmt.Errorf("%s has no part %d", file.Path, form.Mesh.Part)
	}
	part := model.Parts[form.Mesh.Part]
	g, err := s.loose(part.Mesh, form)
	if err == nil {
		s.dress(g, cmp.Or(part.Material, mesh.DefaultMaterial()))
	}
	return g, err
}

// Album is the images of one recipe.
type Album struct {
	Group   wgpu.BindGroup
	texture wgpu.Texture
}

func (a *Album) free() {
	a.Group.Release()
	a.texture.Release()
}

// Album holds some images as the layers of one texture. One that cannot be read is white.
func (s *Stock) Album(files []presentation.Asset, assets Assets, urgency shelf.Urgency) *shelf.Item[*Album] {
	var key strings.Builder
	for _, file := range files {
		key.WriteString(file.Hash + " ")
	}
	return s.albums.Hold(key.String(), urgency, func() (*Album, error) {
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
		texture := s.kit.Pictures(layers)
		return &Album{Group: s.kit.Bind(kit.RecipeGroup, texture.View, s.kit.Repeating), texture: texture}, nil
	})
}
