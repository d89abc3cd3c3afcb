package wgpu

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/atelier/atelier/internal/prereq"
)

const doubling = `@group(0) @binding(0) var<storage> values: array<u32>;
@group(0) @binding(1) var<storage, read_write> doubled: array<u32>;
@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
	doubled[id.x] = values[id.x] * 2u;
}`

func open(t *testing.T) *Device {
	t.Helper()
	d, err := Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Close)
	return d
}

func double(d *Device, values []uint32) error {
	output, err := d.Compute(doubling, [][]byte{Bytes(values)}, 4*len(values), len(values))
	copy(Bytes(values), output)
	return err
}

func TestComputeRoundTripLeavesNoObjects(t *testing.T) {
	d := open(t)
	before, values := d.Objects(), []uint32{1, 2, 21}
	if err := double(d, values); err != nil || !slices.Equal(values, []uint32{2, 4, 42}) {
		t.Fatalf("got %v, %v", values, err)
	}
	held := d.NewBuffer(Uniform, 16)
	defer held.Release()
	if after := d.Objects(); after != before+1 {
		t.Errorf("%d objects became %d with one buffer held", before, after)
	}
}

func TestShaderErrorsStayWithTheirGoroutine(t *testing.T) {
	d := open(t)
	var compiling sync.WaitGroup
	compiling.Go(func() {
		for range 50 {
			_, err := d.NewPipeline(PipelineSpec{Source: strings.Replace(doubling, "2u", "missing", 1), Compute: "main"})
			if e, ok := errors.AsType[*ShaderError](err); !ok || e.Line != 4 || !strings.Contains(e.Summary, "missing") {
				t.Errorf("got %#v, want an error on line 4", err)
			}
		}
	})
	for range 5 {
		if err := double(d, []uint32{1}); err != nil {
			t.Error(err)
		}
	}
	compiling.Wait()
}

func TestInvalidCommandsAreNotSubmitted(t *testing.T) {
	d := open(t)
	small, target := d.NewBuffer(CopySource, 4), d.NewReadback(64)
	defer small.Release()
	defer target.Release()
	if _, err := d.Submit(func(e Encoder) { e.Copy(small, target, 0, 64) }); err == nil {
		t.Error("an overrunning copy was accepted")
	}
	d.Write(small, 0, make([]byte, 64))
	if _, err := d.Submit(func(Encoder) {}); err == nil {
		t.Error("an overrunning write went unreported")
	}
	if err := double(d, []uint32{1}); err != nil {
		t.Errorf("the device did not survive: %v", err)
	}
}

func TestDestroyedDeviceRefusesWork(t *testing.T) {
	d := open(t)
	d.Destroy()
	if err := double(d, []uint32{1}); !errors.Is(err, ErrLost) {
		t.Errorf("compiling: got %v", err)
	}
	if _, err := d.Submit(func(Encoder) {}); !errors.Is(err, ErrLost) {
		t.Errorf("submitting: got %v", err)
	}
}

func TestMissingDriverIsALackAndPrintsNothing(t *testing.T) {
	const marker = "ATELIER_TEST_NO_DRIVER"
	if os.Getenv(marker) != "" {
		_, err := Open()
		if missing, ok := errors.AsType[*prereq.Error](err); !ok || !strings.Contains(missing.Remedy, "mesa-vulkan-drivers") {
			t.Fatalf("got %v", err)
		}
		return
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	nowhere := t.TempDir() + "/none.json"
	child.Env = append(os.Environ(), marker+"=1", "VK_ICD_FILENAMES="+nowhere, "VK_DRIVER_FILES="+nowhere)
	var noise strings.Builder
	child.Stderr = &noise
	if output, err := child.Output(); err != nil || noise.Len() > 0 {
		t.Errorf("%v\n%s%s", err, output, noise.String())
	}
}

func TestTheDeviceHasItsAdaptersLimits(t *testing.T) {
	const least = 256 << 20
	d := open(t)
	if d.MaxBufferSize == least {
		t.Skip("the adapter offers no more than a device gets unasked")
	}
	if err := d.Catch(func() { d.NewBuffer(Vertices, least+4).Release() }); err != nil {
		t.Error(err)
	}
}
