package engine_test

import (
	"os"
	"testing"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/internal/enginetest"
)

func TestSavingWithdrawsTheErrorOfALostFile(t *testing.T) {
	r := enginetest.Headless(t)
	r.Must(os.Remove(r.Path))
	told := r.Until("the loss", enginetest.Noticed("no longer saved")).Notices
	r.Must(r.Document.Save())
	r.Until("its withdrawal", func(now *engine.State) bool {
		last := now.Notices[len(now.Notices)-1]
		return last.Withdrawn && last.Text == told[len(told)-1].Text
	})
}
