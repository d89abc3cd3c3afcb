package framegraph

import (
	"slices"
	"strings"
	"testing"
)

// rig is a graph whose resources are serial numbers, described by a size.
type rig struct {
	*Graph[int, int]
	made, live int
	ran        []string
}

func newRig() *rig {
	r := &rig{}
	r.Graph = New(func(int) int { r.made++; r.live++; return r.made }, func(int) { r.live-- })
	return r
}

func (r *rig) pass(name string, write Handle, reads ...Handle) {
	r.Add(Pass{Name: name, Reads: reads, Writes: []Handle{write}, Run: func() { r.ran = append(r.ran, name) }})
}

func (r *rig) run(t *testing.T, output Handle) {
	t.Helper()
	if err := r.Run(output); err != nil {
		t.Fatal(err)
	}
}

func TestUnreadPassesAreDroppedWithTheirInputs(t *testing.T) {
	r := newRig()
	color, small, glow, screen := r.Transient("color", 8), r.Transient("small", 4), r.Transient("glow", 2), r.Import("screen")
	r.pass("draw", color)
	r.pass("shrink", small, color)
	r.pass("blur", glow, small)
	r.pass("finish", screen, color, 0)
	r.pass("too late", color, color)
	r.run(t, screen)
	if !slices.Equal(r.ran, []string{"draw", "finish"}) || r.made != 1 {
		t.Errorf("ran %v and made %d resources", r.ran, r.made)
	}
}

func TestResourcesAreSharedOnlyAcrossDisjointLifetimes(t *testing.T) {
	r := newRig()
	screen, previous := r.Import("screen"), Handle(0)
	for range 5 {
		from, to := previous, r.Transient("step", 8)
		r.Add(Pass{Name: "blur", Reads: []Handle{from}, Writes: []Handle{to}, Run: func() {
			if r.Get(from) == r.Get(to) {
				t.Error("a pass reads the resource that it writes")
			}
		}})
		previous = to
	}
	r.pass("finish", screen, previous)
	r.run(t, screen)
	if r.made != 2 {
		t.Errorf("a chain of five took %d resources, want 2", r.made)
	}
}

func TestPoolKeepsWhatFramesUseAndFreesTheRest(t *testing.T) {
	r := newRig()
	for _, size := range []int{8, 8, 8, 4, 4, 4, 4} {
		color, screen := r.Transient("color", size), r.Import("screen")
		r.pass("draw", color)
		r.pass("finish", screen, color)
		r.run(t, screen)
	}
	if r.made != 2 || r.live != 1 {
		t.Errorf("made %d and kept %d, want 2 and 1", r.made, r.live)
	}
	if r.Close(); r.live != 0 {
		t.Errorf("%d resources outlive Close", r.live)
	}
}

func TestReadingBeforeWritingIsRefused(t *testing.T) {
	r := newRig()
	screen := r.Import("screen")
	r.pass("finish", screen, r.Transient("color", 8))
	if err := r.Run(screen); err == nil || !strings.Contains(err.Error(), `"color"`) || len(r.ran) > 0 {
		t.Errorf("got %v after running %v", err, r.ran)
	}
}
