package persistent

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

type number int

func (n number) Compare(other number) int { return cmp.Compare(n, other) }

// version is a map beside the plain one that it must match. A value is ten times its key, plus a digit.
type version struct {
	tree  Map[number, int]
	plain map[number]int
}

func (v version) edited(random *rand.Rand, edits int) version {
	next, batch := version{v.tree, map[number]int{}}, map[number]int{}
	maps.Copy(next.plain, v.plain)
	for range edits {
		key := number(1 + random.IntN(2000))
		switch value := 10*int(key) + random.IntN(3); random.IntN(3) {
		case 0:
			next.tree = next.tree.Without(key)
			delete(next.plain, key)
		case 1:
			next.tree, next.plain[key] = next.tree.With(key, value), value
		default:
			batch[key] = value
		}
	}
	var entries []Entry[number, int]
	for key, value := range batch {
		entries, next.plain[key] = append(entries, Entry[number, int]{key, value}), value
	}
	next.tree = next.tree.WithAll(entries)
	return next
}

func versions() []version {
	random, list := rand.New(rand.NewPCG(1, 2)), []version{{}}
	for _, edits := range []int{1, 3000, 5, 1000, 0, 200} {
		list = append(list, list[len(list)-1].edited(random, edits))
	}
	return list
}

func sameShape(a, b *node[number, int]) bool {
	return a == b || a != nil && b != nil && a.Entry == b.Entry && sameShape(a.left, b.left) && sameShape(a.right, b.right)
}

func TestVersionsMatchPlainMapsAndNeverChange(t *testing.T) {
	for i, v := range versions() {
		var entries []Entry[number, int]
		var last Entry[number, int]
		for key, value := range v.tree.Ascend(0) {
			if key <= last.Key || v.plain[key] != value || v.tree.Get(key) != value || v.tree.Before(key) != last {
				t.Fatalf("version %d has %d for %d, after %v", i, value, key, last)
			}
			last = Entry[number, int]{key, value}
			entries = append(entries, last)
		}
		if len(entries) != len(v.plain) || v.tree.Get(-1) != 0 {
			t.Fatalf("version %d has %d keys, want %d", i, len(entries), len(v.plain))
		}
		if slices.Reverse(entries); !sameShape(v.tree.root, From(entries).root) {
			t.Fatalf("the shape of version %d depends on its history", i)
		}
	}
}

func TestDiffListsExactlyWhatDiffers(t *testing.T) {
	list := versions()
	for _, from := range list {
		for i, to := range list {
			patched := map[number]int{}
			maps.Copy(patched, from.plain)
			from.tree.Diff(to.tree, func(before, after int) {
				key := number(max(before, after) / 10)
				if before == after || before != patched[key] {
					t.Fatalf("key %d went from %d to %d", key, before, after)
				}
				if patched[key] = after; after == 0 {
					delete(patched, key)
				}
			})
			if !maps.Equal(patched, to.plain) {
				t.Fatalf("the difference does not lead to version %d", i)
			}
		}
	}
}
