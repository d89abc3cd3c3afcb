package nativelib

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/internal/atomicfile"
)

func condaClient() (string, bool) {
	for _, name := range []string{"micromamba", "mamba", "conda"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, true
		}
	}
	return "", false
}

func fetchConda(ctx context.Context, client string) ([]atomicfile.File, error) {
	scratch, err := os.MkdirTemp("", "atelier-wgpu-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	prefix := filepath.Join(scratch, "env")
	create := exec.CommandContext(ctx, client, "create", "--yes", "--quiet", "--prefix", prefix,
		"--override-channels", "--channel", "conda-forge", "wgpu-native="+Version, "webgpu-headers")
	if output, err := create.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", filepath.Base(client), err, output)
	}
	packages := []fs.FS{os.DirFS(filepath.Join(prefix, "lib")), os.DirFS(filepath.Join(prefix, "include"))}
	if licences, found := condaLicences(prefix); found {
		packages = append(packages, os.DirFS(licences))
	}
	return gather(packages...)
}

// condaLicences finds the package's licence texts, which conda leaves in its cache.
func condaLicences(prefix string) (string, bool) {
	environment := os.DirFS(prefix)
	records, err := fs.Glob(environment, "conda-meta/wgpu-native-*.json")
	if err != nil || len(records) == 0 {
		return "", false
	}
	var record struct {
		Unpacked string `json:"extracted_package_dir"`
	}
	if text, err := fs.ReadFile(environment, records[0]); err != nil || json.Unmarshal(text, &record) != nil {
		return "", false
	}
	folder := filepath.Join(record.Unpacked, "info", "licenses")
	_, err = os.Stat(folder)
	return folder, err == nil
}
