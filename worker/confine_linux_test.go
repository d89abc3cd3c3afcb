package worker

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/atelier/atelier/assets/loader"
)

const (
	triesKind Kind = "tries"
	// leakedDescriptor is one that the test leaves open for its children.
	leakedDescriptor = 200
)

// attempts is what a worker can be told to try. Each is given a folder of the test's that holds "private", and
// aims only at that, at the worker itself or at the test's own process.
var attempts = map[string]func(folder string) error{
	"read":     func(folder string) error { _, err := os.ReadFile(filepath.Join(folder, "private")); return err },
	"list":     func(folder string) error { _, err := os.ReadDir(folder); return err },
	"create":   func(folder string) error { return os.WriteFile(filepath.Join(folder, "new"), nil, 0o600) },
	"truncate": func(folder string) error { return os.Truncate(filepath.Join(folder, "private"), 7) },
	"signal":   func(string) error { return unix.Kill(testProcess, 0) },
	"stat":     func(folder string) error { _, err := os.Stat(folder); return err },
	"chmod":    func(folder string) error { return os.Chmod(filepath.Join(folder, "private"), 0o600) },
	"tgkill":   func(string) error { return unix.Tgkill(testProcess, testProcess, 0) },
	"setown": func(string) error {
		_, err := unix.FcntlInt(lifelineDescriptor, unix.F_SETOWN, testProcess)
		return err
	},
	"socket": func(string) error { _, err := unix.Socket(unix.AF_UNIX, unix.SOCK_DGRAM, 0); return err },
	"leaked": func(string) error { _, err := unix.Write(leakedDescriptor, nil); return err },
	"program": func(string) error {
		return (&exec.Cmd{Path: "/bin/true", Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}).Run()
	},
	// The worker is tracing nothing, so a kernel that hears the request answers ESRCH.
	"trace": func(string) error {
		if err := unix.PtraceDetach(testProcess); !errors.Is(err, unix.ESRCH) {
			return err
		}
		return nil
	},
}

var testProcess = os.Getppid()

// tries runs each command on a thread that is older than any confinement, and then on a new one.
func tries(link *Link[string, string]) error {
	var folders func(string) fs.FS
	for runtime.LockOSThread(); ; {
		command, err := link.Receive()
		if err != nil {
			return err
		}
		words, result := strings.Split(command, "\n"), make(chan error)
		var text []byte
		switch words[0] {
		case "confine":
			go func() { var err error; folders, err = Confine(); result <- err }()
			err = <-result
		case "landlock":
			go func() {
				runtime.LockOSThread()
				result <- errors.Join(unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), denyAllPaths())
			}()
			err = <-result
		case "shared":
			text, err = fs.ReadFile(folders(words[1]), words[2])
		case "overwrite":
			var file fs.File
			if file, err = folders(words[1]).Open(words[2]); err == nil {
				_, writeErr := file.(*os.File).WriteString("changed")
				text = fmt.Append(nil, writeErr != nil, file.(*os.File).Chmod(0o600) != nil)
			}
		default:
			go func() { runtime.LockOSThread(); result <- attempts[words[0]](words[1]) }()
			text = fmt.Append(nil, <-result == nil, attempts[words[0]](words[1]) == nil)
		}
		if err != nil {
			text = fmt.Appendf(nil, "%v, missing is %t", err, errors.Is(err, fs.ErrNotExist))
		}
		if err := link.Send(string(text)); err != nil {
			return err
		}
	}
}

func init() { mains[triesKind] = tries }

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func startTrying(t *testing.T) (worker *echoer, folder string) {
	if _, err := Confinement(); err != nil {
		t.Skip(err)
	}
	folder = t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "private"), []byte("private"), 0o600))
	leaked, err := os.Create(filepath.Join(folder, "leaked"))
	must(t, err, unix.Dup3(int(leaked.Fd()), leakedDescriptor, 0), leaked.Close())
	defer unix.Close(leakedDescriptor)
	return mustStart(t, Spec{Kind: triesKind, Files: true}), folder
}

func (e *echoer) expect(t *testing.T, want string, words ...string) {
	t.Helper()
	if got := e.ask(strings.Join(words, "\n")); !strings.Contains(got, want) || want == "" && got != "" {
		t.Errorf("%v gave %q, want %q", words, got, want)
	}
}

func TestAConfinedWorkerReachesNothingFromAnyThread(t *testing.T) {
	e, folder := startTrying(t)
	for name := range attempts {
		e.expect(t, "true true", name, folder)
	}
	e.expect(t, "", "confine")
	for name := range attempts {
		e.expect(t, "false false", name, folder)
	}
	threads, err := filepath.Glob("/proc/" + strconv.Itoa(e.PID()) + "/task/*/status")
	must(t, err)
	for _, thread := range threads {
		if status, err := os.ReadFile(thread); err == nil && !strings.Contains(string(status), "NoNewPrivs:\t1\nSeccomp:\t2") {
			t.Errorf("%s is\n%s", thread, status)
		}
	}
}

func TestLandlockAloneAlsoKeepsFilesAndProcessesOutOfReach(t *testing.T) {
	if !hasLandlock() {
		t.Skip("this kernel's Landlock cannot restrict all threads")
	}
	e, folder := startTrying(t)
	e.expect(t, "", "landlock")
	for _, name := range []string{"read", "list", "create", "truncate", "signal", "program"} {
		e.expect(t, "false false", name, folder)
	}
}

func TestAConfinedWorkerReadsOnlyWhatIsSharedWithIt(t *testing.T) {
	e, outside := startTrying(t)
	folder := filepath.Join(outside, "world")
	in := func(name string) string { return filepath.Join(folder, name) }
	must(t, os.Mkdir(folder, 0o700), os.WriteFile(in("asset"), []byte("content"), 0o600), unix.Mkfifo(in("pipe"), 0o600),
		os.Symlink("asset", in("relative")), os.Symlink(in("asset"), in("absolute")), os.Symlink("../private", in("leaving")))
	e.expect(t, "", "confine")
	e.expect(t, "not shared", "shared", folder, "asset")
	e.Share(folder, loader.Dir(folder))
	for name, want := range map[string]string{
		"asset": "content", "relative": "content", "absolute": "content", "absent": "missing is true",
		"leaving": "leads out of the folder", "../private": "leaves the world's folder", "pipe": "not a regular file",
	} {
		e.expect(t, want, "shared", folder, name)
	}
	e.expect(t, "not shared", "shared", outside, "private")
	e.expect(t, "true true", "overwrite", folder, "asset")

	// Version control replaces a folder as readily as a file.
	must(t, os.RemoveAll(folder), os.Mkdir(folder, 0o700), os.WriteFile(in("asset"), []byte("newer"), 0o600))
	e.expect(t, "newer", "shared", folder, "asset")
}
