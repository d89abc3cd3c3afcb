package store_test

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/internal/worldtest"
	"github.com/atelier/atelier/world/store"
)

func BenchmarkDocument(b *testing.B) {
	for _, count := range []int{4_000, 40_000} {
		s, path := store.New(b.TempDir()), filepath.Join(b.TempDir(), "large.world.json")
		must(os.WriteFile(path, []byte(worldtest.Bytes(b, worldtest.Large(count))), 0o666))
		open := func(b *testing.B) (*store.Document, *edit.History) {
			document, h, err := s.Open(path)
			must(err)
			b.Cleanup(func() { must(document.Close()) })
			return document, h
		}
		b.Run("open/"+strconv.Itoa(count), func(b *testing.B) {
			for b.Loop() {
				document, _, err := s.Open(path)
				must(err)
				must(document.Close())
			}
		})
		b.Run("edit-and-undo/"+strconv.Itoa(count), func(b *testing.B) {
			_, h := open(b)
			for b.Loop() {
				_, err := movedOn(h).Undo()
				must(err)
			}
		})
		b.Run("save/"+strconv.Itoa(count), func(b *testing.B) {
			document, h := open(b)
			for b.Loop() {
				h = movedOn(h)
				must(document.Save(h))
			}
		})
	}
}
