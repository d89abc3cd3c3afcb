package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAPathNeedNotBeUTF8(t *testing.T) {
	file := filepath.Join(t.TempDir(), "W\xe4lt.world.json")
	if err := os.WriteFile(file, []byte(`{"format": 1, "places": [{"id": "yard"}]}`), 0o600); err != nil {
		t.Fatal(err)
	}
	var said strings.Builder
	if status := run([]string{"validate", file}, &console{out: &said, messages: &said}); status != exitDone {
		t.Errorf("exit status %d: %s", status, &said)
	}
}
