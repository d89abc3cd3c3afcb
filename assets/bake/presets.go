package bake

import (
	"cmp"
	"slices"
)

// Preset names the engine that the maps are packed for.
type Preset string

// The presets. The empty one is GLTF.
const (
	GLTF   Preset = "gltf"
	Godot  Preset = "godot"
	Unity  Preset = "unity"
	Unreal Preset = "unreal"
)

// Convention says which way a normal map's green points.
type Convention string

// The conventions: up the image, and down it. The empty one is the preset's.
const (
	OpenGL  Convention = "opengl"
	DirectX Convention = "directx"
)

// channel is one value of a texel, as maps.json names it.
type channel string

const (
	red, green, blue, alpha       channel = "red", "green", "blue", "alpha"
	glowRed, glowGreen, glowBlue  channel = "emission red", "emission green", "emission blue"
	normalX, normalUp, normalDown channel = "normal x", "normal y up", "normal y down"
	normalZ, height, occlusion    channel = "normal z", "height", "occlusion"
	roughness, smoothness         channel = "roughness", "smoothness"
	metalness, full               channel = "metalness", "1"
)

// mapFile is one PNG: grey, RGB or RGBA by its number of channels.
type mapFile struct {
	name     string
	channels []channel
}

var (
	colorFile = mapFile{"color.png", []channel{red, green, blue, alpha}}
	// Red is white, so that an engine which reads occlusion from it darkens nothing.
	metalRoughFile = mapFile{"metallic-roughness.png", []channel{full, roughness, metalness}}
	emissionFile   = mapFile{"emission.png", []channel{glowRed, glowGreen, glowBlue}}
	normalFile     = mapFile{"normal.png", []channel{normalX, normalUp, normalZ}}
	heightFile     = mapFile{"height.png", []channel{height}}
	occlusionFile  = mapFile{"occlusion.png", []channel{occlusion}}
	ormFile        = mapFile{"orm.png", []channel{occlusion, roughness, metalness}}
	// Blue is HDRP's detail mask, which URP ignores.
	maskFile = mapFile{"mask.png", []channel{metalness, occlusion, full, smoothness}}
)

// packed lists each preset's maps of roughness, metalness and occlusion.
var packed = map[Preset][]mapFile{GLTF: {metalRoughFile, occlusionFile}, Godot: {ormFile}, Unity: {maskFile}, Unreal: {ormFile}}

const (
	modelName    = "material.glb"
	manifestName = "maps.json"
)

// Convention returns that of the preset's engine.
func (p Preset) Convention() Convention {
	if p == Unreal {
		return DirectX
	}
	return OpenGL
}

func (o *Options) preset() Preset { return cmp.Or(o.Preset, GLTF) }

func (o *Options) convention() Convention { return cmp.Or(o.Normals, o.Preset.Convention()) }

func (o *Options) mapFiles() []mapFile {
	normals := normalFile
	if o.convention() == DirectX {
		normals.channels = []channel{normalX, normalDown, normalZ}
	}
	return slices.Concat([]mapFile{colorFile, emissionFile, normals, heightFile}, packed[o.preset()])
}

// FileNames lists the files that a bake with these options makes.
func (o Options) FileNames() []string {
	names := []string{modelName, manifestName}
	for _, file := range o.mapFiles() {
		names = append(names, file.name)
	}
	return names
}

// FileNames lists the files that a bake with the default preset makes.
func FileNames() []string { return Options{}.FileNames() }
