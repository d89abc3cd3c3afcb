package persistent

import (
	"maps"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestVersionsMatchPlainMapsAndNeverChange(t *testing.T) {
	type version struct {
		trie  Map[int]
		plain map[string]int
	}
	random := rand.New(rand.NewPCG(1, 2))
	editor, plain := Map[int]{}.Edit(), map[string]int{}
	versions := []version{{}}
	for _, edits := range []int{1, 30_000, 5, 10_000, 0} {
		for range edits {
			// Enough keys that many share a leaf. A value names its key, so that a change can be placed.
			number := 1 + random.IntN(40_000)
			if key := strconv.Itoa(number); random.IntN(4) == 0 {
				editor.Delete(key)
				delete(plain, key)
			} else {
				plain[key] = 10*number + random.IntN(3)
				editor.Set(key, plain[key])
			}
		}
		versions = append(versions, version{editor.Done(), maps.Clone(plain)})
	}
	for i, to := range versions {
		from := versions[(i+1)%len(versions)]
		patched := map[string]int{}
		maps.Copy(patched, from.plain)
		for old, now := range Changes(from.trie, to.trie) {
			key := strconv.Itoa(max(old, now) / 10)
			if got, _ := to.trie.Get(key); old == now || old != patched[key] || got != now {
				t.Fatalf("key %s went from %d to %d", key, old, now)
			}
			if patched[key] = now; now == 0 {
				delete(patched, key)
			}
		}
		if !maps.Equal(patched, to.plain) || to.trie.Len() != len(to.plain) {
			t.Fatalf("version %d differs from its plain map", i)
		}
	}
}
