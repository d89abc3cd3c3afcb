package wgpu

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

var mirroredStructs = []any{
	chainedStruct{}, stringView{}, instanceExtras{}, instanceCapabilities{},
	instanceDescriptor{}, requestAdapterOptions{}, adapterInfo{}, callbackInfo{},
	uncapturedErrorCallbackInfo{}, queueDescriptor{}, deviceDescriptor{}, limits{}, registryReport{},
	globalReport{}, bufferDescriptor{}, extent3D{}, origin3D{},
	textureDescriptor{}, textureViewDescriptor{}, texelCopyTextureInfo{}, texelCopyBufferLayout{},
	samplerDescriptor{}, querySetDescriptor{}, bufferBindingLayout{}, samplerBindingLayout{},
	textureBindingLayout{}, storageTextureBindingLayout{}, bindGroupLayoutEntry{}, bindGroupLayoutDescriptor{},
	bindGroupEntry{}, bindGroupDescriptor{}, pipelineLayoutDescriptor{}, shaderSourceWGSL{},
	shaderModuleDescriptor{}, programmableStageDescriptor{}, computePipelineDescriptor{}, vertexAttribute{},
	vertexBufferLayout{}, vertexState{}, primitiveState{}, stencilFaceState{},
	depthStencilState{}, multisampleState{}, blendComponent{}, blendState{},
	colorTargetState{}, fragmentState{}, renderPipelineDescriptor{}, timestampWrites{},
	computePassDescriptor{}, renderPassColorAttachment{}, renderPassDepthStencilAttachment{}, renderPassDescriptor{},
}

// sharedStructs lists the Go structs that stand for several C ones.
var sharedStructs = map[string][]string{
	"callbackInfo":    {"BufferMapCallbackInfo", "DeviceLostCallbackInfo", "RequestAdapterCallbackInfo", "RequestDeviceCallbackInfo"},
	"timestampWrites": {"ComputePassTimestampWrites", "RenderPassTimestampWrites"},
}

func TestLayoutsAndConstantsMatchTheHeaders(t *testing.T) {
	var source strings.Builder
	source.WriteString("#include <stddef.h>\n#include <stdio.h>\n#include <wgpu.h>\nint main(void) {\n")
	expect := func(expression string, value uint64) {
		fmt.Fprintf(&source, "if (%s != %d) puts(%q);\n", expression, value, expression)
	}
	for _, value := range mirroredStructs {
		mirror := reflect.TypeOf(value)
		names, shared := sharedStructs[mirror.Name()]
		if !shared {
			names = []string{strings.ToUpper(mirror.Name()[:1]) + mirror.Name()[1:]}
		}
		for _, name := range names {
			expect("sizeof(WGPU"+name+")", uint64(mirror.Size()))
			for field := range mirror.Fields() {
				member := strings.Replace(field.Name, "kind", "type", 1)
				expect(fmt.Sprintf("offsetof(WGPU%s, %s)", name, member), uint64(field.Offset))
				expect(fmt.Sprintf("sizeof(((WGPU%s *)0)->%s)", name, member), uint64(field.Type.Size()))
			}
		}
	}
	for name, value := range mirroredConstants {
		expect("WGPU"+name, value)
	}
	program := filepath.Join(t.TempDir(), "check")
	compiler := exec.CommandContext(t.Context(), "cc", "-I", headerFolder(t), "-o", program, "-x", "c", "-")
	compiler.Stdin = strings.NewReader(source.String() + "return 0; }\n")
	if output, err := compiler.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if output, err := exec.CommandContext(t.Context(), program).Output(); err != nil || len(output) > 0 {
		t.Errorf("these differ from the Go side (%v):\n%s", err, output)
	}
}

func headerFolder(t *testing.T) string {
	t.Helper()
	if folder := os.Getenv("ATELIER_WGPU_INCLUDE"); folder != "" {
		return folder
	}
	path, err := load()
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(filepath.Dir(path), "..", "include")
}

