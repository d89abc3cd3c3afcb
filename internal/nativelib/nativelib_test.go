package nativelib

import (
	"archive/zip"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func serveArchive(t *testing.T, names ...string) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		archive := zip.NewWriter(w)
		for _, name := range names {
			if _, err := archive.Create(name); err != nil {
				t.Error(err)
			}
		}
		if err := archive.Close(); err != nil {
			t.Error(err)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestAReleaseGivesTheLibraryAndItsHeaders(t *testing.T) {
	files, err := fetchRelease(t.Context(), serveArchive(t, "include/webgpu/wgpu.h", "lib/libwgpu_native.a", "lib/"+fileName()))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, file := range files {
		names = append(names, file.Name)
	}
	if want := []string{"include/wgpu.h", "lib/" + fileName()}; !slices.Equal(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
}

func TestAReleaseWithoutTheLibraryIsRefused(t *testing.T) {
	if _, err := fetchRelease(t.Context(), serveArchive(t, "README.md")); err == nil || !strings.Contains(err.Error(), fileName()) {
		t.Errorf("got %v", err)
	}
}

func TestTheOverrideIsTheOnlyCandidate(t *testing.T) {
	folder := t.TempDir()
	t.Setenv(overrideVariable, folder)
	if got, want := Candidates(), []string{filepath.Join(folder, fileName())}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	t.Setenv(overrideVariable, "")
	if got := Candidates(); got[len(got)-1] != fileName() {
		t.Errorf("the system's search is not last in %v", got)
	}
}
