package client

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/room/protocol"
)

const (
	// patience is how long a request is repeated while the relay is away or busy.
	patience   = 90 * time.Second
	firstPause = 50 * time.Millisecond
	lastPause  = 2 * time.Second
)

// Courier carries revisions and their files to and from a room. It needs no seat.
type Courier struct {
	invitation protocol.Invitation
	http       *http.Client
}

// NewCourier returns a courier, which connects only when it is used.
func NewCourier(invitation protocol.Invitation) *Courier {
	security := &tls.Config{MinVersion: tls.VersionTLS13}
	if invitation.Pin != "" {
		// The pin takes the place of an authority.
		security.InsecureSkipVerify = true
		security.VerifyConnection = func(state tls.ConnectionState) error {
			if protocol.BlobOf(state.PeerCertificates[0].Raw).Hash != invitation.Pin {
				return protocol.Refuse(protocol.NotInvited, "the relay's certificate is not the one in the invitation")
			}
			return nil
		}
	}
	return &Courier{invitation, &http.Client{
		Transport: &http.Transport{
			DialContext: (&net.Dialer{Timeout: silenceLimit}).DialContext, TLSClientConfig: security,
			TLSHandshakeTimeout: silenceLimit, IdleConnTimeout: 30 * time.Second, ExpectContinueTimeout: time.Second,
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Close lets go of idle connections.
func (c *Courier) Close() { c.http.CloseIdleConnections() }

func (c *Courier) header() http.Header {
	return http.Header{"Authorization": {"Bearer " + string(c.invitation.Token)}}
}

// unreachable words a failure to get an answer.
func (c *Courier) unreachable(err error) error {
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return protocol.Refuse(protocol.NotInvited, "the relay's certificate is not trusted: %v", untrusted.Err)
	}
	if refusal, ok := errors.AsType[*protocol.Refusal](err); ok {
		return refusal
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	return fmt.Errorf("cannot reach the relay at %s: %w", c.invitation.Address, err)
}

func (c *Courier) refusalIn(response *http.Response) error {
	refusal := new(protocol.Refusal)
	if json.UnmarshalRead(io.LimitReader(response.Body, protocol.MaxReplyBytes), refusal) != nil || refusal.Code == "" {
		return fmt.Errorf("%s answers %q, as no relay does", c.invitation.Address, response.Status)
	}
	return refusal
}

// repeat makes an attempt until it has an outcome that waiting will not change.
func repeat(ctx context.Context, attempt func() error) error {
	deadline := time.Now().Add(patience)
	for pause := firstPause; ; pause = min(2*pause, lastPause) {
		err := attempt()
		if !protocol.Passing(err) || time.Now().After(deadline) {
			return err
		}
		if !sleep(ctx, pause) {
			return ctx.Err()
		}
	}
}

func sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pause):
		return true
	}
}

// exchange makes one request, and hands read the body of a good answer.
func (c *Courier) exchange(ctx context.Context, method, address string, body []byte, read func(io.Reader) error) error {
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return protocol.Refuse(protocol.Invalid, "%v", err)
	}
	if request.Header = c.header(); len(body) > 0 {
		// A refusal then comes before the body is sent, and is not lost in a broken pipe.
		request.Header.Set("Expect", "100-continue")
	}
	response, err := c.http.Do(request)
	if err != nil {
		return c.unreachable(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return c.refusalIn(response)
	}
	return read(response.Body)
}

func ask[T any](ctx context.Context, c *Courier, method string, body []byte) (answer T, err error) {
	err = repeat(ctx, func() error {
		return c.exchange(ctx, method, c.invitation.URL("revision"), body, func(r io.Reader) error {
			return json.UnmarshalRead(io.LimitReader(r, protocol.MaxReplyBytes), &answer)
		})
	})
	return answer, err
}

// Newest returns the room's newest revision.
func (c *Courier) Newest(ctx context.Context) (protocol.Revision, error) {
	return ask[protocol.Revision](ctx, c, http.MethodGet, nil)
}

// Download returns a file that has been checked against its hash. Progress, which may be nil, is told the bytes so far.
func (c *Courier) Download(ctx context.Context, blob protocol.Blob, progress func(int64)) ([]byte, error) {
	const step, mostMisses = 256 << 10, 5
	var data bytes.Buffer
	read := func(body io.Reader) error {
		data.Reset()
		for body = io.LimitReader(body, blob.Size+1); ; {
			_, err := io.CopyN(&data, body, step)
			if progress != nil {
				progress(min(int64(data.Len()), blob.Size))
			}
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
		}
	}
	misses := 0
	err := repeat(ctx, func() error {
		err := c.exchange(ctx, http.MethodGet, c.invitation.URL("files", blob.Hash), nil, read)
		// A replica may not have a new file yet.
		if protocol.Is(err, protocol.NotFound) && misses < mostMisses {
			misses++
			return errors.New(err.Error())
		}
		return err
	})
	if err == nil && protocol.BlobOf(data.Bytes()) != blob {
		err = errors.New("what the relay sent does not match its hash")
	}
	return data.Bytes(), err
}

// Manifest returns the list of what a revision is made of.
func (c *Courier) Manifest(ctx context.Context, revision protocol.Revision) (protocol.Manifest, error) {
	if err := revision.Manifest.Check("the manifest", protocol.MaxManifestBytes); err != nil {
		return protocol.Manifest{}, err
	}
	data, err := c.Download(ctx, revision.Manifest, nil)
	if err != nil {
		return protocol.Manifest{}, err
	}
	return protocol.ParseManifest(data)
}

// Upload stores a file in the room.
func (c *Courier) Upload(ctx context.Context, data []byte) error {
	address := c.invitation.URL("files", protocol.BlobOf(data).Hash)
	return repeat(ctx, func() error {
		return c.exchange(ctx, http.MethodPut, address, data, func(io.Reader) error { return nil })
	})
}

// Publish proposes a revision, and uploads what the room lacks of it, which content supplies by hash.
// It returns once the revision is stored. A base that is not the newest is refused as Stale.
func (c *Courier) Publish(ctx context.Context, p protocol.Publication, content func(hash string) ([]byte, error)) (protocol.Receipt, error) {
	const mostRounds = 8
	body, err := json.Marshal(p)
	if err != nil {
		return protocol.Receipt{}, err
	}
	for range mostRounds {
		receipt, err := ask[protocol.Receipt](ctx, c, http.MethodPost, body)
		if err != nil || len(receipt.Missing) == 0 {
			return receipt, err
		}
		for _, hash := range receipt.Missing {
			data, err := content(hash)
			if err == nil {
				err = c.Upload(ctx, data)
			}
			if err != nil {
				return protocol.Receipt{}, err
			}
		}
	}
	return protocol.Receipt{}, errors.New("the relay keeps asking for files that it has been sent")
}
