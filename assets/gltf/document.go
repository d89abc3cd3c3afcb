package gltf

// The types below mirror the parts of glTF 2.0's JSON that Atelier reads or writes.

type document struct {
	Asset              asset          `json:"asset"`
	ExtensionsUsed     []string       `json:"extensionsUsed,omitempty"`
	ExtensionsRequired []string       `json:"extensionsRequired,omitempty"`
	Scene              int            `json:"scene"`
	Scenes             []scene        `json:"scenes,omitempty"`
	Nodes              []node         `json:"nodes,omitempty"`
	Meshes             []geometry     `json:"meshes,omitempty"`
	Materials          []material     `json:"materials,omitempty"`
	Textures           []texture      `json:"textures,omitempty"`
	Samplers           []sampler      `json:"samplers,omitempty"`
	Images             []imageSource  `json:"images,omitempty"`
	Skins              []skin         `json:"skins,omitempty"`
	Animations         []animation    `json:"animations,omitempty"`
	Cameras            []camera       `json:"cameras,omitempty"`
	Accessors          []accessor     `json:"accessors,omitempty"`
	BufferViews        []bufferView   `json:"bufferViews,omitempty"`
	Buffers            []buffer       `json:"buffers,omitempty"`
	Extensions         rootExtensions `json:"extensions,omitzero"`
}

type asset struct {
	Version   string `json:"version"`
	Generator string `json:"generator,omitempty"`
	Extras    any    `json:"extras,omitzero"`
}

type rootExtensions struct {
	Punctual struct {
		Lights []light `json:"lights"`
	} `json:"KHR_lights_punctual,omitzero"`
	Variants struct {
		List []struct {
			Name string `json:"name"`
		} `json:"variants"`
	} `json:"KHR_materials_variants,omitzero"`
}

type light struct {
	Name      string      `json:"name,omitempty"`
	Type      string      `json:"type"`
	Color     *[3]float64 `json:"color"`
	Intensity *float64    `json:"intensity"`
	Range     float64     `json:"range,omitzero"`
	Spot      struct {
		Inner float64  `json:"innerConeAngle"`
		Outer *float64 `json:"outerConeAngle"`
	} `json:"spot,omitzero"`
}

type camera struct {
	Name        string `json:"name,omitempty"`
	Type        string `json:"type"`
	Perspective struct {
		FOV  float64 `json:"yfov"`
		Near float64 `json:"znear"`
	} `json:"perspective,omitzero"`
	Orthographic struct {
		HalfWidth  float64 `json:"xmag"`
		HalfHeight float64 `json:"ymag"`
		Near       float64 `json:"znear"`
		Far        float64 `json:"zfar"`
	} `json:"orthographic,omitzero"`
}

type scene struct {
	Nodes []int `json:"nodes,omitempty"`
}

type node struct {
	Name        string       `json:"name,omitempty"`
	Children    []int        `json:"children,omitempty"`
	Mesh        *int         `json:"mesh,omitzero"`
	Skin        *int         `json:"skin,omitzero"`
	Camera      *int         `json:"camera,omitzero"`
	Weights     []float32    `json:"weights,omitempty"`
	Matrix      *[16]float64 `json:"matrix,omitzero"`
	Translation [3]float64   `json:"translation,omitzero"`
	Rotation    *[4]float64  `json:"rotation,omitzero"`
	Scale       *[3]float64  `json:"scale,omitzero"`
	Extensions  struct {
		Punctual struct {
			Light *int `json:"light"`
		} `json:"KHR_lights_punctual,omitzero"`
		Instancing struct {
			Attributes struct {
				Translation *int `json:"TRANSLATION"`
				Rotation    *int `json:"ROTATION"`
				Scale       *int `json:"SCALE"`
			} `json:"attributes"`
		} `json:"EXT_mesh_gpu_instancing,omitzero"`
	} `json:"extensions,omitzero"`
}

type geometry struct {
	Name       string      `json:"name,omitempty"`
	Primitives []primitive `json:"primitives"`
	Weights    []float32   `json:"weights,omitempty"`
	// Extras may be anything. Exporters list the names of the morph targets in it.
	Extras any `json:"extras,omitzero"`
}

type primitive struct {
	Attributes attributes   `json:"attributes"`
	Indices    *int         `json:"indices,omitzero"`
	Material   *int         `json:"material,omitzero"`
	Mode       *int         `json:"mode,omitzero"`
	Targets    []attributes `json:"targets,omitempty"`
	Extensions struct {
		Draco    *dracoPrimitive `json:"KHR_draco_mesh_compression,omitzero"`
		Variants struct {
			Mappings []struct {
				Material int   `json:"material"`
				Variants []int `json:"variants"`
			} `json:"mappings"`
		} `json:"KHR_materials_variants,omitzero"`
	} `json:"extensions,omitzero"`
}

type attributes struct {
	Position     *int `json:"POSITION,omitzero"`
	Normal       *int `json:"NORMAL,omitzero"`
	Tangent      *int `json:"TANGENT,omitzero"`
	FirstUV      *int `json:"TEXCOORD_0,omitzero"`
	SecondUV     *int `json:"TEXCOORD_1,omitzero"`
	Color        *int `json:"COLOR_0,omitzero"`
	Joints       *int `json:"JOINTS_0,omitzero"`
	Weights      *int `json:"WEIGHTS_0,omitzero"`
	MoreJoints   *int `json:"JOINTS_1,omitzero"`
	MoreWeights  *int `json:"WEIGHTS_1,omitzero"`
	ExcessJoints *int `json:"JOINTS_2,omitzero"`
}

