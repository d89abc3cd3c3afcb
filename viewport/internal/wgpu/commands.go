package wgpu

import (
	"cmp"
	"math"
	"unsafe"
)

var (
	createEncoder   = declare("DeviceCreateCommandEncoder")
	encoderFinish   = declare("CommandEncoderFinish")
	encoderRelease  = declare("CommandEncoderRelease")
	commandsRelease = declare("CommandBufferRelease")
	queueSubmit     = declare("QueueSubmitForIndex")
	copyBuffer      = declare("CommandEncoderCopyBufferToBuffer")
	clearBuffer     = declare("CommandEncoderClearBuffer")
	resolveQueries  = declare("CommandEncoderResolveQuerySet")

	beginCompute       = declare("CommandEncoderBeginComputePass")
	computeSetPipeline = declare("ComputePassEncoderSetPipeline")
	computeBind        = declare("ComputePassEncoderSetBindGroup")
	computeDispatch    = declare("ComputePassEncoderDispatchWorkgroups")
	computeIndirect    = declare("ComputePassEncoderDispatchWorkgroupsIndirect")
	computeEnd         = declare("ComputePassEncoderEnd")
	computeRelease     = declare("ComputePassEncoderRelease")

	beginRender        = declare("CommandEncoderBeginRenderPass")
	renderSetPipeline  = declare("RenderPassEncoderSetPipeline")
	renderBind         = declare("RenderPassEncoderSetBindGroup")
	renderSetVertices  = declare("RenderPassEncoderSetVertexBuffer")
	renderSetIndices   = declare("RenderPassEncoderSetIndexBuffer")
	renderSetScissor   = declare("RenderPassEncoderSetScissorRect")
	renderDraw         = declare("RenderPassEncoderDraw")
	renderDrawIndexed  = declare("RenderPassEncoderDrawIndexed")
	renderDrawIndirect = declare("RenderPassEncoderMultiDrawIndexedIndirect")
	renderEnd          = declare("RenderPassEncoderEnd")
	renderRelease      = declare("RenderPassEncoderRelease")
)

// Encoder records commands for one submission.
type Encoder uintptr

// Submission identifies submitted work.
type Submission uint64

// Submit runs the commands that record encodes. If they are invalid, or any call since the last
// submission was, nothing runs and the first such error is returned.
func (d *Device) Submit(record func(Encoder)) (Submission, error) {
	d.alive.RLock()
	defer d.alive.RUnlock()
	if d.Lost() {
		return 0, ErrLost
	}
	var commands uintptr
	err := d.Catch(func() {
		encoder := createEncoder.call(d.handle, 0)
		defer release(encoderRelease, encoder)
		record(Encoder(encoder))
		commands = encoderFinish.call(encoder, 0)
	})
	defer release(commandsRelease, commands)
	if d.Lost() {
		return 0, ErrLost
	}
	if err = cmp.Or(d.takeStray(), err); err != nil {
		return 0, err
	}
	return Submission(queueSubmit.call(d.queue, 1, uintptr(unsafe.Pointer(&commands)))), nil
}

// Wait returns when a submission has run, or the device is lost.
func (d *Device) Wait(submission Submission) {
	d.alive.RLock()
	defer d.alive.RUnlock()
	if !d.Lost() {
		devicePoll.call(d.handle, 1, uintptr(unsafe.Pointer(&submission)))
	}
}

// Copy copies the first size bytes of one buffer into another at an offset.
func (e Encoder) Copy(from Buffer, to Readback, offset, size int) {
	copyBuffer.call(uintptr(e), from.handle, 0, to.handle, uintptr(offset), uintptr(size))
}

// Clear sets a buffer's first size bytes to zero.
func (e Encoder) Clear(buffer Buffer, size int) {
	clearBuffer.call(uintptr(e), buffer.handle, 0, uintptr(size))
}

// Resolve stores the first count timestamps in a buffer, eight bytes each.
func (e Encoder) Resolve(set Timestamps, count int, to Buffer) {
	resolveQueries.call(uintptr(e), uintptr(set), 0, uintptr(count), to.handle, 0)
}

// Timer asks a pass to write its start into a slot of a set, and its end into the next. The zero Timer does not.
type Timer struct {
	Set  Timestamps
	Slot int
}

func (t Timer) writes() *timestampWrites {
	if t.Set == 0 {
		return nil
	}
	return &timestampWrites{t.Set, uint32(t.Slot), uint32(t.Slot + 1)}
}

// ComputePass records dispatches.
type ComputePass uintptr

// Compute begins a compute pass.
func (e Encoder) Compute(timer Timer) ComputePass {
	return ComputePass(beginCompute.call(uintptr(e), uintptr(unsafe.Pointer(&computePassDescriptor{timestampWrites: timer.writes()}))))
}

// Bind sets a bind group, with an offset for each of its sliding uniforms.
func (p ComputePass) Bind(index int, group BindGroup, offsets ...uint32) {
	computeBind.call(uintptr(p), uintptr(index), uintptr(group), uintptr(len(offsets)), uintptr(unsafe.Pointer(unsafe.SliceData(offsets))))
}

