package ops

import (
	"flag"
	"os"
	"strings"
	"testing"
	"text/template"
)

var update = flag.Bool("update", false, "rewrite docs/nodes.md from the table")

func TestTheNodeReferenceFollowsTheTable(t *testing.T) {
	const page = "../../../../docs/nodes.md"
	var text strings.Builder
	err := template.Must(template.ParseFiles("testdata/nodes.md.tmpl")).Execute(&text, struct {
		Table   []*Entry
		Sources []Source
		Outputs []Output
	}{Table, Sources[:CoarseTime], Outputs[:]})
	if err == nil && *update {
		err = os.WriteFile(page, []byte(text.String()), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	if written, err := os.ReadFile(page); err != nil || string(written) != text.String() {
		t.Errorf("docs/nodes.md is out of date (%v): run go test ./world/surface/internal/ops -update", err)
	}
}
