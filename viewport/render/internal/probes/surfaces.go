package probes

import (
	"cmp"
	"image"
	"math"

	"github.com/atelier/atelier/assets/imagefile"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/srgb"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/raytrace"
	"github.com/atelier/atelier/world/surface"
)

const (
	// thumbnailSide is the size at which images are read. Bounced light shows no finer detail.
	thumbnailSide = 16
	recipeSamples = 48
	// solidCoverage is the share of rays from which a surface counts as stopping them all.
	solidCoverage = 0.97
)

type vec = raytrace.Vec

var white = vec{X: 1, Y: 1, Z: 1}

func luminance(color vec) float32 { return color.Dot(vec{X: 0.2126, Y: 0.7152, Z: 0.0722}) }

// geometry is a mesh with the mean colours of its maps and vertices on each triangle.
type geometry struct {
	source *mesh.Mesh
	traced *raytrace.Mesh
	// emissions is nil for a mesh that does not glow by itself.
	colors, emissions []vec
	coverage          float32
	twoSided          bool
}

type geometryKey struct {
	mesh  presentation.Mesh
	color presentation.Asset
}

// finish is what an object's material makes of its geometry: a factor on its colours, and light of its own.
type finish struct {
	color, emission                vec
	coverage, roughness, metalness float32
}

type finishKey struct {
	recipe               *surface.Recipe
	color, emission      presentation.RGB
	roughness, metalness float32
}

// surfaces reduces meshes, images and recipes to what rays need, once for each.
type surfaces struct {
	assets     Assets
	geometries generations[geometryKey, *geometry]
	thumbnails generations[string, *image.NRGBA]
	programs   generations[*surface.Recipe, *surface.Program]
	finishes   generations[finishKey, finish]
}

// generations is a cache that forgets what has not been asked for between two calls of age.
type generations[K comparable, V any] struct{ young, old map[K]V }

func (g *generations[K, V]) age() { g.young, g.old = map[K]V{}, g.young }

func (g *generations[K, V]) get(key K, build func() V) V {
	value, found := g.young[key]
	if found {
		return value
	}
	if value, found = g.old[key]; !found {
		value = build()
	}
	g.young[key] = value
	return value
}

// geometryOf returns nil for a mesh that is empty or cannot be read. The renderer reports why.
func (s *surfaces) geometryOf(o *presentation.Object) *geometry {
	key := geometryKey{o.Mesh, valueOf(o.Material.Maps).Color}
	return s.geometries.get(key, func() *geometry {
		source, material := s.load(key)
		if source == nil || len(source.Indices) < 3 {
			return nil
		}
		if key.mesh.Mirrored {
			source = source.Mirrored()
		}
		g := &geometry{source: source, traced: raytrace.NewMesh(source), twoSided: material.DoubleSided}
		s.paint(g, material)
		return g
	})
}

func (s *surfaces) load(key geometryKey) (*mesh.Mesh, *mesh.Material) {
	material, name := mesh.DefaultMaterial(), key.mesh
	material.DoubleSided = name.TwoSided || name.Shape == "plane"
	if picture := s.image(key.color.Path); picture != nil {
		material.ColorMap, material.Alpha = mesh.NewTexture(picture), mesh.Mask
	}
	switch {
	case name.Built != nil:
		return name.Built.Mesh(), material
	case name.Shape == "lettering":
		return mesh.Lettering(name.Text), material
	case name.Model.Path == "" || s.assets == nil:
		shape, _ := mesh.Shape(name.Shape)
		return shape, material
	}
	model, hash, err := s.assets.Model(name.Model.Path)
	if err != nil || hash != name.Model.Hash || name.Part >= len(model.Parts) {
		return nil, nil
	}
	return model.Parts[name.Part].Mesh, cmp.Or(model.Parts[name.Part].MaterialIn(name.Variant), material)
}

func (s *surfaces) image(path string) *mesh.Image {
	if path == "" || s.assets == nil {
		return nil
	}
	picture, _ := s.assets.Image(path)
	return picture
}

// thumbnail returns nil for an image that is missing or damaged.
func (s *surfaces) thumbnail(picture *mesh.Image) *image.NRGBA {
	if picture == nil {
		return nil
	}
	return s.thumbnails.get(picture.Hash, func() *image.NRGBA {
		pixels, err := picture.Decode()
		if err != nil {
			return nil
		}
		return imagefile.Reduce(pixels, thumbnailSide, true)
	})
}

func (s *surfaces) paint(g *geometry, material *mesh.Material) {
	colorAt, emissionAt := s.sampler(material.ColorMap), s.sampler(material.EmissionMap)
	tint, glow := raytrace.VecOf([3]float32(material.Color[:3])), raytrace.VecOf(material.Emission)
	var covered, area float32
	for i := range len(g.source.Indices) / 3 {
		corners := g.corners(i)
		color, alpha := colorAt(corners)
		var shade vec
		for _, corner := range corners {
			shade = shade.Add(raytrace.VecOf([3]float32(corner.Color[:3])).Mul(1.0 / 3))
		}
		if g.colors = append(g.colors, color.Times(tint).Times(shade)); glow != (vec{}) {
			emission, _ := emissionAt(corners)
			g.emissions = append(g.emissions, emission.Times(glow))
		}
		a := raytrace.VecOf(corners[0].Position)
		size := raytrace.VecOf(corners[1].Position).Sub(a).Cross(raytrace.VecOf(corners[2].Position).Sub(a)).Len()
		covered, area = covered+size*alpha*material.Color[3], area+size
	}
	if g.coverage = 1; material.Alpha != mesh.Opaque && area > 0 {
		g.coverage = covered / area
	}
	g.coverage *= 1 - material.Layers.Transmission
}

