package realpath

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestLinksAreFollowedAsTheSystemDoes(t *testing.T) {
	root := Of(t.TempDir())
	t.Chdir(root)
	if err := errors.Join(
		os.MkdirAll("real/deep", 0o700), os.WriteFile("real/a", nil, 0o600),
		os.Symlink("real/deep", "folder"), os.Symlink("../a", "real/deep/up"), os.Symlink(root+"/real/gone", "dangling"), os.Symlink("loop", "loop"),
	); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"real/a": "real/a", "folder/up": "real/a", "folder/../a": "real/a", "dangling": "real/gone", "folder/new/b": "real/deep/new/b", "loop": "loop",
	} {
		if got := Of(path); got != filepath.Join(root, want) {
			t.Errorf("%s leads to %s, want %s", path, got, want)
		}
	}
	for path, want := range map[string]string{"real/a": "real", "folder/b": "folder", "folder/up": root + "/real", "folder/../a": root + "/real"} {
		if got := Dir(path); got != want {
			t.Errorf("%s lies in %s, want %s", path, got, want)
		}
	}
	steps := Steps("folder/up")
	for _, step := range []string{"folder", "real", "real/deep/up", "real/a"} {
		if !slices.Contains(steps, filepath.Join(root, step)) {
			t.Errorf("%s is not among %v", step, steps)
		}
	}
}
