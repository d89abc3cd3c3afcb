package recovery

import (
	"errors"
	"testing"
	"time"
)

func TestRequestsArePacedAndOnlyOneIsPending(t *testing.T) {
	var k Keeper[string]
	first, due := k.Request(epoch)
	if !due {
		t.Fatal("the first request is not due")
	}
	if _, due := k.Request(epoch.Add(5 * time.Second)); due {
		t.Error("a second request was made while one is pending")
	}
	if k.Settle(epoch, first+1) || !k.Settle(epoch, first) || k.Settle(epoch, first) {
		t.Error("a request is settled by its own ID, once")
	}
	if _, due := k.Request(epoch.Add(CaptureInterval - time.Millisecond)); due {
		t.Error("two requests came within two seconds")
	}
	if _, due := k.Request(epoch.Add(CaptureInterval)); !due {
		t.Error("no request is due after two seconds")
	}
}

func TestAnUnansweredRequestExpires(t *testing.T) {
	var k Keeper[string]
	late, _ := k.Request(epoch)
	deadline := epoch.Add(CaptureDeadline)
	next, due := k.Request(deadline)
	if !due || !errors.Is(k.Issue(), ErrCaptureExpired) {
		t.Errorf("after ten seconds due is %t and the issue is %v", due, k.Issue())
	}
	if k.Settle(deadline, late) || !k.Settle(deadline, next) {
		t.Error("the late answer was taken for the new one")
	}
}

func TestAbandoningFencesTheAnswerAndMakesTheNextDue(t *testing.T) {
	var k Keeper[string]
	old, _ := k.Request(epoch)
	k.Abandon()
	if _, due := k.Request(epoch); !due || k.Settle(epoch, old) {
		t.Errorf("due is %t, or a retired worker's answer was accepted", due)
	}
}

func TestOnlyASoundCheckpointReplacesTheRetainedOne(t *testing.T) {
	errDamaged := errors.New("damaged")
	k := Keeper[string]{Verify: func(sealed []byte) error {
		if sealed[0] == '!' {
			return errDamaged
		}
		return nil
	}}
	if err := k.Offer(Checkpoint[string]{Tick: 1, Sealed: make([]byte, MaxCheckpointBytes), Source: "first"}); err != nil {
		t.Fatal(err)
	}
	for name, sealed := range map[string][]byte{"empty": nil, "oversized": make([]byte, MaxCheckpointBytes+1), "damaged": []byte("!")} {
		if err := k.Offer(Checkpoint[string]{Tick: 2, Sealed: sealed}); err == nil || k.Issue() == nil || k.Retained().Source != "first" {
			t.Errorf("%s: the error is %v, the issue %v, and tick %d is retained", name, err, k.Issue(), k.Retained().Tick)
		}
	}
	if k.Unavailable(errDamaged); !errors.Is(k.Issue(), errDamaged) || k.Retained().Tick != 1 {
		t.Errorf("an unavailable capture left the issue %v and tick %d", k.Issue(), k.Retained().Tick)
	}
	if err := k.Offer(Checkpoint[string]{Tick: 3, Sealed: []byte("ok")}); err != nil || k.Issue() != nil || k.Retained().Tick != 3 {
		t.Errorf("a good checkpoint gave %v, and left the issue %v", err, k.Issue())
	}
}
