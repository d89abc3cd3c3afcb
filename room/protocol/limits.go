package protocol

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/time/rate"

	"github.com/atelier/atelier/internal/jsonfile"
)

// Limits on sizes. Names and chat are counted in characters.
const (
	MaxTravelers = 32
	MaxName      = 32
	MaxChat      = 500
	// MaxIntents is how many interactions one message holds.
	MaxIntents = 64
	// MaxRequestBytes bounds a client's message, and MaxReplyBytes the relay's.
	MaxRequestBytes = 32 << 10
	MaxReplyBytes   = 1 << 20
	// MaxProgressBytes keeps a room's record inside one NATS message.
	MaxProgressBytes = 512 << 10

	MaxFiles         = 4096
	MaxManifestBytes = 8 << 20
	MaxWorldBytes    = jsonfile.MaxBytes
	MaxFileBytes     = 256 << 20
	MaxRevisionBytes = 1 << 30
	// MaxStoredBytes is the total of all that has ever been uploaded to a room.
	MaxStoredBytes = 4 << 30
	// MaxTransfers is how many uploads and downloads one relay serves a room at once.
	MaxTransfers = 2 * MaxTravelers
)

// Rate is a limit on how often something is done.
type Rate struct {
	What             string
	PerSecond, Burst int
}

// The limits on each session, and on each room at one relay.
var (
	MotionRate  = Rate{"motion messages", 60, 120}
	RequestRate = Rate{"requests", 30, 60}
	ChatRate    = Rate{"chat messages", 1, 10}
	JoinRate    = Rate{"joins", 10, 128}
	PublishRate = Rate{"publication requests", 10, 100}
)

// Limiter returns a full bucket of the rate.
func (r Rate) Limiter() *rate.Limiter { return rate.NewLimiter(rate.Limit(r.PerSecond), r.Burst) }

// Exceeded is the refusal for going past the rate.
func (r Rate) Exceeded() *Refusal {
	return Refuse(TooFast, "too many %s: the limit is %d a second, after a burst of %d", r.What, r.PerSecond, r.Burst)
}

var roomName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,48}$`)

// CheckRoom refuses a room's name that could not stand as it is in a URL and in a NATS subject.
func CheckRoom(name string) error {
	if !roomName.MatchString(name) {
		return Refuse(Invalid, "%.60q cannot name a room: use 1 to 48 of A-Z, a-z, 0-9, _ and -", name)
	}
	return nil
}

// CheckName refuses what cannot be a traveler's name.
func CheckName(name string) error { return checkLine("a name", name, MaxName) }

// CheckChat refuses what cannot be said.
func CheckChat(text string) error { return checkLine("a chat message", text, MaxChat) }

func checkLine(what, text string, longest int) error {
	switch length := utf8.RuneCountInString(text); {
	case strings.TrimSpace(text) == "":
		return Refuse(Invalid, "%s cannot be empty", what)
	case length > longest:
		return Refuse(TooLarge, "%s has at most %d characters, and this has %d", what, longest, length)
	case !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl):
		return Refuse(Invalid, "%s is one line of text, with no control characters", what)
	}
	return nil
}
