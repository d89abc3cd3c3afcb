// Package shader holds the renderer's WGSL and assembles it for a set of features.
//
// Features are left out of the text rather than branched over, because software drivers run both
// sides of every branch. The files use four directives: "#include NAME", "#if A|B|!C", "#else" and "#end".
package shader

import (
	"embed"
	"slices"
	"strings"
)

//go:embed wgsl/*.wgsl
var files embed.FS

// Features is a set of optional parts of a shader. The low bits are named here and mean the same in every
// program. The high bits are options, which each program names for itself.
type Features uint64

// The features of a surface, then those of a frame.
const (
	Model Features = 1 << iota
	ColorMap
	AllMaps
	Tangents
	Skinned
	Masked
	Blended
	TwoSided
	Terrain
	Recipe
	Bump
	Offset
	Lambert
	Phong
	Toon
	Unlit
	Matcap
	MatcapMap
	Sway
	Transmissive
	Specular
	Clearcoat
	Sheen
	LayerMaps
	MoreWeights
	Morphed
	Stroke

	SunShadows
	SoftShadows
	Lamps
	Spots
	LampShadows
	BeamShadows
	Indirect
	Mirrors
	SkyImage
	Fog
	Channel

	Multisampled
	ShapeOnly
	// Normals adds a second target, of normals and roughness.
	Normals
	// Identified draws surface IDs in place of light, and Deferred shades those IDs in a compute shader.
	Identified
	Deferred
	// Listed adds each fragment to its pixel's list, in place of blending it.
	Listed
	// Cached reads what a recipe made in an earlier frame, in place of running it.
	Cached
	// OwnAnisotropy is added to a shader that must do the samplers' anisotropic filtering itself.
	OwnAnisotropy
)

// MaxOptions is how many options one program may have.
const MaxOptions = 16

// Options is the bits of every option.
const Options Features = (1<<MaxOptions - 1) << (64 - MaxOptions)

// Option returns the bit of the option that a program lists at an index.
func Option(index int) Features { return 1 << (64 - MaxOptions + index) }

// OfFrame is the features that follow the scene's lighting and the view. A pipeline built for other
// such features still draws an acceptable picture.
const OfFrame = SunShadows | SoftShadows | Lamps | Spots | LampShadows | BeamShadows | Indirect | Mirrors | SkyImage | Fog | Channel

// Deforms is the features that move a mesh's vertices, which every pass that draws it must keep.
const Deforms = Skinned | MoreWeights | Morphed | Stroke | Sway

// Layered is the features that need layers.wgsl.
const Layered = Transmissive | Specular | Clearcoat | Sheen

var names = map[string]Features{
	"SWAY": Sway, "MODEL": Model, "COLOR_MAP": ColorMap, "ALL_MAPS": AllMaps, "TANGENTS": Tangents, "SKINNED": Skinned, "MASKED": Masked,
	"BLENDED": Blended, "TWO_SIDED": TwoSided, "TERRAIN": Terrain, "RECIPE": Recipe, "BUMP": Bump, "OFFSET": Offset,
	"MORE_WEIGHTS": MoreWeights, "MORPHED": Morphed, "STROKE": Stroke,
	"TRANSMISSIVE": Transmissive, "SPECULAR": Specular, "CLEARCOAT": Clearcoat, "SHEEN": Sheen, "LAYERED": Layered, "LAYER_MAPS": LayerMaps,
	"LAMBERT": Lambert, "PHONG": Phong, "TOON": Toon, "UNLIT": Unlit, "MATCAP": Matcap, "MATCAP_MAP": MatcapMap,
	"SUN_SHADOWS": SunShadows, "SOFT_SHADOWS": SoftShadows, "LAMPS": Lamps, "SPOTS": Spots,
	"LAMP_SHADOWS": LampShadows, "BEAM_SHADOWS": BeamShadows, "SKY_IMAGE": SkyImage, "INDIRECT": Indirect, "MIRRORS": Mirrors, "FOG": Fog, "CHANNEL": Channel, "MULTISAMPLED": Multisampled, "SHAPE_ONLY": ShapeOnly,
	"NORMALS": Normals, "IDENTIFIED": Identified, "DEFERRED": Deferred, "LISTED": Listed, "CACHED": Cached, "OWN_ANISOTROPY": OwnAnisotropy,
}

// Has reports whether any of the given features is in the set.
func (f Features) Has(some Features) bool { return f&some != 0 }

// If returns the features when wanted, and none otherwise.
func (f Features) If(wanted bool) Features {
	if wanted {
		return f
	}
	return 0
}

// Source returns the named file as WGSL. Options names the option bits, in order.
func Source(name string, features Features, options []string) string {
	a := assembler{features: features, options: options, included: map[string]bool{}}
	a.include(name)
	return a.text.String()
}

type assembler struct {
	features Features
	options  []string
	included map[string]bool
	text     strings.Builder
}

func (a *assembler) include(name string) {
	if a.included[name] {
		return
	}
	a.included[name] = true
	content, err := files.ReadFile("wgsl/" + name + ".wgsl")
	if err != nil {
		panic(err)
	}
	var conditions []bool
	for line := range strings.Lines(string(content)) {
		directive, argument, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch last := len(conditions) - 1; {
		case directive == "#if":
			conditions = append(conditions, slices.ContainsFunc(strings.Split(argument, "|"), a.holds))
		case directive == "#else":
			conditions[last] = !conditions[last]
		case directive == "#end":
			conditions = conditions[:last]
		case slices.Contains(conditions, false):
		case directive == "#include":
			a.include(argument)
		default:
			a.text.WriteString(line)
		}
	}
}

func (a *assembler) holds(term string) bool {
	name, negated := strings.CutPrefix(term, "!")
	feature, known := names[name]
	if index := slices.Index(a.options, name); index >= 0 {
		feature, known = Option(index), true
	}
	if !known {
		panic("shader: unknown feature " + name)
	}
	return a.features.Has(feature) != negated
}
