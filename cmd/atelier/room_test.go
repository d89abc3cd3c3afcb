package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestPlayTakesAnInvitationFromAFlagAFileOrTheEnvironment(t *testing.T) {
	const link = "atelier://127.0.0.1:1/main/t-"
	file := filepath.Join(t.TempDir(), "invitations")
	if err := os.WriteFile(file, []byte("main traveler "+link+"file\r\nmain editor   "+link+"second\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv(roomVariable, link+"environment")
	for want, command := range map[string]playCommand{"flag": {Room: link + "flag"}, "file": {RoomFile: file}, "environment": {}} {
		if got, err := command.invitation(); got != link+want || err != nil || command.Validate() != nil {
			t.Errorf("the %s gave %q, %v", want, got, err)
		}
	}
}
