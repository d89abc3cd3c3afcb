package nativelib

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/bounded"
)

const largestRelease = 256 << 20

// release is a zip archive that a library's makers publish.
type release struct {
	url string
	// sha256 is checked if set.
	sha256 string
	// sources is the folder of C++ files in an archive that must be compiled, and flags are added to do so.
	sources string
	flags   []string
}

func (l Library) fetchRelease(ctx context.Context) ([]atomicfile.File, error) {
	url := l.release.url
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
	if sum := fmt.Sprintf("%x", sha256.Sum256(packed)); l.release.sha256 != "" && sum != l.release.sha256 {
		return nil, fmt.Errorf("%s has the SHA-256 %s, not %s", url, sum, l.release.sha256)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", url, err)
	}
	if l.release.sources != "" {
		return l.compileRelease(ctx, archive)
	}
	return l.gather(archive)
}
