package tempdir

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"testing/fstest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func filled(t *testing.T) *Dir {
	t.Helper()
	d, err := New("test")
	check(t, err)
	check(t, os.WriteFile(filepath.Join(d.Path(), "file"), nil, 0o600))
	return d
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func TestOnlyAbandonedFoldersAreSwept(t *testing.T) {
	elsewhere, temporary := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	held, crashed := filled(t), filled(t)
	unmarked, link := filepath.Join(temporary, prefix+"notes"), filepath.Join(temporary, prefix+"link")
	check(t, os.Mkdir(unmarked, 0o700))
	check(t, os.WriteFile(filepath.Join(elsewhere, lockName), nil, 0o600))
	check(t, os.Mkdir(filepath.Join(elsewhere, contentName), 0o700))
	check(t, os.Symlink(elsewhere, link))
	check(t, crashed.lock.Close()) // As the end of its process would.

	next := filled(t)
	for path, want := range map[string]bool{
		crashed.root: false, filepath.Join(held.Path(), "file"): true, unmarked: true, filepath.Join(link, contentName): true,
	} {
		if exists(path) != want {
			t.Errorf("%s exists: %v", path, !want)
		}
	}
	held.Remove()
	next.Remove()
	if exists(held.root) || exists(next.root) {
		t.Error("Remove left a folder behind")
	}
}

func TestAnotherUsersFolderIsNotOurs(t *testing.T) {
	for uid, want := range map[int]bool{os.Geteuid(): true, os.Geteuid() + 1: false} {
		info, err := fstest.MapFS{"folder": {Sys: &syscall.Stat_t{Uid: uint32(uid)}}}.Stat("folder")
		check(t, err)
		if ownedByUser(info) != want {
			t.Errorf("the folder of user %d is ours: %v", uid, !want)
		}
	}
}
