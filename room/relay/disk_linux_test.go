package relay_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/atelier/atelier/room/internal/client"
	"github.com/atelier/atelier/room/internal/roomtest"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/room/relay"
)

const smallDiskVariable = "ATELIER_TEST_SMALL_DISK"

// onSmallDisk runs the test again in a process of its own, with a file system that only it can see. It
// returns that file system's folder there, and "" in the first process.
func onSmallDisk(t *testing.T) string {
	t.Helper()
	if folder := os.Getenv(smallDiskVariable); folder != "" {
		if err := syscall.Mount("tmpfs", folder, "tmpfs", 0, "size=96m,nr_inodes=200"); err != nil {
			t.Skip("cannot mount a file system:", err)
		}
		return folder
	}
	t.Parallel()
	again := exec.CommandContext(roomtest.Context(t), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), smallDiskVariable+"="+t.TempDir())
	again.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags: syscall.CLONE_NEWUSER, Unshareflags: syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}, GidMappings: []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}},
	}
	switch output, err := again.CombinedOutput(); {
	case again.ProcessState == nil || bytes.Contains(output, []byte("--- SKIP")):
		t.Skipf("this system allows no private mounts: %v\n%s", err, output)
	case err != nil:
		t.Errorf("%v\n%s", err, output)
	}
	return ""
}

// fill writes files of a size until the disk is full, and returns a function that deletes them.
func fill(t *testing.T, disk string, size int) (free func()) {
	t.Helper()
	folder := filepath.Join(disk, "filler")
	check(t, os.Mkdir(folder, 0o700))
	for i := 0; ; i++ {
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(i)), make([]byte, size), 0o600); errors.Is(err, syscall.ENOSPC) {
			return func() { check(t, os.RemoveAll(folder)) }
		} else if err != nil {
			t.Fatal(err)
		}
	}
}

func TestAFullDiskIsRefusedUntilThereIsSpace(t *testing.T) {
	disk := onSmallDisk(t)
	if disk == "" {
		return
	}
	ctx, options := roomtest.Context(t), relay.Options{Location: relay.Location{Store: filepath.Join(disk, "store")}}
	r := roomtest.Relay(t, options)
	room := seeded(t, r, "main", coins(2))
	ann := join(t, room.Editor, "Ann")

	free := fill(t, disk, 8<<20)
	_, err := publish(ctx, ann.Revisions, 1, coins(3))
	expectRefusal(t, err, protocol.NoSpace, "disk is full")
	_, err = tryJoin(t, room.Traveler, "Bob")
	expectRefusal(t, err, protocol.NoSpace, "disk is full")
	ann.Intend(protocol.Intent{ID: 1, Claim: coin(0)})
	expectRefusal(t, await(t, ann, "a refusal", func(v client.View) bool { return v.Refusal != nil }).Refusal, protocol.NoSpace, "disk is full")
	free()
	if view := await(t, ann, "the answer", answered); view.State.Progress.Winner(coin(0)) != view.Self.ID {
		t.Errorf("the story is %+v", view.State.Progress)
	}

	// These faults leave free blocks, so the write itself fails, and JetStream has to be restarted.
	var limit syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	stored := []protocol.Blob{protocol.BlobOf([]byte(coins(2)))}
	for i, spoil := range []func() (mend func()){
		func() func() {
			check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 200 << 10, Max: limit.Max}))
			return func() { check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)) }
		},
		func() func() { return fill(t, disk, 0) },
	} {
		mend, file := spoil(), bytes.Repeat([]byte{byte(i)}, 9<<20)
		for range 2 {
			expectRefusal(t, ann.Upload(ctx, file), protocol.NoSpace, "cannot be written")
		}
		_, err := ann.Download(ctx, stored[i], nil)
		check(t, err)
		mend()
		check(t, ann.Upload(ctx, file))
		stored = append(stored, protocol.BlobOf(file))
	}
	// The relay still hears of changes from elsewhere.
	admin := openAdmin(t, options.Location)
	check(t, admin.Revoke(ctx, "main", protocol.Editor))
	expectEnded(t, ann, "revoked")
	r.Close()

	free = fill(t, disk, 8<<20)
	_, err = relay.Start(ctx, options)
	expectRefusal(t, err, protocol.NoSpace, "disk is full")
	free()
	bob := join(t, roomtest.Invitations(t, roomtest.Relay(t, options), "main").Traveler, "Bob")
	for _, blob := range stored {
		_, err := bob.Download(ctx, blob, nil)
		check(t, err)
	}
	if story := bob.View().State.Progress; len(story.Claims) != 1 {
		t.Errorf("the story is now %+v", story)
	}
}
