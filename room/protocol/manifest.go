package protocol

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/assets/loader"
)

// ManifestFormat is the newest manifest that this build reads and writes.
const ManifestFormat = 1

// Blob names some bytes by their SHA-256, in hex.
type Blob struct {
	Hash string `json:"hash"`
	Size int64  `json:"size"`
}

// BlobOf names some bytes.
func BlobOf(data []byte) Blob {
	sum := sha256.Sum256(data)
	return Blob{Hash: hex.EncodeToString(sum[:]), Size: int64(len(data))}
}

var hashPattern = regexp.MustCompile(`^[0-9a-f]{64}$`)

// Check refuses a malformed name, or more bytes than a limit.
func (b Blob) Check(what string, limit int64) error {
	if !hashPattern.MatchString(b.Hash) || b.Size < 0 {
		return Refuse(Invalid, "%s lacks a SHA-256 or a size", what)
	}
	if b.Size > limit {
		return Refuse(TooLarge, "%s has %d bytes, and the limit is %d MiB", what, b.Size, limit>>20)
	}
	return nil
}

// File is one asset, at its path in the world's folder.
type File struct {
	Path string `json:"path"`
	Blob Blob   `json:"blob"`
}

// Manifest lists all that a revision is made of.
type Manifest struct {
	Format int  `json:"format"`
	World  Blob `json:"world"`
	// Files is sorted by path.
	Files []File `json:"files"`
}

// Marshal writes the manifest. Equal manifests give equal bytes.
func (m Manifest) Marshal() ([]byte, error) { return json.Marshal(m) }

// ParseManifest reads and checks a manifest.
func ParseManifest(data []byte) (m Manifest, err error) {
	if err := json.Unmarshal(data, &m); err != nil {
		return m, Refuse(Invalid, "the revision's manifest cannot be read: %v", err)
	}
	return m, m.Check()
}

// Blobs lists the world and its files.
func (m Manifest) Blobs() []Blob {
	blobs := []Blob{m.World}
	for _, file := range m.Files {
		blobs = append(blobs, file.Blob)
	}
	return blobs
}

// Check refuses a manifest that is past a limit, or that names anything but assets inside the world's folder.
func (m Manifest) Check() error {
	if m.Format != ManifestFormat {
		return Refuse(Invalid, "the revision has format %d, and this build reads format %d", m.Format, ManifestFormat)
	}
	if len(m.Files) > MaxFiles {
		return Refuse(TooLarge, "the revision has %d files, and the limit is %d", len(m.Files), MaxFiles)
	}
	if err := m.World.Check("the world", MaxWorldBytes); err != nil {
		return err
	}
	total := m.World.Size
	for i, file := range m.Files {
		if !isAssetPath(file.Path) {
			return Refuse(Invalid, "%.200q cannot be shared: a room holds models, their .bin files and images, inside the world's folder and not hidden", file.Path)
		}
		if i > 0 && file.Path <= m.Files[i-1].Path {
			return Refuse(Invalid, "%s is listed twice or out of order", file.Path)
		}
		if err := file.Blob.Check(file.Path, MaxFileBytes); err != nil {
			return err
		}
		total += file.Blob.Size
	}
	if total > MaxRevisionBytes {
		return Refuse(TooLarge, "the revision has %d MiB in all, and the limit is %d MiB", total>>20, MaxRevisionBytes>>20)
	}
	return nil
}

// isAssetPath is strict because an editor's own folder receives these files.
func isAssetPath(name string) bool {
	const longest = 1024
	known := loader.IsModel(name) || loader.IsImage(name) || loader.IsBuffer(name) || loader.IsScript(name) || loader.IsSound(name)
	// As in a world, a first step that ends in a colon is a drive or a URL's scheme.
	first, _, _ := strings.Cut(name, "/")
	return known && len(name) <= longest && fs.ValidPath(name) && !strings.ContainsAny(name, "\\\x00") && !strings.HasSuffix(first, ":") &&
		!strings.Contains("/"+name, "/.")
}
