package engine_test

import (
	"testing"

	"github.com/atelier/atelier/engine/internal/enginetest"
	"github.com/atelier/atelier/qa/workertest"
)

func TestMain(m *testing.M) {
	workertest.RunIfWorker()
	enginetest.Main(m)
}
