package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestWriteNewKeepsWhatIsThere(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.json")
	if err := WriteNew(path, []byte("first")); err != nil {
		t.Fatal(err)
	}
	if err := WriteNew(path, []byte("second")); !errors.Is(err, fs.ErrExist) || contents(t, path) != "first" {
		t.Errorf("error %v, contents %q", err, contents(t, path))
	}
}

func TestWriteGoesThroughALink(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(Write(target, []byte("old")), os.Symlink(target, link), Write(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	if got := contents(t, target); got != "new" {
		t.Errorf("the link's target holds %q", got)
	}
}

func TestAFailureNamesThePathAndTheCause(t *testing.T) {
	path := filepath.Join(t.TempDir(), "absent", "a.png")
	if err := Write(path, nil); err == nil || !strings.HasSuffix(err.Error(), path+": no such file or directory") {
		t.Errorf("got %v", err)
	}
}

func TestWriteAllLeavesNothingWhenOneFileFails(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "new", "out")
	if err := WriteAll(dir, []File{{Name: "maps/a.png"}, {Name: "../escape"}}); err == nil {
		t.Fatal("a file outside the folder was accepted")
	}
	if left, _ := os.ReadDir(parent); len(left) != 0 {
		t.Errorf("left behind: %v", left)
	}
	if err := WriteAll(dir, []File{{Name: "maps/a.png", Data: []byte("a")}}); err != nil || contents(t, filepath.Join(dir, "maps/a.png")) != "a" {
		t.Errorf("got %v", err)
	}
}
