package nativelib

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"net/http"
	"runtime"
	"strings"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/bounded"
)

const largestRelease = 256 << 20

func releaseURL() string {
	platform := strings.NewReplacer("darwin", "macos", "amd64", "x86_64", "arm64", "aarch64").Replace(runtime.GOOS + "-" + runtime.GOARCH)
	return "https://github.com/gfx-rs/wgpu-native/releases/download/v" + Version + "/wgpu-" + platform + "-release.zip"
}

func fetchRelease(ctx context.Context, url string) ([]atomicfile.File, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s", url, response.Status)
	}
	packed, err := bounded.ReadAll(response.Body, largestRelease)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", url, err)
	}
	return gather(archive)
}