type material struct {
	Name string `json:"name,omitempty"`
	PBR  struct {
		Color         *[4]float32 `json:"baseColorFactor,omitzero"`
		ColorMap      *textureUse `json:"baseColorTexture,omitzero"`
		Metalness     *float32    `json:"metallicFactor,omitzero"`
		Roughness     *float32    `json:"roughnessFactor,omitzero"`
		MetalRoughMap *textureUse `json:"metallicRoughnessTexture,omitzero"`
	} `json:"pbrMetallicRoughness"`
	NormalMap    *textureUse        `json:"normalTexture,omitzero"`
	OcclusionMap *textureUse        `json:"occlusionTexture,omitzero"`
	EmissionMap  *textureUse        `json:"emissiveTexture,omitzero"`
	Emission     [3]float32         `json:"emissiveFactor,omitzero"`
	AlphaMode    string             `json:"alphaMode,omitempty"`
	AlphaCutoff  *float32           `json:"alphaCutoff,omitzero"`
	DoubleSided  bool               `json:"doubleSided,omitzero"`
	Extensions   materialExtensions `json:"extensions,omitzero"`
}

type textureUse struct {
	Index      int      `json:"index"`
	UVSet      int      `json:"texCoord,omitzero"`
	Scale      *float32 `json:"scale,omitzero"`
	Strength   *float32 `json:"strength,omitzero"`
	Extensions struct {
		Transform *textureTransform `json:"KHR_texture_transform"`
	} `json:"extensions,omitzero"`
}

type textureTransform struct {
	Offset   [2]float32  `json:"offset"`
	Rotation float64     `json:"rotation"`
	Scale    *[2]float32 `json:"scale,omitzero"`
	UVSet    *int        `json:"texCoord,omitzero"`
}

type texture struct {
	Sampler    *int `json:"sampler,omitzero"`
	Source     *int `json:"source,omitzero"`
	Extensions struct {
		WebP struct {
			Source *int `json:"source"`
		} `json:"EXT_texture_webp"`
		KTX2 *struct{} `json:"KHR_texture_basisu"`
	} `json:"extensions,omitzero"`
}

type sampler struct {
	MagFilter int `json:"magFilter,omitzero"`
	MinFilter int `json:"minFilter,omitzero"`
	WrapS     int `json:"wrapS,omitzero"`
	WrapT     int `json:"wrapT,omitzero"`
}

type imageSource struct {
	URI        string `json:"uri,omitempty"`
	MimeType   string `json:"mimeType,omitempty"`
	BufferView *int   `json:"bufferView,omitzero"`
}

type skin struct {
	Name         string `json:"name,omitempty"`
	Joints       []int  `json:"joints"`
	InverseBinds *int   `json:"inverseBindMatrices"`
}

type animation struct {
	Name     string             `json:"name"`
	Channels []channel          `json:"channels"`
	Samplers []animationSampler `json:"samplers"`
}

type channel struct {
	Sampler int `json:"sampler"`
	Target  struct {
		Node *int   `json:"node"`
		Path string `json:"path"`
	} `json:"target"`
}

type animationSampler struct {
	Input         int    `json:"input"`
	Output        int    `json:"output"`
	Interpolation string `json:"interpolation,omitempty"`
}

type accessor struct {
	BufferView    *int      `json:"bufferView,omitzero"`
	ByteOffset    int       `json:"byteOffset,omitzero"`
	ComponentType int       `json:"componentType"`
	Normalized    bool      `json:"normalized,omitzero"`
	Count         int       `json:"count"`
	Type          string    `json:"type"`
	Min           []float64 `json:"min,omitempty"`
	Max           []float64 `json:"max,omitempty"`
	Sparse        *sparse   `json:"sparse,omitzero"`
}

type sparse struct {
	Count   int      `json:"count"`
	Indices accessor `json:"indices"`
	Values  accessor `json:"values"`
}

type bufferView struct {
	Buffer     int `json:"buffer"`
	ByteOffset int `json:"byteOffset,omitzero"`
	ByteLength int `json:"byteLength"`
	ByteStride int `json:"byteStride,omitzero"`
	Target     int `json:"target,omitzero"`
	Extensions struct {
		Meshopt *meshoptView `json:"EXT_meshopt_compression"`
	} `json:"extensions,omitzero"`
}

type buffer struct {
	URI        string `json:"uri,omitempty"`
	ByteLength int    `json:"byteLength"`
}

// OpenGL's numbers, which glTF borrows.
const (
	modePoints    = 0
	modeLines     = 1
	modeLineLoop  = 2
	modeLineStrip = 3
	modeTriangles = 4
	modeStrip     = 5
	modeFan       = 6

	typeInt8    = 5120
	typeUint8   = 5121
	typeInt16   = 5122
	typeUint16  = 5123
	typeUint32  = 5125
	typeFloat32 = 5126

	filterNearest           = 9728
	filterLinear            = 9729
	filterNearestMipNearest = 9984
	filterLinearMipNearest  = 9985
	filterNearestMipLinear  = 9986
	filterLinearMipLinear   = 9987

	wrapClamp  = 33071
	wrapMirror = 33648

	targetVertices = 34962
	targetIndices  = 34963
)

const (
	extensionTransform = "KHR_texture_transform"
	extensionUnlit     = "KHR_materials_unlit"
	extensionEmissive  = "KHR_materials_emissive_strength"
	extensionLights    = "KHR_lights_punctual"
	extensionKTX2      = "KHR_texture_basisu"
)

// valueOr returns what an optional field holds, or its default.
func valueOr[T any](field *T, otherwise T) T {
	if field == nil {
		return otherwise
	}
	return *field
}
