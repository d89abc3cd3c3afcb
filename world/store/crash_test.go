package store_test

import (
	"bufio"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/internal/worldtest"
	"github.com/atelier/atelier/world/store"
)

const roleVariable = "ATELIER_TEST_EDITOR"

// The test program doubles as an editor that can be killed, or denied disk space.
func TestMain(m *testing.M) {
	role := map[string]func(*store.Store, string){"saver": saveForever, "cramped": saveWithoutRoom, "unsaved": workUnsaved}[os.Getenv(roleVariable)]
	if role == nil {
		os.Exit(m.Run())
	}
	role(store.New(os.Args[1]), os.Args[2])
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func movedOn(h *edit.History) *edit.History {
	h, err := h.Apply(edit.New("Move", edit.MoveBy(worldtest.Place, world.Vec3{0, 0, 1}, "0", "290")))
	must(err)
	return h
}

func saveForever(s *store.Store, path string) {
	document, h, err := s.Open(path)
	for must(err); ; fmt.Println("saved") {
		h = movedOn(h)
		must(document.Save(h))
	}
}

func saveWithoutRoom(s *store.Store, path string) {
	document, h, err := s.Open(path)
	must(err)
	var roomy syscall.Rlimit
	must(syscall.Getrlimit(syscall.RLIMIT_FSIZE, &roomy))
	signal.Ignore(syscall.SIGXFSZ)
	must(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 10_000, Max: roomy.Max}))
	h = movedOn(h)
	failure := document.Save(h)
	dirty := document.Dirty(h.World())
	must(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &roomy))
	must(document.SaveAs(filepath.Join(os.Args[1], "elsewhere.world.json"), h))
	fmt.Println(failure, "- dirty:", dirty)
}

func workUnsaved(s *store.Store, _ string) {
	document, h, err := s.Create(worldtest.Large(300), nil)
	must(err)
	document.SetDraft([]byte("half wired"))
	document.Autosave(movedOn(movedOn(h)))
	fmt.Println("edited")
	time.Sleep(patience)
}

// startEditor returns once the editor has said its first line.
func (d *fixture) startEditor(role string) (said string, kill func()) {
	d.Helper()
	editor := exec.Command(os.Args[0], d.state, d.path)
	editor.Env, editor.Stderr = append(os.Environ(), roleVariable+"="+role), os.Stderr
	out, err := editor.StdoutPipe()
	d.check(err)
	d.check(editor.Start())
	kill = func() { _, _ = editor.Process.Kill(), editor.Wait() }
	d.Cleanup(kill)
	said, err = bufio.NewReader(out).ReadString('\n')
	d.check(err)
	return said, kill
}

func largeDesk(t *testing.T) *fixture {
	d := newFixture(t, []byte(worldtest.Bytes(t, worldtest.Large(300))))
	d.check(d.document.Close())
	return d
}

func TestAKillDuringSavesNeverBreaksTheWorld(t *testing.T) {
	d, random := largeDesk(t), rand.New(rand.NewPCG(5, 6))
	for round := range 25 {
		_, kill := d.startEditor("saver")
		time.Sleep(time.Duration(random.IntN(20_000)) * time.Microsecond)
		kill()
		d.reopen()
		objects := d.history.World().StartPlace().Objects
		first, last := objects.Get("0").Position[2], objects.Get("290").Position[2]
		if objects.Len() != 300 || first <= float64(round) || last != first+1 {
			t.Fatalf("round %d: %d objects, moved to %v and %v", round, objects.Len(), first, last)
		}
		_, err := d.history.GoTo(0)
		d.check(err)
		d.check(d.document.Close())
	}
}

func TestASaveThatFailsHalfWayHarmsNothing(t *testing.T) {
	d := largeDesk(t)
	before := d.read(d.path)
	said, _ := d.startEditor("cramped")
	if !strings.Contains(said, d.path) || !strings.Contains(said, "too large") || !strings.Contains(said, "dirty: true") {
		t.Fatal(said)
	}
	if left, _ := os.ReadDir(filepath.Dir(d.path)); d.read(d.path) != before || len(left) != 1 {
		t.Fatal("the folder changed:", left)
	}
	if saved, problems := world.Load(filepath.Join(d.state, "elsewhere.world.json")); saved == nil {
		t.Fatal(problems)
	}
}

func TestTheNextStartOffersWhatACrashLeft(t *testing.T) {
	d := largeDesk(t)
	_, kill := d.startEditor("unsaved")
	autosaved := func() bool {
		histories, _ := filepath.Glob(filepath.Join(d.state, "unsaved", "*", "history.json"))
		return len(histories) == 1 && strings.Contains(d.read(histories[0]), `"done":2`)
	}
	for deadline := time.Now().Add(patience); !autosaved() && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	if running := d.store.Recoveries(); len(running) != 0 {
		t.Fatal("a running editor's work is offered:", running)
	}
	kill()
	left := d.store.Recoveries()
	if len(left) != 1 || left[0].Path != "" || !left[0].HasDraft {
		t.Fatal(left)
	}
	d.adopt(d.store.Recover(left[0]))
	if d.history.Done() != 2 || string(d.document.Draft()) != "half wired" || !d.document.Dirty(d.history.World()) {
		t.Fatal(d.history.Labels(), d.document.Warnings())
	}
	if d.check(d.document.Close()); len(d.store.Recoveries()) != 0 {
		t.Fatal("closed work is offered again")
	}
}
