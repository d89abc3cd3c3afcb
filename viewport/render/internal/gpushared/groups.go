package gpushared

import (
	"slices"

	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// Group is the shape of one bind group. Groups are package variables, told apart by their addresses.
type Group struct {
	Stages wgpu.Stage
	Slots  []wgpu.Slot
	// Blank lists placeholder resources. A group that a render pipeline uses needs them for its warm-up draw.
	Blank func(*Device) []wgpu.Resource
	// Multisampled, if set, takes the group's place in a program with that feature.
	Multisampled *Group
}

// For returns the group that suits the targets of a frame.
func (g *Group) For(frame shader.Features) *Group {
	if g.Multisampled != nil && frame.Has(shader.Multisampled) {
		return g.Multisampled
	}
	return g
}

// WithTargets gives the group a multisampled form, in which some slots take targets with several samples.
func (g *Group) WithTargets(slots ...int) *Group {
	g.Multisampled = &Group{Stages: g.Stages, Slots: slices.Clone(g.Slots)}
	for _, slot := range slots {
		g.Multisampled.Slots[slot] = g.Slots[slot].Multisampled()
	}
	return g
}

// The groups that several passes use.
var (
	FrameGroup = &Group{
		Stages: wgpu.VertexStage | wgpu.FragmentStage | wgpu.ComputeStage,
		Slots:  []wgpu.Slot{wgpu.UniformSlot, wgpu.SlidingUniformSlot, wgpu.FloatTexelsSlot, wgpu.ImageSlot, wgpu.SamplerSlot},
		Blank: func(d *Device) []wgpu.Resource {
			return []wgpu.Resource{d.zeros, d.zeros.Window(ViewStride), d.noTable.View, d.Noise.View, d.Repeating}
		},
	}
	LightGroup = &Group{
		Stages: wgpu.FragmentStage | wgpu.ComputeStage,
		Slots: []wgpu.Slot{
			wgpu.ShadowArraySlot, wgpu.ShadowArraySlot, wgpu.ShadowSamplerSlot, wgpu.UintTexelsSlot, wgpu.UintTexelsSlot, wgpu.VolumeSlot, wgpu.SamplerSlot,
			wgpu.ImageArraySlot, wgpu.ImageSlot,
		},
		Blank: func(d *Device) []wgpu.Resource {
			return []wgpu.Resource{
				d.NoShadows.View, d.NoShadows.View, d.Comparing, d.NoClusters.View, d.NoProbeCells.View, d.NoProbeBricks.View, d.Clamping,
				d.NoMirrors.View, d.NoSky.View,
			}
		},
	}
	// MaterialGroup ends with the mesh's morph targets.
	MaterialGroup = &Group{
		Stages: wgpu.VertexStage | wgpu.FragmentStage | wgpu.ComputeStage,
		Slots: slices.Concat(
			[]wgpu.Slot{wgpu.UniformSlot}, slices.Repeat([]wgpu.Slot{wgpu.ImageSlot, wgpu.SamplerSlot}, MaterialMaps), []wgpu.Slot{wgpu.ImageArraySlot, wgpu.ReadStorageSlot},
		),
		Blank: func(d *Device) []wgpu.Resource {
			return slices.Concat(
				[]wgpu.Resource{d.zeros}, slices.Repeat([]wgpu.Resource{d.White.View, d.Anisotropic}, MaterialMaps), []wgpu.Resource{d.WhiteLayers.View, d.NoBuffer},
			)
		},
	}
	RecipeGroup = &Group{
		Stages: wgpu.ComputeStage | wgpu.VertexStage | wgpu.FragmentStage,
		Slots:  []wgpu.Slot{wgpu.ImageArraySlot, wgpu.SamplerSlot},
		Blank:  func(d *Device) []wgpu.Resource { return []wgpu.Resource{d.WhiteLayers.View, d.Anisotropic} },
	}
	// DepthGroup takes the frame's depth buffer. In a program with the Multisampled feature it is the multisampled one.
	DepthGroup = &Group{
		Stages:       wgpu.FragmentStage | wgpu.ComputeStage,
		Slots:        []wgpu.Slot{wgpu.DepthSlot(1)},
		Blank:        func(d *Device) []wgpu.Resource { return []wgpu.Resource{d.noDepth.View} },
		Multisampled: multisampledDepthGroup,
	}
	multisampledDepthGroup = &Group{
		Stages: wgpu.FragmentStage | wgpu.ComputeStage,
		Slots:  []wgpu.Slot{wgpu.DepthSlot(Samples)},
		Blank:  func(d *Device) []wgpu.Resource { return []wgpu.Resource{d.noMultisampledDepth.View} },
	}
	// ListGroup is append.wgsl's. A Listed program has it.
	ListGroup = &Group{
		Stages: wgpu.FragmentStage, Slots: listSlots(1), Blank: func(d *Device) []wgpu.Resource { return d.blankLists(d.noDepth) },
		Multisampled: &Group{
			Stages: wgpu.FragmentStage, Slots: listSlots(Samples), Blank: func(d *Device) []wgpu.Resource { return d.blankLists(d.noMultisampledDepth) },
		},
	}
	// CacheGroup is the two targets of recipe_cache.wgsl. A Cached program has it.
	CacheGroup = cacheGroup(wgpu.UintTexelsSlot, 0, cacheGroup(wgpu.UintTexelsSlot.Multisampled(), 1, nil))
	// EmptyGroup fills a gap in a program's groups.
	EmptyGroup = &Group{Blank: func(*Device) []wgpu.Resource { return nil }}
	// QuadGroup is quad.wgsl's, and MeshGroup has the indices and then the vertex buffers. A Deferred program has them both.
	QuadGroup = (&Group{
		Stages: wgpu.ComputeStage,
		Slots:  []wgpu.Slot{wgpu.UintTexelsSlot, wgpu.DepthSlot(1), wgpu.SlidingUniformSlot, wgpu.ReadStorageSlot, wgpu.ReadStorageSlot, wgpu.WriteStorageSlot},
	}).WithTargets(0, 1)
	MeshGroup = &Group{Stages: wgpu.ComputeStage, Slots: slices.Repeat([]wgpu.Slot{wgpu.ReadStorageSlot}, 1+MaxVertexBuffers)}
)

// The numbers of the groups that follow a program's own.
const (
	ListGroupIndex, CacheGroupIndex = 4, 4
	QuadGroupIndex                  = 5
	MeshGroupIndex                  = 6
)

func cacheGroup(slot wgpu.Slot, blank int, multisampled *Group) *Group {
	return &Group{
		Stages: wgpu.FragmentStage, Slots: []wgpu.Slot{slot, slot}, Multisampled: multisampled,
		Blank: func(d *Device) []wgpu.Resource { return []wgpu.Resource{d.noCache[blank].View, d.noCache[blank].View} },
	}
}

func listSlots(samples int) []wgpu.Slot {
	return []wgpu.Slot{wgpu.UniformSlot, wgpu.DepthSlot(samples), wgpu.WriteStorageSlot, wgpu.WriteStorageSlot, wgpu.WriteStorageSlot}
}

func (d *Device) blankLists(depth wgpu.Texture) []wgpu.Resource {
	return []wgpu.Resource{d.zeros, depth.View, d.scratch, d.scratch, d.scratch}
}

type groupResources struct {
	layout wgpu.Layout
	blank  wgpu.BindGroup
}

// resourcesOf creates a group's layout and blank on first use.
func (d *Device) resourcesOf(group *Group) groupResources {
	d.mu.Lock()
	defer d.mu.Unlock()
	resources, created := d.groups[group]
	if !created {
		resources.layout = own(d, d.NewLayout(group.Stages, group.Slots...))
		if group.Blank != nil {
			resources.blank = own(d, d.NewBindGroup(resources.layout, group.Blank(d)...))
		}
		d.groups[group] = resources
	}
	return resources
}

// Bind returns a new bind group, which the caller releases.
func (d *Device) Bind(group *Group, resources ...wgpu.Resource) wgpu.BindGroup {
	return d.NewBindGroup(d.resourcesOf(group).layout, resources...)
}

// Blank returns the bind group of a group's placeholder resources.
func (d *Device) Blank(group *Group) wgpu.BindGroup { return d.resourcesOf(group).blank }
