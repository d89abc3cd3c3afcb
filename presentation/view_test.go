package presentation

import "testing"

func TestACameraHasAxesWhereverItLooks(t *testing.T) {
	for target, want := range map[Vec3][3]Vec3{
		{5, 0, 0}:  {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}},
		{0, -2, 0}: {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
		{0, 2, 0}:  {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
		{0, 0, 0}:  {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}},
	} {
		if right, up, forward := (Camera{Target: target}).Basis(); [3]Vec3{right, up, forward} != want {
			t.Errorf("looking at %v, the axes are %v, %v and %v", target, right, up, forward)
		}
	}
}
