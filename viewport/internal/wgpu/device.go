package wgpu

import (
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/atelier/atelier/internal/nativelib"
)

// ErrLost is returned for work given to a device that has been lost or destroyed.
var ErrLost = errors.New("the graphics device was lost")

var (
	createInstance    = declare("CreateInstance")
	instanceRelease   = declare("InstanceRelease")
	generateReport    = declare("GenerateReport")
	adapterGetInfo    = declare("AdapterGetInfo")
	adapterGetLimits  = declare("AdapterGetLimits")
	adapterHasFeature = declare("AdapterHasFeature")
	adapterRelease    = declare("AdapterRelease")
	deviceGetQueue    = declare("DeviceGetQueue")
	devicePoll        = declare("DevicePoll")
	deviceDestroy     = declare("DeviceDestroy")
	deviceRelease     = declare("DeviceRelease")
	queueRelease      = declare("QueueRelease")
)

// Device is an open graphics adapter with its queue. Its methods may be called from several goroutines.
type Device struct {
	Name, Backend string
	// Software is set for a driver that runs on the CPU, and Integrated for a GPU that shares its memory.
	Software, Integrated bool
	// QuadCompute says that compute shaders have quad operations, and fragment shaders the triangle's index.
	QuadCompute bool
	// HasBlocks says that textures may have the BC formats.
	HasBlocks bool
	// EarlyDepth says that a fragment shader may ask for the depth test to come first.
	EarlyDepth bool
	// Library is the path that wgpu-native was loaded from.
	Library string
	// TickNanoseconds is the length of a timestamp tick, or 0 when the adapter has no timestamps.
	TickNanoseconds float64
	// MaxBufferSize is the most bytes in one buffer, and MaxStorageSize in one that a shader binds.
	MaxBufferSize, MaxStorageSize int

	instance, adapter, handle, queue uintptr
	errorListener, lossListener      uintptr

	// alive keeps Destroy apart from the calls that abort on a destroyed device.
	alive sync.RWMutex
	lost  atomic.Bool

	errorsLock sync.Mutex
	// caught holds the errors of each thread that is inside Catch; stray is the first error outside.
	caught map[uintptr][]string
	stray  string
}

// Open returns the machine's fastest adapter. A missing library or driver is a *lack.Error.
func Open() (*Device, error) {
	path, err := load()
	if err != nil {
		return nil, err
	}
	defer silenceDriver()()
	d := &Device{Library: path, caught: map[uintptr][]string{}}
	if err = d.findAdapter(); err == nil {
		err = d.connect()
	}
	if err != nil {
		d.Close()
		return nil, nativelib.NoDriver(err)
	}
	return d, nil
}

var silence sync.Mutex

// silenceDriver hides what drivers print on standard error as they start, until restore is called.
func silenceDriver() (restore func()) {
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		return func() {}
	}
	defer null.Close()
	silence.Lock()
	saved, err := unix.FcntlInt(uintptr(unix.Stderr), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return silence.Unlock
	}
	_ = unix.Dup2(int(null.Fd()), unix.Stderr) // failing only lets the noise through
	return func() {
		_ = unix.Dup2(saved, unix.Stderr)
		_ = unix.Close(saved)
		silence.Unlock()
	}
}

func (d *Device) findAdapter() error {
	// Any explicit flag replaces the defaults, which would validate every indirect draw on the GPU.
	extras := instanceExtras{chain: chainedStruct{sType: sTypeInstanceExtras}, backends: backendsVulkan | backendsMetal, flags: flagDiscardLabels}
	d.instance = createInstance.call(uintptr(unsafe.Pointer(&instanceDescriptor{nextInChain: &extras})))
	if d.instance != 0 {
		d.adapter, _ = request(func(done callbackInfo) {
			requestAdapter(d.instance, &requestAdapterOptions{powerPreference: highPerformance}, done)
		})
	}
	if d.adapter == 0 {
		return errors.New("wgpu-native found no Vulkan or Metal adapter")
	}
	var info adapterInfo
	adapterGetInfo.call(d.adapter, uintptr(unsafe.Pointer(&info)))
	d.Name, d.Backend, d.Software = info.device.String(), "Vulkan", info.adapterType == adapterCPU
	d.Integrated = info.adapterType == adapterIntegrated
	if info.backendType == backendMetal {
		d.Backend = "Metal"
	}
	freeAdapterInfo(info)
	return nil
}