var mirroredConstants = map[string]uint64{
	"TextureFormat_R32Float":              uint64(R32Float),
	"TextureFormat_R32Uint":               uint64(R32Uint),
	"TextureFormat_RGBA8Unorm":            uint64(RGBA8),
	"TextureFormat_RGBA8UnormSrgb":        uint64(RGBA8SRGB),
	"TextureFormat_RG16Uint":              uint64(RG16Uint),
	"TextureFormat_RGBA16Uint":            uint64(RGBA16Uint),
	"TextureFormat_RGBA16Float":           uint64(RGBA16Float),
	"TextureFormat_RGBA32Float":           uint64(RGBA32Float),
	"TextureFormat_BC5RGUnorm":            uint64(BC5),
	"TextureFormat_BC7RGBAUnorm":          uint64(BC7),
	"TextureFormat_BC7RGBAUnormSrgb":      uint64(BC7SRGB),
	"FeatureName_TextureCompressionBC":    featureBlocks,
	"TextureFormat_Depth32Float":          uint64(Depth32Float),
	"BufferUsage_MapRead":                 uint64(mapRead),
	"BufferUsage_CopySrc":                 uint64(CopySource),
	"BufferUsage_CopyDst":                 uint64(copyTarget),
	"BufferUsage_Index":                   uint64(Indices),
	"BufferUsage_Vertex":                  uint64(Vertices),
	"BufferUsage_Uniform":                 uint64(Uniform),
	"BufferUsage_Storage":                 uint64(Storage),
	"BufferUsage_Indirect":                uint64(Indirect),
	"BufferUsage_QueryResolve":            uint64(QueryResults),
	"TextureUsage_CopyDst":                uint64(Uploaded),
	"TextureUsage_TextureBinding":         uint64(Sampled),
	"TextureUsage_StorageBinding":         uint64(Stored),
	"TextureUsage_RenderAttachment":       uint64(Attached),
	"ShaderStage_Vertex":                  uint64(VertexStage),
	"ShaderStage_Fragment":                uint64(FragmentStage),
	"ShaderStage_Compute":                 uint64(ComputeStage),
	"AddressMode_ClampToEdge":             uint64(ClampToEdge),
	"AddressMode_Repeat":                  uint64(Repeat),
	"AddressMode_MirrorRepeat":            uint64(MirrorRepeat),
	"CompareFunction_Less":                uint64(Less),
	"CompareFunction_GreaterEqual":        uint64(GreaterEqual),
	"CompareFunction_Always":              uint64(Always),
	"VertexFormat_Uint16x4":               uint64(Uint16x4),
	"VertexFormat_Float32x2":              uint64(Float32x2),
	"VertexFormat_Float32x3":              uint64(Float32x3),
	"VertexFormat_Float32x4":              uint64(Float32x4),
	"VertexFormat_Uint32":                 uint64(Uint32),
	"Status_Success":                      statusSuccess,
	"CallbackMode_AllowSpontaneous":       callbackSpontaneous,
	"SType_ShaderSourceWGSL":              sTypeWGSL,
	"SType_InstanceExtras":                sTypeInstanceExtras,
	"InstanceBackend_Vulkan":              backendsVulkan,
	"InstanceBackend_Metal":               backendsMetal,
	"InstanceFlag_DiscardHalLabels":       flagDiscardLabels,
	"PowerPreference_HighPerformance":     highPerformance,
	"BackendType_Metal":                   backendMetal,
	"AdapterType_IntegratedGPU":           adapterIntegrated,
	"AdapterType_CPU":                     adapterCPU,
	"FeatureName_TimestampQuery":          featureTimestamps,
	"FeatureName_IndirectFirstInstance":   featureFirstInstance,
	"NativeFeature_ShaderPrimitiveIndex":  featurePrimitiveIndex,
	"NativeFeature_ShaderEarlyDepthTest":  featureEarlyDepth,
	"NativeFeature_Subgroup":              featureSubgroup,
	"MapMode_Read":                        mapModeRead,
	"TextureDimension_2D":                 texture2D,
	"TextureDimension_3D":                 texture3D,
	"TextureViewDimension_3D":             view3D,
	"TextureFormat_RGBA32Uint":            uint64(RGBA32Uint),
	"TextureViewDimension_2D":             view2D,
	"TextureViewDimension_2DArray":        view2DArray,
	"TextureAspect_All":                   aspectAll,
	"FilterMode_Nearest":                  filterNearest,
	"FilterMode_Linear":                   filterLinear,
	"QueryType_Timestamp":                 queryTimestamp,
	"BufferBindingType_Uniform":           bindUniform,
	"BufferBindingType_Storage":           bindStorage,
	"BufferBindingType_ReadOnlyStorage":   bindReadOnlyStorage,
	"SamplerBindingType_Filtering":        bindFiltering,
	"SamplerBindingType_Comparison":       bindComparison,
	"TextureSampleType_Float":             sampleFloat,
	"TextureSampleType_UnfilterableFloat": sampleUnfilterable,
	"TextureSampleType_Depth":             sampleDepth,
	"TextureSampleType_Uint":              sampleUint,
	"StorageTextureAccess_WriteOnly":      accessWriteOnly,
	"VertexStepMode_Vertex":               stepVertex,
	"VertexStepMode_Instance":             stepInstance,
	"PrimitiveTopology_TriangleList":      triangleList,
	"FrontFace_CCW":                       counterClockwise,
	"CullMode_None":                       cullNone,
	"CullMode_Back":                       cullBack,
	"StencilOperation_Keep":               stencilKeep,
	"BlendOperation_Add":                  blendAdd,
	"BlendFactor_Zero":                    blendZero,
	"BlendFactor_One":                     blendOne,
	"BlendFactor_OneMinusSrcAlpha":        blendOneMinusAlpha,
	"ColorWriteMask_All":                  writeAllChannels,
	"LoadOp_Load":                         opLoad,
	"LoadOp_Clear":                        opClear,
	"StoreOp_Store":                       opStore,
	"IndexFormat_Uint32":                  indexUint32,
}
