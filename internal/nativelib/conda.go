package nativelib

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/tempdir"
)

var condaClients = []string{"micromamba", "mamba", "conda"}

func condaClient() (string, bool) {
	for _, name := range condaClients {
		if path, err := exec.LookPath(name); err == nil {
			return path, true
		}
	}
	return "", false
}

func (l Library) fetchConda(ctx context.Context, client string) ([]atomicfile.File, error) {
	scratch, err := tempdir.New("conda")
	if err != nil {
		return nil, err
	}
	defer scratch.Remove()
	prefix := filepath.Join(scratch.Path(), "env")
	create := []string{"create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"}
	if err := run(ctx, "", client, append(create, l.packages...)...); err != nil {
		return nil, err
	}
	packages := []fs.FS{os.DirFS(filepath.Join(prefix, "lib")), os.DirFS(filepath.Join(prefix, "include"))}
	if licences, found := l.condaLicences(prefix); found {
		packages = append(packages, os.DirFS(licences))
	}
	return l.gather(packages...)
}

// condaLicences finds the package's licence texts, which conda leaves in its cache.
func (l Library) condaLicences(prefix string) (string, bool) {
	environment := os.DirFS(prefix)
	records, err := fs.Glob(environment, "conda-meta/"+strings.Replace(l.packages[0], "=", "-", 1)+"-*.json")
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
