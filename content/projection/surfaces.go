package projection

import (
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/built"
	"github.com/atelier/atelier/internal/memo"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// mapFinder is a Library that can also list folders, which finding an image's maps takes.
type mapFinder interface {
	Maps(image string) loader.Maps
}

// builtRecords returns a record for each surface that expansion made.
func (w *pass) builtRecords(object *world.Object, own *world.Material, at placement, pose mesh.PartPose) (records []*presentation.Object) {
	for i, surface := range built.Of(object).Surfaces {
		material := own
		if surface.Material != nil {
			material = surface.Material
		}
		record := w.baseRecord(object, material, at)
		record.ID, record.Matrix = record.ID+partSeparator+strconv.Itoa(i), presentation.Matrix(pose.Matrix)
		record.Mesh = presentation.Mesh{Built: surface.Mesh, TwoSided: surface.TwoSided, Mirrored: pose.Mirrored}
		if recipe := material.Graph; recipe != "" && w.place.SurfaceGraphs[recipe] == nil {
			w.problems.objects[object.ID] = "is drawn without the recipe " + strconv.Quote(recipe) + ", which the place lacks"
			record.Material.Recipe, record.Material.Parameters = "", nil
		}
		w.layImage(&record, object, material, at)
		records = append(records, &record)
	}
	return records
}

// layImage gives the record of a shape or a built mesh its material's image, if that has one.
func (w *pass) layImage(record *presentation.Object, object *world.Object, material *world.Material, at placement) {
	if material.Image == "" || record.Water != nil {
		return
	}
	w.pictured[object.ID] = true
	path := string(material.Image)
	picture, err := w.assets.Image(path)
	if err != nil {
		w.problems.pictures[object.ID] = missingFile{path, err}
		return
	}
	record.Material.Maps = w.mapsOf(object, presentation.Asset{Path: path, Hash: picture.Hash})
	if record.Material.Maps.Roughness.Path != "" {
		roughness, _ := material.Factors(1, 0)
		record.Material.Roughness = float32(roughness)
	}
	if material.Tile == 0 {
		return
	}
	key := tiling{mesh: record.Mesh, stretch: stretchOf(at.authored), width: material.Tile, picture: picture.Hash}
	key.mesh.Mirrored = false
	if tiled := tilings.Get(key, func() *mesh.Hashed { return key.lay(picture) }); tiled != nil {
		twoSided := record.Mesh.TwoSided || record.Mesh.Shape == string(world.Plane)
		record.Mesh = presentation.Mesh{Built: tiled, TwoSided: twoSided, Mirrored: record.Mesh.Mirrored}
	}
}

// matcapOf returns the picture that a material is shaded by, if it is.
func (w *pass) matcapOf(object *world.Object, material *world.Material) presentation.Asset {
	if material.Shading != world.Matcap || material.Matcap == "" {
		return presentation.Asset{}
	}
	w.pictured[object.ID] = true
	path := string(material.Matcap)
	picture, err := w.assets.Image(path)
	if err != nil {
		w.problems.pictures[object.ID] = missingFile{path, err}
		return presentation.Asset{}
	}
	return presentation.Asset{Path: path, Hash: picture.Hash}
}

func (w *pass) mapsOf(object *world.Object, color presentation.Asset) *presentation.Maps {
	var beside loader.Maps
	if finder, ok := w.assets.(mapFinder); ok {
		beside = finder.Maps(color.Path)
	}
	load := func(path string) presentation.Asset {
		if path == "" {
			return presentation.Asset{}
		}
		picture, err := w.assets.Image(path)
		if err != nil {
			w.problems.pictures[object.ID] = missingFile{path, err}
			return presentation.Asset{}
		}
		return presentation.Asset{Path: path, Hash: picture.Hash}
	}
	return &presentation.Maps{Color: color, Normal: load(beside.Normal), Roughness: load(beside.Roughness), Occlusion: load(beside.Occlusion)}
}

// tiling is all that the UVs of a tiled mesh depend on.
type tiling struct {
	mesh    presentation.Mesh
	stretch mgl64.Mat3
	width   float64
	picture string
}

var tilings = memo.Cache[tiling, *mesh.Hashed]{Limit: 1024}

// lay returns nil for a mesh that is empty, or too large to tile.
func (t tiling) lay(picture *mesh.Image) *mesh.Hashed {
	plain, _ := meshOf(t.mesh, nil)
	if size := picture.Size(); plain != nil && size.X > 0 {
		tiled, _ := mesh.Intern(plain.Tiled(t.stretch, t.width, t.width*float64(size.Y)/float64(size.X)))
		return tiled
	}
	return nil
}

// stretchOf returns a transform without its turn or its mirroring. It is rounded, so that objects of one size share a mesh.
func stretchOf(matrix mgl64.Mat4) mgl64.Mat3 {
	y := matrix.Col(1).Vec3().Normalize()
	z := matrix.Col(0).Vec3().Cross(y).Normalize()
	x := y.Cross(z)
	if z.Dot(matrix.Col(2).Vec3()) < 0 {
		z = z.Mul(-1)
	}
	stretch := mgl64.Mat3FromRows(x, y, z).Mul3(matrix.Mat3())
	for i, value := range stretch {
		stretch[i] = math.Round(value*1e6)/1e6 + 0
	}
	return stretch
}