func (d *Device) connect() error {
	features := []uint32{featureFirstInstance}
	if d.HasBlocks = uint32(adapterHasFeature.call(d.adapter, featureBlocks)) != 0; d.HasBlocks {
		features = append(features, featureBlocks)
	}
	timed := uint32(adapterHasFeature.call(d.adapter, featureTimestamps)) != 0
	if timed {
		features = append(features, featureTimestamps)
	}
	d.QuadCompute = uint32(adapterHasFeature.call(d.adapter, featureSubgroup)) != 0 && uint32(adapterHasFeature.call(d.adapter, featurePrimitiveIndex)) != 0
	if d.QuadCompute {
		features = append(features, featureSubgroup, featurePrimitiveIndex)
	}
	if d.EarlyDepth = uint32(adapterHasFeature.call(d.adapter, featureEarlyDepth)) != 0; d.EarlyDepth {
		features = append(features, featureEarlyDepth)
	}
	// A device that asks for no limits gets WebGPU's least, such as buffers of 256 MiB.
	var offered limits
	if uint32(adapterGetLimits.call(d.adapter, uintptr(unsafe.Pointer(&offered)))) != statusSuccess {
		return fmt.Errorf("%s cannot be used: it does not state its limits", d.Name)
	}
	d.MaxBufferSize = int(min(offered.maxBufferSize, math.MaxInt))
	d.MaxStorageSize = int(min(offered.maxStorageBufferBindingSize, offered.maxBufferSize, math.MaxInt))
	d.errorListener = listen(func(_ uint32, _ uintptr, message string) { d.record(message) })
	d.lossListener = listen(func(uint32, uintptr, string) { d.lost.Store(true) })
	descriptor := &deviceDescriptor{
		requiredFeatureCount:        uintptr(len(features)),
		requiredFeatures:            &features[0],
		requiredLimits:              &offered,
		deviceLostCallbackInfo:      callbackInfo{mode: callbackSpontaneous, callback: deviceCallback, userdata1: d.lossListener},
		uncapturedErrorCallbackInfo: uncapturedErrorCallbackInfo{callback: deviceCallback, userdata1: d.errorListener},
	}
	var refusal string
	if d.handle, refusal = request(func(done callbackInfo) { requestDevice(d.adapter, descriptor, done) }); d.handle == 0 {
		return fmt.Errorf("%s cannot be used: %s", d.Name, refusal)
	}
	d.queue = deviceGetQueue.call(d.handle)
	if timed {
		d.TickNanoseconds = float64(timestampPeriod(d.queue))
	}
	return nil
}

func (d *Device) record(message string) {
	thread := currentThread()
	d.errorsLock.Lock()
	defer d.errorsLock.Unlock()
	if messages, catching := d.caught[thread]; catching {
		d.caught[thread] = append(messages, message)
	} else if d.stray == "" {
		d.stray = message
	}
}

// Catch returns the first error that the calls in work raise. Error scopes would not do: they belong
// to the device, so one goroutine's scope takes another's errors. The library reports an error on the
// thread that caused it, which tells them apart.
func (d *Device) Catch(work func()) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	thread := currentThread()
	d.errorsLock.Lock()
	d.caught[thread] = nil
	d.errorsLock.Unlock()

	work()

	d.errorsLock.Lock()
	defer d.errorsLock.Unlock()
	messages := d.caught[thread]
	delete(d.caught, thread)
	switch {
	case d.lost.Load():
		return ErrLost
	case len(messages) > 0:
		return errors.New(strings.TrimSpace(messages[0]))
	}
	return nil
}

func (d *Device) takeStray() error {
	d.errorsLock.Lock()
	defer d.errorsLock.Unlock()
	message := d.stray
	if d.stray = ""; message == "" {
		return nil
	}
	return errors.New(strings.TrimSpace(message))
}

// Lost reports whether the device can no longer be used.
func (d *Device) Lost() bool { return d.lost.Load() }

// Objects counts the library's live objects.
func (d *Device) Objects() int {
	var report globalReport
	generateReport.call(d.instance, uintptr(unsafe.Pointer(&report)))
	count := 0
	for _, registry := range report.hub {
		count += int(registry.numKeptFromUser)
	}
	return count
}

// Destroy ends the device as a driver reset would. Its objects must still be released, and it closed.
func (d *Device) Destroy() {
	d.alive.Lock()
	defer d.alive.Unlock()
	if d.handle != 0 && !d.lost.Swap(true) {
		devicePoll.call(d.handle, 1, 0)
		deviceDestroy.call(d.handle)
	}
}

// Close frees the device. Nothing may use it or its objects afterwards.
func (d *Device) Close() {
	d.Destroy()
	release(queueRelease, d.queue)
	release(deviceRelease, d.handle)
	release(adapterRelease, d.adapter)
	release(instanceRelease, d.instance)
	listeners.Delete(d.errorListener)
	listeners.Delete(d.lossListener)
}

// release lets the zero value of every object be released safely.
func release[H ~uintptr](f *function, handle H) {
	if handle != 0 {
		f.call(uintptr(handle))
	}
}

func flag(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
