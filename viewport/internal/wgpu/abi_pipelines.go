package wgpu

type bufferBindingLayout struct {
	nextInChain      uintptr
	kind             uint32
	hasDynamicOffset uint32
	minBindingSize   uint64
}

type samplerBindingLayout struct {
	nextInChain uintptr
	kind        uint32
}

type textureBindingLayout struct {
	nextInChain   uintptr
	sampleType    uint32
	viewDimension uint32
	multisampled  uint32
}

type storageTextureBindingLayout struct {
	nextInChain   uintptr
	access        uint32
	format        Format
	viewDimension uint32
}

type bindGroupLayoutEntry struct {
	nextInChain    uintptr
	binding        uint32
	visibility     Stage
	buffer         bufferBindingLayout
	sampler        samplerBindingLayout
	texture        textureBindingLayout
	storageTexture storageTextureBindingLayout
}

type bindGroupLayoutDescriptor struct {
	nextInChain uintptr
	label       stringView
	entryCount  uintptr
	entries     *bindGroupLayoutEntry
}

type bindGroupEntry struct {
	nextInChain uintptr
	binding     uint32
	buffer      uintptr
	offset      uint64
	size        uint64
	sampler     uintptr
	textureView uintptr
}

type bindGroupDescriptor struct {
	nextInChain uintptr
	label       stringView
	layout      Layout
	entryCount  uintptr
	entries     *bindGroupEntry
}

type pipelineLayoutDescriptor struct {
	nextInChain          uintptr
	label                stringView
	bindGroupLayoutCount uintptr
	bindGroupLayouts     *Layout
}

type shaderSourceWGSL struct {
	chain chainedStruct
	code  stringView
}

type shaderModuleDescriptor struct {
	nextInChain *shaderSourceWGSL
	label       stringView
}

type programmableStageDescriptor struct {
	nextInChain   uintptr
	module        uintptr
	entryPoint    stringView
	constantCount uintptr
	constants     uintptr
}

type computePipelineDescriptor struct {
	nextInChain uintptr
	label       stringView
	layout      uintptr
	compute     programmableStageDescriptor
}

type vertexAttribute struct {
	format         VertexFormat
	offset         uint64
	shaderLocation uint32
}

type vertexBufferLayout struct {
	stepMode       uint32
	arrayStride    uint64
	attributeCount uintptr
	attributes     *vertexAttribute
}

type vertexState struct {
	nextInChain   uintptr
	module        uintptr
	entryPoint    stringView
	constantCount uintptr
	constants     uintptr
	bufferCount   uintptr
	buffers       *vertexBufferLayout
}

type primitiveState struct {
	nextInChain      uintptr
	topology         uint32
	stripIndexFormat uint32
	frontFace        uint32
	cullMode         uint32
	unclippedDepth   uint32
}

type stencilFaceState struct {
	compare     Compare
	failOp      uint32
	depthFailOp uint32
	passOp      uint32
}

type depthStencilState struct {
	nextInChain         uintptr
	format              Format
	depthWriteEnabled   uint32
	depthCompare        Compare
	stencilFront        stencilFaceState
	stencilBack         stencilFaceState
	stencilReadMask     uint32
	stencilWriteMask    uint32
	depthBias           int32
	depthBiasSlopeScale float32
	depthBiasClamp      float32
}

type multisampleState struct {
	nextInChain            uintptr
	count                  uint32
	mask                   uint32
	alphaToCoverageEnabled uint32
}

type blendComponent struct {
	operation uint32
	srcFactor uint32
	dstFactor uint32
}

type blendState struct {
	color blendComponent
	alpha blendComponent
}

type colorTargetState struct {
	nextInChain uintptr
	format      Format
	blend       *blendState
	writeMask   uint64
}

type fragmentState struct {
	nextInChain   uintptr
	module        uintptr
	entryPoint    stringView
	constantCount uintptr
	constants     uintptr
	targetCount   uintptr
	targets       *colorTargetState
}

type renderPipelineDescriptor struct {
	nextInChain  uintptr
	label        stringView
	layout       uintptr
	vertex       vertexState
	primitive    primitiveState
	depthStencil *depthStencilState
	multisample  multisampleState
	fragment     *fragmentState
}

type timestampWrites struct {
	querySet                  Timestamps
	beginningOfPassWriteIndex uint32
	endOfPassWriteIndex       uint32
}

type computePassDescriptor struct {
	nextInChain     uintptr
	label           stringView
	timestampWrites *timestampWrites
}

type renderPassColorAttachment struct {
	nextInChain   uintptr
	view          View
	depthSlice    uint32
	resolveTarget View
	loadOp        uint32
	storeOp       uint32
	clearValue    [4]float64
}

type renderPassDepthStencilAttachment struct {
	view              View
	depthLoadOp       uint32
	depthStoreOp      uint32
	depthClearValue   float32
	depthReadOnly     uint32
	stencilLoadOp     uint32
	stencilStoreOp    uint32
	stencilClearValue uint32
	stencilReadOnly   uint32
}

type renderPassDescriptor struct {
	nextInChain            uintptr
	label                  stringView
	colorAttachmentCount   uintptr
	colorAttachments       *renderPassColorAttachment
	depthStencilAttachment *renderPassDepthStencilAttachment
	occlusionQuerySet      uintptr
	timestampWrites        *timestampWrites
}
