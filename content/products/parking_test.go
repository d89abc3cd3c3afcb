package products

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world"
)

var (
	stalled = product.Entry{Fault: diag.Problem{Message: "it stalled"}, Transient: true}
	threw   = product.Entry{Fault: diag.Problem{Message: "it threw"}}
	clean   = product.Entry{Product: &product.Product{Image: &mesh.Image{Hash: "drawn"}}}
)

// variants is a queue for a world of boxes, each with one image.
type variants struct {
	Queue
	t       *testing.T
	library *loader.Library
	world   *world.World
	now     time.Time
}

func newVariants(t *testing.T, images ...string) *variants {
	v := &variants{t: t, library: loader.New(t.TempDir())}
	v.write("t.ts", "export function draw() {}")
	v.use(images...)
	return v
}

func (v *variants) write(name, text string) {
	if err := os.WriteFile(filepath.Join(v.library.Folder(), name), []byte(text), 0o666); err != nil {
		v.t.Fatal(err)
	}
	v.library.Forget(name)
}

func (v *variants) use(images ...string) {
	place := &world.Place{ID: "yard"}
	for i, image := range images {
		o := world.NewObject(string(rune('a' + i)))
		o.Material.Image = world.AssetPath(image)
		place.Objects = place.Objects.With(o)
	}
	v.world = &world.World{Places: []*world.Place{place}}
	v.update()
}

func (v *variants) update() {
	v.Update(v.library, func() expand.Requests { return v.WithTextures(nil, v.world, v.library) })
}

func (v *variants) finish(job Job, entry product.Entry) {
	v.Finish(job, entry, v.now)
	v.update()
}

func (v *variants) expect(image, want string, waiting int) {
	v.t.Helper()
	got := "pending"
	if picture, err := v.library.Image(image); err == nil {
		got = picture.Hash
	} else if !errors.Is(err, loader.ErrNotDrawn) {
		got = err.Error()
	}
	if got != want || len(v.Waiting()) != waiting {
		v.t.Fatalf("%s is %q with %d waiting, not %q with %d", image, got, len(v.Waiting()), want, waiting)
	}
}

func TestAVariantIsRetriedThenParkedAloneThenProbed(t *testing.T) {
	v := newVariants(t, "t.ts?hue=1", "t.ts?hue=2")
	first, second := v.Waiting()[0], v.Waiting()[1]
	v.finish(first, stalled)
	v.expect("t.ts?hue=1", "pending", 2)
	v.finish(first, stalled)
	v.expect("t.ts?hue=1", "it stalled", 1)
	v.finish(second, clean)
	v.expect("t.ts?hue=2", "drawn", 0)
	for _, seconds := range []time.Duration{30, 60, 120, 240, 300, 300} {
		job, due, parked := v.NextProbe()
		if !parked || job.Identity != first.Identity || due.Sub(v.now) != seconds*time.Second {
			t.Fatalf("the probe of %v is in %v, not %d s", job.Request, due.Sub(v.now), seconds)
		}
		v.now = due
		v.finish(job, stalled)
		v.expect("t.ts?hue=1", "it stalled", 0)
	}
	v.finish(first, clean)
	v.expect("t.ts?hue=1", "drawn", 0)
	if _, _, parked := v.NextProbe(); parked {
		t.Error("a variant that has been drawn is still probed")
	}
	// The clean run ended the streak, so one more fault does not park it.
	v.finish(first, stalled)
	v.expect("t.ts?hue=1", "drawn", 0)
}

func TestAScriptThatThrowsIsParkedUntilItIsEdited(t *testing.T) {
	v := newVariants(t, "t.ts")
	v.finish(v.Waiting()[0], threw)
	v.expect("t.ts", "it threw", 0)
	if _, _, parked := v.NextProbe(); parked {
		t.Error("it is probed")
	}
	v.write("t.ts", "export function draw(c) {}")
	v.update()
	v.expect("t.ts", "pending", 1)
}

func TestVariantsAreCachedAndStandInForEachOther(t *testing.T) {
	v := newVariants(t, "t.ts?a=1&b=2", "t.ts?b=2&a=1")
	v.expect("t.ts?a=1&b=2", "pending", 1)
	v.finish(v.Waiting()[0], clean)
	v.use("t.ts?a=3")
	v.expect("t.ts?a=3", "drawn", 1)
	v.use("t.ts?b=2&a=1")
	v.expect("t.ts?a=1&b=2", "drawn", 0)

	// One that only a draft names is drawn once it has been asked for.
	v.expect("t.ts?a=4", "pending", 0)
	v.update()
	v.expect("t.ts?a=4", "pending", 1)
}

func TestVariantsThatAScriptSpellsOutAreDrawn(t *testing.T) {
	v := newVariants(t)
	v.write("other.ts", "export function update() {}")
	v.write("b.ts", "export const all = [\"t.ts?text=It's\", 't.ts?a=1', `t.ts?a=${1}`, \"other.ts\"]")
	o := world.NewObject("a")
	o.Script = &world.Script{File: "b.ts"}
	v.world.Places[0].Objects = world.NewObjects(o)
	v.update()
	var got []string
	for _, job := range v.Waiting() {
		got = append(got, job.Request.Texture)
	}
	if want := []string{"t.ts", "t.ts?a=1", "t.ts?text=It's"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
