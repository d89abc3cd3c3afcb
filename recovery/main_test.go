package recovery

import (
	"flag"
	"os"
	"testing"
)

func TestMain(m *testing.M) {
	// The same cases each time, unless the command line asks for others.
	for name, value := range map[string]string{"rapid.seed": "45", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}
