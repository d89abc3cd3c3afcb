package protocol

import (
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"strings"
)

const (
	plainScheme  = "atelier"
	secureScheme = "ateliers"
)

// Token is a secret that admits its holder to one room, in one role. It prints as a placeholder.
type Token string

const hidden = "(hidden)"

// Format keeps the token out of whatever is printed.
func (Token) Format(state fmt.State, _ rune) { _, _ = state.Write([]byte(hidden)) }

// LogValue keeps the token out of logs.
func (Token) LogValue() slog.Value { return slog.StringValue(hidden) }

// NewToken returns a room's first token for a role.
func NewToken(role Role) Token { return Token(string(role[:1]) + "-" + rand.Text()) }

// Rotate returns a token to replace this one, in the same series.
func (t Token) Rotate() Token { return Token(string(t[:2]) + t.Series() + "-" + rand.Text()) }

// Series is the same for a token and all that replace it. Clients keep their identity under it, so that a
// traveler who is invited again still has the pickups it won.
func (t Token) Series() string {
	if parts := strings.Split(string(t), "-"); len(parts) == 3 {
		return parts[1]
	}
	return BlobOf([]byte(t)).Hash[:16]
}

// Invitation is all that is needed to join a room.
type Invitation struct {
	// Address is the relay's host and port.
	Address string
	Room    string
	Token   Token
	TLS     bool
	// Pin is the SHA-256 of the relay's certificate. Without one, the system's authorities vouch for it.
	Pin string
}

// String names the room, without the token.
func (i Invitation) String() string { return i.Address + "/" + i.Room }

// LogValue keeps the token out of logs.
func (i Invitation) LogValue() slog.Value { return slog.StringValue(i.String()) }

// Reveal returns the text to hand to a guest, with the token in it.
func (i Invitation) Reveal() string {
	link := url.URL{Scheme: plainScheme, Host: i.Address, Path: "/" + i.Room + "/" + string(i.Token)}
	if i.TLS {
		link.Scheme = secureScheme
	}
	if i.Pin != "" {
		link.Path += "/" + i.Pin
	}
	return link.String()
}

// ParseInvitation reads what Reveal wrote, as it may arrive from a chat or an e-mail. Its errors never quote the text.
func ParseInvitation(text string) (Invitation, error) {
	link, err := url.Parse(strings.Trim(text, " \t\r\n\"'`<>.,\u00a0\ufeff"))
	if err != nil || (link.Scheme != plainScheme && link.Scheme != secureScheme) {
		return Invitation{}, errors.New("this is not an invitation: one starts with atelier:// or ateliers://")
	}
	if host, port, err := net.SplitHostPort(link.Host); err != nil || host == "" || port == "" {
		return Invitation{}, errors.New("the invitation lacks the relay's host or port")
	}
	parts := strings.Split(strings.Trim(link.Path, "/"), "/")
	if len(parts) < 2 || len(parts) > 3 || CheckRoom(parts[0]) != nil || !roomName.MatchString(parts[1]) {
		return Invitation{}, errors.New("the invitation lacks its room or its token: copy the whole line")
	}
	invitation := Invitation{Address: link.Host, Room: parts[0], Token: Token(parts[1]), TLS: link.Scheme == secureScheme}
	if len(parts) == 3 {
		if invitation.Pin = parts[2]; !invitation.TLS || !hashPattern.MatchString(invitation.Pin) {
			return Invitation{}, errors.New("the invitation's certificate fingerprint is damaged: copy the whole line")
		}
	}
	return invitation, nil
}

// URL returns the address of one of the room's resources. The token goes in a header, never in a URL.
func (i Invitation) URL(resource ...string) string {
	root := &url.URL{Scheme: "http", Host: i.Address}
	if i.TLS {
		root.Scheme = "https"
	}
	return root.JoinPath(Version, "rooms", i.Room).JoinPath(resource...).String()
}
