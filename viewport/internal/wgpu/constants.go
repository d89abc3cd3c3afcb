package wgpu

// Format is a texture format.
type Format uint32

// The formats in use. The zero Format means no texture.
const (
	R32Float     Format = 0xC
	R32Uint      Format = 0xD
	RG16Uint     Format = 0xF
	RGBA8        Format = 0x12
	RGBA8SRGB    Format = 0x13
	RGBA16Uint   Format = 0x20
	RGBA16Float  Format = 0x22
	RGBA32Float  Format = 0x23
	RGBA32Uint   Format = 0x24
	Depth32Float Format = 0x2A
	// The block formats need Device.HasBlocks.
	BC5     Format = 0x34
	BC7     Format = 0x38
	BC7SRGB Format = 0x39
)

// BufferUsage is a set of things that a buffer may be used for.
type BufferUsage uint64

// The buffer usages.
const (
	mapRead      BufferUsage = 0x1
	CopySource   BufferUsage = 0x4
	copyTarget   BufferUsage = 0x8
	Indices      BufferUsage = 0x10
	Vertices     BufferUsage = 0x20
	Uniform      BufferUsage = 0x40
	Storage      BufferUsage = 0x80
	Indirect     BufferUsage = 0x100
	QueryResults BufferUsage = 0x200
)

// TextureUsage is a set of things that a texture may be used for.
type TextureUsage uint64

// The texture usages.
const (
	Uploaded TextureUsage = 0x2
	Sampled  TextureUsage = 0x4
	Stored   TextureUsage = 0x8
	Attached TextureUsage = 0x10
)

// Stage is a set of shader stages.
type Stage uint64

// The stages.
const (
	VertexStage   Stage = 0x1
	FragmentStage Stage = 0x2
	ComputeStage  Stage = 0x4
)

// AddressMode says what a sampler finds past a texture's edge.
type AddressMode uint32

// The address modes.
const (
	ClampToEdge  AddressMode = 1
	Repeat       AddressMode = 2
	MirrorRepeat AddressMode = 3
)

// Compare is a depth test.
type Compare uint32

// The depth tests. The zero Compare means none.
const (
	Less         Compare = 2
	GreaterEqual Compare = 7
	Always       Compare = 8
)

// VertexFormat is the type of a vertex attribute.
type VertexFormat uint32

// The vertex formats.
const (
	Uint16x4  VertexFormat = 0xF
	Float32x2 VertexFormat = 0x1D
	Float32x3 VertexFormat = 0x1E
	Float32x4 VertexFormat = 0x1F
	Uint32    VertexFormat = 0x20
)

const (
	statusSuccess         = 1
	callbackSpontaneous   = 3
	sTypeWGSL             = 2
	sTypeInstanceExtras   = 0x30006
	backendsVulkan        = 1
	backendsMetal         = 4
	flagDiscardLabels     = 4
	highPerformance       = 2
	backendMetal          = 5
	adapterIntegrated     = 2
	adapterCPU            = 3
	featureTimestamps     = 3
	featureBlocks         = 4
	featureFirstInstance  = 9
	featurePrimitiveIndex = 0x3001F
	featureEarlyDepth     = 0x30020
	featureSubgroup       = 0x30021
	mapModeRead           = 1
	texture2D             = 2
	texture3D             = 3
	view2D                = 2
	view2DArray           = 3
	view3D                = 6
	aspectAll             = 1
	filterNearest         = 1
	filterLinear          = 2
	queryTimestamp        = 2
	bindUniform           = 2
	bindStorage           = 3
	bindReadOnlyStorage   = 4
	bindFiltering         = 2
	bindComparison        = 4
	sampleFloat           = 2
	sampleUnfilterable    = 3
	sampleDepth           = 4
	sampleUint            = 6
	accessWriteOnly       = 2
	stepVertex            = 2
	stepInstance          = 3
	triangleList          = 4
	counterClockwise      = 1
	cullNone              = 1
	cullBack              = 3
	stencilKeep           = 1
	blendAdd              = 1
	blendZero             = 1
	blendOne              = 2
	blendOneMinusAlpha    = 6
	writeAllChannels      = 0xF
	opLoad                = 1
	opClear               = 2
	opStore               = 1
	indexUint32           = 2
)