func (g *geometry) corners(triangle int) [3]*mesh.Vertex {
	at, vertices := g.source.Indices[3*triangle:], g.source.Vertices
	return [3]*mesh.Vertex{&vertices[at[0]], &vertices[at[1]], &vertices[at[2]]}
}

// sampler returns a function that gives a texture's mean colour and alpha over a triangle.
func (s *surfaces) sampler(texture *mesh.Texture) func([3]*mesh.Vertex) (vec, float32) {
	pixels := s.thumbnail(valueOf(texture).Image)
	return func(corners [3]*mesh.Vertex) (color vec, alpha float32) {
		if pixels == nil {
			return white, 1
		}
		const samples = 8
		for i := range uint32(samples) {
			var at [2]int
			for axis, size := range [2]int{pixels.Rect.Dx(), pixels.Rect.Dy()} {
				row, coordinate := texture.Transform[axis], float32(0)
				for corner, share := range barycentric(i) {
					uv := corners[corner].UV[texture.UVSet&1]
					coordinate += share * (row[0]*uv[0] + row[1]*uv[1] + row[2])
				}
				at[axis] = min(max(int((float64(coordinate)-math.Floor(float64(coordinate)))*float64(size)), 0), size-1)
			}
			texel := pixels.NRGBAAt(at[0], at[1])
			share := float32(texel.A) / (255 * samples)
			color, alpha = color.Add(vec{X: linear[texel.R], Y: linear[texel.G], Z: linear[texel.B]}.Mul(share)), alpha+share
		}
		return color.Mul(1 / max(alpha, 1e-6)), alpha
	}
}

var linear = func() (table [256]float32) {
	for level := range table {
		table[level] = float32(srgb.FromByte(uint8(level)))
	}
	return table
}()

// barycentric returns the shares of the corners for one of a sequence of points spread over a triangle.
func barycentric(i uint32) [3]float32 {
	u, v := raytrace.Fraction((i+1)*3242174889), raytrace.Fraction((i+1)*2447445414)
	if u+v > 1 {
		u, v = 1-u, 1-v
	}
	return [3]float32{1 - u - v, u, v}
}

// finishOf averages an object's recipe, if it has one, over a cube of two metres at time zero.
func (s *surfaces) finishOf(material *presentation.Material, environment *presentation.Environment) finish {
	recipe := environment.Recipes[material.Recipe]
	if recipe == nil {
		return finish{raytrace.VecOf(material.Color), raytrace.VecOf(material.Emission), material.Opacity, material.Roughness, material.Metalness}
	}
	average := func() (mean finish) {
		images := map[string]*image.NRGBA{}
		for _, path := range recipe.Images() {
			images[path] = s.thumbnail(s.image(path))
		}
		evaluator := s.programs.get(recipe, func() *surface.Program { return surface.Compile(recipe) }).Evaluator(material.Parameters, images)
		for i := range uint32(recipeSamples) {
			in := pointOnCube(i)
			in.Color, in.Emission, in.Roughness, in.Metalness = material.Color, material.Emission, material.Roughness, material.Metalness
			made := evaluator.Evaluate(&in)
			mean.color, mean.emission = mean.color.Add(raytrace.VecOf(made.Color)), mean.emission.Add(raytrace.VecOf(made.Emission))
			mean.coverage, mean.roughness, mean.metalness = mean.coverage+made.Alpha, mean.roughness+made.Roughness, mean.metalness+made.Metalness
		}
		const share = 1.0 / recipeSamples
		return finish{mean.color.Mul(share), mean.emission.Mul(share), mean.coverage * share, mean.roughness * share, mean.metalness * share}
	}
	var mean finish
	if len(material.Parameters) > 0 {
		mean = average()
	} else {
		mean = s.finishes.get(finishKey{recipe, material.Color, material.Emission, material.Roughness, material.Metalness}, average)
	}
	mean.coverage *= material.Opacity
	return mean
}

// LeastRoughness returns that of the smoothest of some points of a recipe, on a rough object and without its images.
func LeastRoughness(recipe *surface.Recipe) float32 {
	evaluator, least := surface.Compile(recipe).Evaluator(nil, nil), float32(1)
	for i := range uint32(recipeSamples) {
		least = min(least, evaluator.Evaluate(new(pointOnCube(i))).Roughness)
	}
	return least
}

func pointOnCube(i uint32) surface.Inputs {
	const side = 2
	in, shares, axis := surface.DefaultInputs(), barycentric(i), i%3
	u, v := raytrace.Fraction(raytrace.Hash(i+1)), shares[1]+shares[2]/2
	in.Normal, in.UV, in.Size = [3]float32{}, [3]float32{u, v}, [3]float32{side, side, side}
	in.Normal[axis] = 1
	in.LocalNormal, in.View = in.Normal, in.Normal
	in.LocalPosition[axis], in.LocalPosition[(axis+1)%3], in.LocalPosition[(axis+2)%3] = 0.5, u-0.5, v-0.5
	in.WorldPosition = raytrace.VecOf(in.LocalPosition).Mul(side).Array()
	return in
}
