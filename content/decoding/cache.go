package decoding

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/adrg/xdg"

	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/internal/atomicfile"
)

// cacheBytes is the size past which the models that were used longest ago are dropped.
const cacheBytes = 2 << 30

func cacheFile(streams []gltf.Stream) string {
	sum := sha256.New()
	for _, s := range streams {
		fmt.Fprintln(sum, len(s.Data), s.Size, s.Mode, s.Filter, s.Stride, s.Attributes)
		sum.Write(s.Data)
	}
	return filepath.Join(xdg.CacheHome, "atelier", "models-1", fmt.Sprintf("%x", sum.Sum(nil)))
}

// readCache takes a file whose checksum is wrong for a missing one.
func readCache(file string) (decoded [][]byte, found bool) {
	data, err := os.ReadFile(file)
	end := len(data) - sha256.Size
	if err != nil || end < 0 || sha256.Sum256(data[:end]) != [sha256.Size]byte(data[end:]) {
		return nil, false
	}
	_ = os.Chtimes(file, time.Time{}, time.Now()) // At worst it is dropped sooner.
	err = gob.NewDecoder(bytes.NewReader(data)).Decode(&decoded)
	return decoded, err == nil
}

// writeCache ignores failures, which only cost the next reader time.
func writeCache(file string, decoded [][]byte) {
	var data bytes.Buffer
	if gob.NewEncoder(&data).Encode(decoded) != nil || os.MkdirAll(filepath.Dir(file), 0o700) != nil {
		return
	}
	sum := sha256.Sum256(data.Bytes())
	if atomicfile.Write(file, append(data.Bytes(), sum[:]...)) == nil {
		trim(filepath.Dir(file), cacheBytes)
	}
}

func trim(folder string, room int64) {
	entries, _ := os.ReadDir(folder)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		if room -= file.Size(); room < 0 {
			_ = os.Remove(filepath.Join(folder, file.Name())) // Another process may have been first.
		}
	}
}
