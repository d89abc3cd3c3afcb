package draft

import (
	"os"
	"testing"

	"github.com/atelier/atelier/world/surface"
)

// checkUsable allows the faults that show on cards, which a file or the clipboard may bring.
func checkUsable(t *testing.T, d *Draft) {
	t.Helper()
	d.Analysis()
	apply(t, d, func(g *Graph) error {
		g.Arrange()
		return nil
	})
	if problems := surface.Validate(surface.Complete(d.Graph().Recipe)); problems.Err() != nil {
		t.Fatalf("cannot be previewed: %v", problems)
	}
	if _, err := Resume([]byte(state(t, d)), nil); err != nil {
		t.Fatalf("would not survive a crash: %v", err)
	}
}

func FuzzPaste(f *testing.F) {
	f.Add(mossy)
	f.Add(`{"format":2,"nodes":[{"id":"a","op":"add","a":"a","b":"c"}],"layout":{"cards":{"a":[1,2]}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		if d := newDraft(t); d.Apply(paste(text)) == nil {
			checkUsable(t, d)
		}
	})
}

func FuzzResume(f *testing.F) {
	pinned, err := os.ReadFile("../../../testdata/formats/workshop-draft-1.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(pinned)
	f.Fuzz(func(t *testing.T, data []byte) {
		if d, err := Resume(data, nil); err == nil {
			checkUsable(t, d)
		}
	})
}