// Dispatch runs a pipeline over a grid of workgroups.
func (p ComputePass) Dispatch(pipeline Pipeline, x, y int) {
	computeSetPipeline.call(uintptr(p), pipeline.handle)
	computeDispatch.call(uintptr(p), uintptr(x), uintptr(y), 1)
}

// DispatchIndirect runs a pipeline over the grid that three numbers at an offset in a buffer give.
func (p ComputePass) DispatchIndirect(pipeline Pipeline, grid Buffer, offset int) {
	computeSetPipeline.call(uintptr(p), pipeline.handle)
	computeIndirect.call(uintptr(p), grid.handle, uintptr(offset))
}

// End closes the pass.
func (p ComputePass) End() {
	computeEnd.call(uintptr(p))
	release(computeRelease, p)
}

// Targets is what a render pass draws into. Color is cleared to Clear, and the others to zero.
type Targets struct {
	Color, Second, Depth View
	Clear                [4]float64
	// KeepColor, KeepSecond and KeepDepth draw over what a target holds instead of clearing it.
	KeepColor, KeepSecond, KeepDepth bool
	// ReadOnlyDepth lets the pass's shaders read the depth buffer that it tests against.
	ReadOnlyDepth bool
}

// RenderPass records draws.
type RenderPass uintptr

// Render begins a render pass.
func (e Encoder) Render(targets Targets, timer Timer) RenderPass {
	descriptor := &renderPassDescriptor{timestampWrites: timer.writes()}
	if targets.Color != 0 {
		colors := []renderPassColorAttachment{
			{view: targets.Color, depthSlice: math.MaxUint32, loadOp: loadOp(targets.KeepColor), storeOp: opStore, clearValue: targets.Clear},
		}
		if targets.Second != 0 {
			colors = append(colors, renderPassColorAttachment{view: targets.Second, depthSlice: math.MaxUint32, loadOp: loadOp(targets.KeepSecond), storeOp: opStore})
		}
		descriptor.colorAttachmentCount, descriptor.colorAttachments = uintptr(len(colors)), &colors[0]
	}
	switch {
	case targets.ReadOnlyDepth:
		descriptor.depthStencilAttachment = &renderPassDepthStencilAttachment{view: targets.Depth, depthReadOnly: 1, stencilReadOnly: 1}
	case targets.Depth != 0:
		descriptor.depthStencilAttachment = &renderPassDepthStencilAttachment{view: targets.Depth, depthLoadOp: loadOp(targets.KeepDepth), depthStoreOp: opStore}
	}
	return RenderPass(beginRender.call(uintptr(e), uintptr(unsafe.Pointer(descriptor))))
}

func loadOp(keep bool) uint32 {
	if keep {
		return opLoad
	}
	return opClear
}

// Use sets the pipeline.
func (p RenderPass) Use(pipeline Pipeline) { renderSetPipeline.call(uintptr(p), pipeline.handle) }

// Bind sets a bind group, with an offset for each of its sliding uniforms.
func (p RenderPass) Bind(index int, group BindGroup, offsets ...uint32) {
	renderBind.call(uintptr(p), uintptr(index), uintptr(group), uintptr(len(offsets)), uintptr(unsafe.Pointer(unsafe.SliceData(offsets))))
}

// SetVertices sets one of the vertex buffers.
func (p RenderPass) SetVertices(slot int, buffer Buffer) {
	renderSetVertices.call(uintptr(p), uintptr(slot), buffer.handle, 0, uintptr(buffer.Size))
}

// SetIndices sets the buffer of 32-bit indices.
func (p RenderPass) SetIndices(buffer Buffer) {
	renderSetIndices.call(uintptr(p), buffer.handle, indexUint32, 0, uintptr(buffer.Size))
}

// Scissor limits drawing to a rectangle of pixels.
func (p RenderPass) Scissor(x, y, width, height int) {
	renderSetScissor.call(uintptr(p), uintptr(x), uintptr(y), uintptr(width), uintptr(height))
}

// Draw draws without indices.
func (p RenderPass) Draw(vertices, firstInstance, instances int) {
	renderDraw.call(uintptr(p), uintptr(vertices), uintptr(instances), 0, uintptr(firstInstance))
}

// IndexedDraw is the arguments of an indexed draw, laid out as an indirect buffer holds them.
type IndexedDraw struct {
	Indices, Instances, FirstIndex, BaseVertex, FirstInstance uint32
}

// DrawIndexed draws with indices.
func (p RenderPass) DrawIndexed(d IndexedDraw) {
	renderDrawIndexed.call(uintptr(p), uintptr(d.Indices), uintptr(d.Instances), uintptr(d.FirstIndex), uintptr(d.BaseVertex), uintptr(d.FirstInstance))
}

// DrawIndirect makes count draws from an array of IndexedDraw on the device, starting at first.
func (p RenderPass) DrawIndirect(draws Buffer, first, count int) {
	renderDrawIndirect.call(uintptr(p), draws.handle, uintptr(first)*unsafe.Sizeof(IndexedDraw{}), uintptr(count))
}

// End closes the pass.
func (p RenderPass) End() {
	renderEnd.call(uintptr(p))
	release(renderRelease, p)
}
