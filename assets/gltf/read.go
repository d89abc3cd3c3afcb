// Package gltf reads glTF 2.0 and GLB files into models, and writes models as GLB.
package gltf

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io/fs"
	"slices"
	"strconv"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/prereq"
)

// File is a model, with what was learned while reading it.
type File struct {
	Model *mesh.Model
	// Warnings says what was left out, such as an optional extension or a texture that cannot be read.
	Warnings []string
	// LostTextures repeats the warnings that tell of a missing or damaged texture.
	LostTextures []string
	// Files names the model's file, then each one that loaded as a buffer or an image of it.
	Files []string
	// Dependencies names every file that was looked for, whether or not it exists or could be used.
	Dependencies []string
	// Hash is the SHA-256 of what Files hold.
	Hash string
	// Materials and Skins count what the file declares; MaxJoints is the size of its largest skin.
	Materials, Skins, MaxJoints int
}

// Read loads a model's default scene and decodes its images. The files that it refers to must lie within
// files. After an error, the result holds only its Dependencies.
func Read(files fs.FS, name string) (*File, error) { return read(files, name, true, nil) }

// ReadEncoded is Read without the decoding: each image has no Pixels, and gives them through its Decode method.
func ReadEncoded(files fs.FS, name string) (*File, error) { return read(files, name, false, nil) }

// ReadCompressed is ReadEncoded for a model that may require Draco or meshopt. With a nil decoder, such a model is refused.
func ReadCompressed(files fs.FS, name string, decoder Decoder) (*File, error) {
	return read(files, name, false, decoder)
}

func read(files fs.FS, name string, decode bool, decoder Decoder) (*File, error) {
	r := &reader{files: files, name: name, dependencies: []string{name}, hash: sha256.New(), budget: newBudget(), decoder: decoder}
	model, err := r.model()
	if err == nil && decode {
		err = r.decodeImages()
	}
	if err != nil {
		return &File{Dependencies: r.dependencies}, InFile(name, err)
	}
	file := &File{
		Model: model, Warnings: r.warnings, LostTextures: r.lost, Files: r.loaded, Dependencies: r.dependencies,
		Hash: hex.EncodeToString(r.hash.Sum(nil)), Materials: len(r.doc.Materials), Skins: len(r.doc.Skins),
	}
	for _, skin := range r.doc.Skins {
		file.MaxJoints = max(file.MaxJoints, len(skin.Joints))
	}
	return file, nil
}

// InFile names the file that an error of reading is about. What the machine lacks is about no file.
func InFile(name string, err error) error {
	if _, lacking := errors.AsType[*prereq.Error](err); lacking {
		return err
	}
	problem := diag.From(err)[0]
	problem.File = name
	return problem
}

type reader struct {
	files   fs.FS
	name    string
	hash    hash.Hash
	budget  budget
	decoder Decoder

	loaded, dependencies []string
	warnings, lost       []string

	doc  *document
	blob []byte
	// order gives each of the file's nodes its index in the model.
	order []int

	listings  memo[string, map[string][]string]
	buffers   memo[int, []byte]
	images    memo[int, *mesh.Image]
	materials memo[materialKey, *mesh.Material]
	meshes    memo[meshKey, []piece]
	skins     memo[int, *mesh.Skin]
}

func (r *reader) model() (*mesh.Model, error) {
	data, err := r.readFile(r.name, func(string, []byte) error { return nil })
	if err != nil {
		return nil, err
	}
	text, blob, err := unpack(data)
	if err != nil {
		return nil, err
	}
	r.blob = blob
	if r.doc, err = parse(text); err != nil {
		return nil, err
	}
	if err := r.checkExtensions(); err != nil {
		return nil, err
	}
	if err := r.decompress(); err != nil {
		return nil, err
	}
	model := &mesh.Model{}
	if model.Nodes, err = r.nodes(); err != nil {
		return nil, err
	}
	drawn, err := r.drawn(model.Nodes)
	if err != nil {
		return nil, err
	}
	if err := r.addParts(model, drawn); err != nil {
		return nil, err
	}
	if err := r.addFixtures(model, drawn); err != nil {
		return nil, err
	}
	taken := names{}
	for _, variant := range r.doc.Extensions.Variants.List {
		model.Variants = append(model.Variants, taken.unique(cmp.Or(variant.Name, "Variant")))
	}
	model.Clips, err = r.clips(model.Nodes)
	return model, err
}

var supported = []string{
	extensionTransform, extensionUnlit, extensionEmissive, "KHR_mesh_quantization", "EXT_texture_webp",
	extensionTransmission, extensionVolume, extensionIOR, extensionSpecular, extensionClearcoat, extensionSheen,
	extensionLights, extensionKTX2, extensionDraco, extensionMeshopt, "KHR_materials_variants", "EXT_mesh_gpu_instancing",
}

func (r *reader) checkExtensions() error {
	for _, name := range r.doc.ExtensionsRequired {
		if !slices.Contains(supported, name) || r.decoder == nil && (name == extensionDraco || name == extensionMeshopt) {
			return diag.Problem{
				Path:       "extensionsRequired",
				Message:    "the model needs " + name + ", which Atelier does not read",
				Suggestion: remedyFor(name),
			}
		}
	}
	for _, name := range r.doc.ExtensionsUsed {
		if !slices.Contains(supported, name) {
			r.warn("the optional extension %s is ignored", name)
		}
	}
	return nil
}

func remedyFor(extension string) string {
	switch extension {
	case "KHR_meshopt_compression":
		return "export it again with " + extensionMeshopt + ", which is gltfpack's -cc, or with no compression"
	case extensionDraco, extensionMeshopt:
		return "export it again with mesh compression turned off; in Blender, untick Data → Compression"
	}
	return "export it again without that extension"
}

const maxWarnings = 50

func (r *reader) warn(format string, args ...any) {
	r.warnings = addWarning(r.warnings, fmt.Sprintf(format, args...))
}

func addWarning(warnings []string, text string) []string {
	if len(warnings) >= maxWarnings || slices.Contains(warnings, text) {
		return warnings
	}
	return append(warnings, text)
}

func fault(path, format string, args ...any) error {
	return diag.Problem{Path: path, Message: fmt.Sprintf(format, args...)}
}

// entry looks an index up in one of the file's lists, and returns its source path too.
func entry[T any](list []T, listName string, index int) (*T, string, error) {
	path := listName + "." + strconv.Itoa(index)
	if index >= len(list) {
		return nil, path, fault(path, "is referred to, but the list has %d entries", len(list))
	}
	return &list[index], path, nil
}

// names hands out names that differ from each other.
type names map[string]int

func (taken names) unique(wanted string) string {
	name := wanted
	for taken[name] > 0 {
		taken[wanted]++
		name = fmt.Sprintf("%s %d", wanted, taken[wanted])
	}
	taken[name] = 1
	return name
}
