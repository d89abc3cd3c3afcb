package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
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

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestAReadOnlyFileIsLeftAsItIs(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a")
	check(t, os.WriteFile(path, []byte("old"), 0o444))
	for _, err := range []error{Write(path, nil), WritePrivate(path, nil), WriteAll(dir, []File{{Name: "b"}, {Name: "a"}})} {
		if left, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), path+": it is read-only") || contents(t, path) != "old" || len(left) != 1 {
			t.Errorf("got %v, and left %v", err, left)
		}
	}
}

func TestAccessIsKeptOrFollowsItsModel(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("a", nil, 0o600), os.Chmod("a", 0o750), os.WriteFile("like", nil, 0o644), os.WriteFile("private", nil, 0o644))
	if os.Geteuid() == 0 {
		check(t, os.Chown("a", 1234, 5678))
	}
	labelled := unix.Setxattr("a", "user.label", []byte("kept"), 0) == nil
	want := accessOf("a")
	check(t, Write("a", []byte("new")), WriteLike("like", nil, "a"), WritePrivate("private", nil))
	if got := accessOf("a"); got != want {
		t.Errorf("%+v became %+v", want, got)
	}
	if size, _ := unix.Getxattr("a", "user.label", nil); labelled && size != len("kept") {
		t.Error("the extended attribute is lost")
	}
	if like := accessOf("like"); like.mode != 0o640 || like.owner != want.owner || like.group != want.group || accessOf("private").mode != 0o600 {
		t.Errorf("got %+v and %+v", like, accessOf("private"))
	}
}

func TestAFileThatCannotBeGivenBackToItsOwnerIsWrittenInPlace(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can make a file for another user")
	}
	t.Chdir(t.TempDir())
	check(t, os.Chmod(".", 0o777), os.WriteFile("a", []byte("the old text"), 0o600), os.Chmod("a", 0o666), os.Chown("a", 1234, 5678))
	want := accessOf("a")
	check(t, syscall.Seteuid(4321))
	err := Write("a", []byte("new"))
	check(t, syscall.Seteuid(0), err)
	if left, _ := os.ReadDir("."); accessOf("a") != want || contents(t, "a") != "new" || len(left) != 1 {
		t.Errorf("got %+v holding %q, beside %v", accessOf("a"), contents(t, "a"), left)
	}
}

func TestEachChangedFolderIsSynced(t *testing.T) {
	t.Chdir(t.TempDir())
	var synced []string
	defer func(original func(string)) { syncFolder = original }(syncFolder)
	syncFolder = func(path string) { synced = append(synced, path) }
	check(t, Write("a", nil), WriteAll("out", []File{{Name: "maps/a"}, {Name: "maps/b"}}))
	if want := []string{".", ".", "out", "out/maps"}; !slices.Equal(synced, want) {
		t.Errorf("synced %v, want %v", synced, want)
	}
}
