package nativelib

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/adrg/xdg"

	"github.com/atelier/atelier/internal/prereq"
)

func tree(namesAndTexts ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1]), Mode: 0o644}
	}
	return files
}

// served returns the library with a local stand-in for its makers' release.
func served(t *testing.T, l Library, files fstest.MapFS) Library {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	if err := errors.Join(archive.AddFS(files), archive.Close()); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(packed.Bytes()) }))
	t.Cleanup(server.Close)
	if l.release.url = server.URL; l.release.sha256 != "" {
		l.release.sha256 = fmt.Sprintf("%x", sha256.Sum256(packed.Bytes()))
	}
	return l
}

// freshMachine has an empty data directory, a compiler and no conda client.
func freshMachine(t *testing.T) {
	t.Helper()
	data, clients := xdg.DataHome, condaClients
	t.Cleanup(func() { xdg.DataHome, condaClients = data, clients })
	xdg.DataHome, condaClients = filepath.Join(t.TempDir(), "a data folder"), nil
	t.Setenv(WGPU.variable, "")
	t.Setenv(Jolt.variable, "")
}

func expectFiles(t *testing.T, folder string, want ...string) {
	t.Helper()
	var got []string
	err := filepath.WalkDir(folder, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			got = append(got, strings.TrimPrefix(path, folder+"/"))
		}
		return err
	})
	if slices.Sort(want); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v (%v)", got, want, err)
	}
}

func expectLacking(t *testing.T, err error, text string) {
	t.Helper()
	if _, ok := errors.AsType[*prereq.Error](err); !ok || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want a missing prerequisite that mentions %q", err, text)
	}
}

func TestAReleaseGivesTheLibraryAndItsHeaders(t *testing.T) {
	freshMachine(t)
	l := served(t, WGPU, tree("include/webgpu/wgpu.h", "", "lib/libwgpu_native.a", "", "lib/"+WGPU.file, ""))
	if err := l.Install(t.Context(), io.Discard); err != nil {
		t.Fatal(err)
	}
	expectFiles(t, l.prefix(), "include/wgpu.h", "lib/"+l.file)
}

func TestAReleaseWithoutTheLibraryIsRefused(t *testing.T) {
	freshMachine(t)
	expectLacking(t, served(t, WGPU, tree("README.md", "")).Install(t.Context(), io.Discard), "holds no "+WGPU.file)
}

// joltFromSource stands in for Jolt's source code with two files that compile at once.
func joltFromSource(t *testing.T, second string) Library {
	t.Helper()
	if err := Jolt.CheckPlatform(); err != nil {
		t.Skip(err)
	}
	freshMachine(t)
	root := filepath.Dir(Jolt.release.sources) + "/"
	return served(t, Jolt, tree(
		root+"LICENSE", "MIT", root+"Samples/LICENSE", "other", root+"Samples/Broken.cpp", "broken",
		root+"Jolt/Jolt.h", `__attribute__((visibility("default"))) int First(); int Second();`,
		root+"Jolt/First.cpp", "#include <Jolt/Jolt.h>\nint First() { return Second(); }",
		root+"Jolt/Core/Second.cpp", second,
	)).WithShim(shimNamed("one"))
}

func shimNamed(function string) fstest.MapFS {
	return tree("shim.cpp", "#include <Jolt/Jolt.h>\n"+`extern "C" __attribute__((visibility("default"))) int `+function+"() { return First(); }")
}

func TestJoltIsCompiledFromSourceAndEachVersionKeepsItsOwnShim(t *testing.T) {
	older := joltFromSource(t, "int Second() { return 2; }")
	newer := older.WithShim(shimNamed("two"))
	var progress strings.Builder
	for _, l := range []Library{older, newer, older} {
		if err := l.Install(t.Context(), &progress); err != nil {
			t.Fatal(err)
		}
	}
	if said := progress.String(); strings.Count(said, "Fetching") != 1 || strings.Count(said, "Compiling") != 2 {
		t.Errorf("want one fetch and two shims:\n%s", said)
	}
	expectFiles(t, older.prefix(), "include/Jolt/Jolt.h", "lib/libJolt.so", "lib/"+older.shimFile(), "lib/"+newer.shimFile(), "licenses/LICENSE")
	for _, l := range []Library{older, newer} {
		if got := l.candidates()[0]; got != l.installed(l.shimFile()) {
			t.Errorf("%s would be loaded in place of %s", got, l.shimFile())
		}
	}

	files, filesErr := newer.Files()
	licences, err := newer.Licences()
	if len(files) != 2 || files[Jolt.subfolder+"/libJolt.so"] == nil || files[Jolt.subfolder+"/"+newer.shimFile()] == nil || licences["jolt/LICENSE"] == nil {
		t.Errorf("it has %d files and %d licences to bundle (%v)", len(files), len(licences), errors.Join(filesErr, err))
	}
}

func TestAFailedInstallSaysWhyAndLeavesNothing(t *testing.T) {
	l := joltFromSource(t, "not C++")
	expectLacking(t, l.Install(t.Context(), io.Discard), "Second.cpp")
	l.release.sha256 = Jolt.release.sha256
	expectLacking(t, l.Install(t.Context(), io.Discard), "SHA-256")
	t.Setenv("CXX", "absent-compiler")
	expectLacking(t, l.Install(t.Context(), io.Discard), "apt install g++")
	if exists(l.prefix()) {
		t.Error("a part of the library was left")
	}
}

func TestTheOverrideIsTheOnlyCandidate(t *testing.T) {
	folder := t.TempDir()
	t.Setenv(WGPU.variable, folder)
	if got, want := WGPU.candidates(), []string{filepath.Join(folder, WGPU.file)}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	t.Setenv(WGPU.variable, "")
	if got := WGPU.candidates(); got[len(got)-1] != WGPU.file {
		t.Errorf("the system's search is not last in %v", got)
	}
}

func TestNothingIsLoadedOnAProcessorThatCannotRunIt(t *testing.T) {
	l := Library{Name: "Future", Version: "1", file: "libfuture.so", extensions: []string{"AVX9"}}
	_, err := l.Open(func(string) error {
		t.Error("it was loaded")
		return nil
	})
	expectLacking(t, err, "AVX9")
}

func TestTheProcessorIsReadAsTheKernelReadsIt(t *testing.T) {
	info, err := os.ReadFile("/proc/cpuinfo")
	if err != nil {
		t.Skip(err)
	}
	words := strings.Fields(string(info))
	for _, name := range Jolt.extensions {
		flag := strings.Replace(strings.ToLower(name), "lzcnt", "abm", 1)
		if got, want := hasExtension(name), slices.Contains(words, flag); got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
