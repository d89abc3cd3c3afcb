package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/atelier/atelier/assets/codec"
	"github.com/atelier/atelier/internal/nativelib"
	"github.com/atelier/atelier/simulation/navigation/recast"
	"github.com/atelier/atelier/simulation/physics"
	"github.com/atelier/atelier/worker"
)

func TestMain(m *testing.M) {
	// A command that a test runs in its own process spawns this binary as its worker.
	if len(os.Args) > 1 && os.Args[1] == worker.Subcommand {
		main()
	}
	testscript.Main(m, map[string]func(){"atelier": main})
}

// TestCommands runs each script in testdata/script against the real program, with no display.
func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"await": awaitFile, "status": expectStatus},
		Condition: func(name string) (bool, error) {
			if name != "corpus" {
				return false, errors.New("unknown condition " + name)
			}
			return os.Getenv("ATELIER_CORPUS") != "", nil
		},
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", t.TempDir())
			if cache, err := os.UserCacheDir(); err == nil {
				env.Setenv("MESA_SHADER_CACHE_DIR", cache) // Otherwise each script compiles every shader again.
			}
			env.Setenv(nativelib.WGPU.Override())
			env.Setenv(physics.Library().Override())
			env.Setenv(recast.Library().Override())
			env.Setenv(codec.Draco().Override())
			env.Setenv(nativelib.Meshopt.Override())
			if compressed, err := filepath.Abs("../../content/decoding/testdata"); err == nil {
				env.Setenv("COMPRESSED", compressed)
			}
			for _, name := range []string{"ATELIER_CORPUS", "VK_ICD_FILENAMES", "VK_DRIVER_FILES"} {
				if value, set := os.LookupEnv(name); set {
					env.Setenv(name, value)
				}
			}
			return nil
		},
	})
}

// expectStatus is "status N PROGRAM ARGS…", which runs a program and checks its exit status.
func expectStatus(script *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		script.Fatalf("usage: status N program [args…]")
	}
	status := 0
	err := script.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		script.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		script.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// awaitFile is "await FILE", which waits until a program in the background has written a file.
func awaitFile(script *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if _, err := os.Stat(script.MkAbs(args[0])); err == nil {
			return
		}
	}
	script.Fatalf("%s never appeared", args[0])
}
