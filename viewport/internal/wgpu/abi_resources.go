package wgpu

// These structs mirror webgpu.h and wgpu.h name for name, with "kind" standing for "type".

type chainedStruct struct {
	next  uintptr
	sType uint32
}

type stringView struct {
	data   *byte
	length uintptr
}

type instanceExtras struct {
	chain                   chainedStruct
	backends                uint64
	flags                   uint64
	dx12ShaderCompiler      uint32
	gles3MinorVersion       uint32
	glFenceBehaviour        uint32
	dxcPath                 stringView
	dxcMaxShaderModel       uint32
	dx12PresentationSystem  uint32
	budgetForDeviceCreation uintptr
	budgetForDeviceLoss     uintptr
}

type instanceCapabilities struct {
	nextInChain          uintptr
	timedWaitAnyEnable   uint32
	timedWaitAnyMaxCount uintptr
}

type instanceDescriptor struct {
	nextInChain *instanceExtras
	features    instanceCapabilities
}

type requestAdapterOptions struct {
	nextInChain          uintptr
	featureLevel         uint32
	powerPreference      uint32
	forceFallbackAdapter uint32
	backendType          uint32
	compatibleSurface    uintptr
}

type adapterInfo struct {
	nextInChain  uintptr
	vendor       libraryText
	architecture libraryText
	device       libraryText
	description  libraryText
	backendType  uint32
	adapterType  uint32
	vendorID     uint32
	deviceID     uint32
}

type callbackInfo struct {
	nextInChain uintptr
	mode        uint32
	callback    uintptr
	userdata1   uintptr
	userdata2   uintptr
}

type uncapturedErrorCallbackInfo struct {
	nextInChain uintptr
	callback    uintptr
	userdata1   uintptr
	userdata2   uintptr
}

type queueDescriptor struct {
	nextInChain uintptr
	label       stringView
}

type limits struct {
	nextInChain                               uintptr
	maxTextureDimension1D                     uint32
	maxTextureDimension2D                     uint32
	maxTextureDimension3D                     uint32
	maxTextureArrayLayers                     uint32
	maxBindGroups                             uint32
	maxBindGroupsPlusVertexBuffers            uint32
	maxBindingsPerBindGroup                   uint32
	maxDynamicUniformBuffersPerPipelineLayout uint32
	maxDynamicStorageBuffersPerPipelineLayout uint32
	maxSampledTexturesPerShaderStage          uint32
	maxSamplersPerShaderStage                 uint32
	maxStorageBuffersPerShaderStage           uint32
	maxStorageTexturesPerShaderStage          uint32
	maxUniformBuffersPerShaderStage           uint32
	maxUniformBufferBindingSize               uint64
	maxStorageBufferBindingSize               uint64
	minUniformBufferOffsetAlignment           uint32
	minStorageBufferOffsetAlignment           uint32
	maxVertexBuffers                          uint32
	maxBufferSize                             uint64
	maxVertexAttributes                       uint32
	maxVertexBufferArrayStride                uint32
	maxInterStageShaderVariables              uint32
	maxColorAttachments                       uint32
	maxColorAttachmentBytesPerSample          uint32
	maxComputeWorkgroupStorageSize            uint32
	maxComputeInvocationsPerWorkgroup         uint32
	maxComputeWorkgroupSizeX                  uint32
	maxComputeWorkgroupSizeY                  uint32
	maxComputeWorkgroupSizeZ                  uint32
	maxComputeWorkgroupsPerDimension          uint32
}

type deviceDescriptor struct {
	nextInChain                 uintptr
	label                       stringView
	requiredFeatureCount        uintptr
	requiredFeatures            *uint32
	requiredLimits              *limits
	defaultQueue                queueDescriptor
	deviceLostCallbackInfo      callbackInfo
	uncapturedErrorCallbackInfo uncapturedErrorCallbackInfo
}

type registryReport struct {
	numAllocated        uintptr
	numKeptFromUser     uintptr
	numReleasedFromUser uintptr
	elementSize         uintptr
}

type globalReport struct {
	surfaces registryReport
	hub      [17]registryReport
}

type bufferDescriptor struct {
	nextInChain      uintptr
	label            stringView
	usage            BufferUsage
	size             uint64
	mappedAtCreation uint32
}

type extent3D struct {
	width              uint32
	height             uint32
	depthOrArrayLayers uint32
}

type origin3D struct {
	x uint32
	y uint32
	z uint32
}

type textureDescriptor struct {
	nextInChain     uintptr
	label           stringView
	usage           TextureUsage
	dimension       uint32
	size            extent3D
	format          Format
	mipLevelCount   uint32
	sampleCount     uint32
	viewFormatCount uintptr
	viewFormats     uintptr
}

type textureViewDescriptor struct {
	nextInChain     uintptr
	label           stringView
	format          Format
	dimension       uint32
	baseMipLevel    uint32
	mipLevelCount   uint32
	baseArrayLayer  uint32
	arrayLayerCount uint32
	aspect          uint32
	usage           TextureUsage
}

type texelCopyTextureInfo struct {
	texture  uintptr
	mipLevel uint32
	origin   origin3D
	aspect   uint32
}

type texelCopyBufferLayout struct {
	offset       uint64
	bytesPerRow  uint32
	rowsPerImage uint32
}

type samplerDescriptor struct {
	nextInChain   uintptr
	label         stringView
	addressModeU  AddressMode
	addressModeV  AddressMode
	addressModeW  AddressMode
	magFilter     uint32
	minFilter     uint32
	mipmapFilter  uint32
	lodMinClamp   float32
	lodMaxClamp   float32
	compare       Compare
	maxAnisotropy uint16
}

type querySetDescriptor struct {
	nextInChain uintptr
	label       stringView
	kind        uint32
	count       uint32
}
