package store_test

import (
	"slices"
	"testing"
)

func TestWorkInAFolderWhoseNameIsNotUTF8IsRecovered(t *testing.T) {
	d := newFixture(t, crateAt("0"))
	d.path = d.beside("W\xe4lt/a.world.json")
	d.write(d.path, crateAt("0"))
	d.reopen()
	d.nudge()
	d.check(d.document.Abandon())
	left := d.store.Recoveries()
	if len(left) != 1 || left[0].Path != d.path || !slices.Contains(d.store.Recent(), d.path) {
		t.Fatalf("the work left is %+v, and the recent worlds are %q", left, d.store.Recent())
	}
	d.adopt(d.store.Recover(left[0]))
	if d.document.Path() != d.path || crateX(d.history.World()) != 1 {
		t.Errorf("%q was recovered", d.document.Path())
	}
}
