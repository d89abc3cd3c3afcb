package drill

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/world"
)

// FuzzParse holds that a drill which is accepted can be planned without a panic, and written and read again.
func FuzzParse(f *testing.F) {
	yard := planOf(f, `"ticks": 0`).worlds[0]
	for _, path := range []string{filepath.Join(examples, "gate"+drillfile.Extension), pinnedDrill} {
		data, err := os.ReadFile(path)
		must(f, err)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		d, _ := drillfile.Parse("fuzz", data)
		if d == nil {
			return
		}
		_, _ = d.ApplyEdits(yard, expand.New().Effective, func(string, string) *world.World { return yard })
		written, err := drillfile.Marshal(d)
		must(t, err)
		again, problems := drillfile.Parse("written", written)
		must(t, problems.Err())
		rewritten, err := drillfile.Marshal(again)
		if must(t, err); !bytes.Equal(written, rewritten) {
			t.Errorf("written once:\n%s\nand twice:\n%s", written, rewritten)
		}
	})
}

// FuzzCapsule gives the pinned capsule one entry of any name and content, since a change to the archive's
// own bytes seldom gets past its checksums. With no name, the content is the whole file.
func FuzzCapsule(f *testing.F) {
	pinned, err := os.ReadFile(pinnedCapsule)
	must(f, err)
	f.Add("", pinned)
	entries := unpack(f, pinnedCapsule)
	for _, name := range []string{manifestName, drillName, "world/../beside"} {
		f.Add(name, []byte(entries[name]))
	}
	path := filepath.Join(f.TempDir(), "fuzz"+CapsuleExtension)
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		if name != "" {
			files := []atomicfile.File{{Name: name, Data: data}}
			for _, kept := range []string{manifestName, drillName, worldFolder + "/" + worldName} {
				if kept != name {
					files = append(files, atomicfile.File{Name: kept, Data: []byte(entries[kept])})
				}
			}
			if data, err = pack(files); err != nil {
				return
			}
		}
		must(t, os.WriteFile(path, data, 0o600))
		c, err := openCapsule(path)
		if err != nil {
			return
		}
		defer c.Close()
		for _, file := range c.File {
			if !filepath.IsLocal(file.Name) {
				t.Errorf("%q was admitted", file.Name)
			}
		}
		if plan, err := c.plan(drillName); err == nil && len(plan.worlds) != len(plan.Drill.Edits)+1 {
			t.Errorf("%d edits give %d worlds", len(plan.Drill.Edits), len(plan.worlds))
		}
	})
}
