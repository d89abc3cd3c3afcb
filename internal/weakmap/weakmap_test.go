package weakmap

import (
	"runtime"
	"testing"
)

func TestAValueIsMadeOnceAndGoesWithItsKey(t *testing.T) {
	var m Map[[64]byte, int]
	made := 0
	create := func() int { made++; return made }
	key, other := new([64]byte), new([64]byte)
	if got := [3]int{m.Get(key, create), m.Get(other, create), m.Get(key, create)}; got != [3]int{1, 2, 1} {
		t.Errorf("got %v", got)
	}
	for held := 1; held > 0; {
		runtime.GC()
		held = 0
		for range m.entries.Range {
			held++
		}
	}
}
