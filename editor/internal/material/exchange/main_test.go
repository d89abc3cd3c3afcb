package exchange

import (
	"os"
	"testing"

	"github.com/atelier/atelier/qa/workertest"
)

func TestMain(m *testing.M) {
	workertest.RunIfWorker()
	os.Exit(m.Run())
}
